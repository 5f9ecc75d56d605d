//! The library as a program uses it. The command's tests cover its faults and refusals in depth.

use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dungeon_miners_chain::dev::DEV_ACCOUNTS;
use dungeon_miners_client::abi::IDungeonMiners::{self as abi, IDungeonMinersErrors};
use dungeon_miners_client::engine::{Choices, Entropy};
use dungeon_miners_client::{
    B256, Endpoint, Error, Event, Feed, Game, Locator, Notice, Player, PrivateKeySigner, Refusal,
    Rig, U256,
};
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable, calls};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::{ROUND_WAIT, ServedGame, account};
use serde_json::json;
use tokio::time::{sleep, timeout};

fn at(url: &str) -> Locator {
    Locator::new().endpoint(url.parse().unwrap())
}

fn player(game: Game) -> Player {
    Player::new(game, PrivateKeySigner::from_bytes(&DEV_ACCOUNTS[1].key).unwrap())
}

#[test]
fn the_example_bot_mints_until_it_has_claimed_a_prize() {
    let (_server, served) = ServedGame::start(Entropy::Beacon);
    let deps = std::env::current_exe().unwrap();
    let bot = deps.parent().unwrap().with_file_name("examples").join("bot");
    assert!(bot.exists(), "`cargo test` builds the examples only if no --test is given");
    let mut bot = Command::new(bot);
    bot.env("ETH_RPC_URL", &served.url).env("GAME", served.game.to_string());
    bot.env("PRIVATE_KEY", DEV_ACCOUNTS[1].key.to_string());
    let running = std::thread::spawn(move || run(&mut bot));
    // The clock moves only while the bot makes no mint, as on a chain that is far slower than it.
    let mut supply = 0;
    while !running.is_finished() {
        std::thread::sleep(Duration::from_millis(300));
        if std::mem::replace(&mut supply, served.supply()) == supply {
            served.pass(ROUND_WAIT);
        }
    }
    let ran = running.join().unwrap();

    let winner: u64 = served.view(abi::lastClaimedCall).to();
    ran.says(&[&format!("minted #{}", winner + 46), &format!("#{winner} won")]);
    assert_eq!((served.owner(winner), served.supply()), (account(1), winner + 46));
}

#[test]
fn the_integrators_doc_shows_the_example_as_it_is() {
    let (_, code) = include_str!("../../examples/bot.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../../../docs/integrating.md").contains(code));
}

#[tokio::test]
async fn a_spawned_task_mints_and_the_listener_hears_each_step() {
    let (_server, served) = ServedGame::start(Entropy::Beacon);
    let heard = Arc::new(Mutex::new(Vec::new()));
    let (log, clock) = (Arc::clone(&heard), served.clone());
    let locator = at(&served.url).on_notice(move |notice| match notice {
        Notice::NonceFound(_) => log.lock().unwrap().push("found"),
        Notice::Sending { .. } => log.lock().unwrap().push("sending"),
        Notice::AwaitingRound { seconds_left, .. } => {
            log.lock().unwrap().push("waiting");
            clock.pass(seconds_left);
        }
        _ => {}
    });
    let task = tokio::spawn(async move {
        let player = player(locator.open().await?);
        let mint = player.mint(Choices::default(), Rig::default()).await?;
        player.await_hash(&mint).await.map(|()| mint.id)
    });
    assert_eq!(task.await.unwrap().unwrap(), 1);
    assert_eq!(*heard.lock().unwrap(), ["found", "sending", "waiting"]);
}

/// An unoptimised build copies a future onto the stack several times at each level of its calls.
#[tokio::test]
async fn a_mints_future_is_small_enough_for_a_tasks_stack() {
    let (_server, served) = ServedGame::start(Entropy::Beacon);
    let player = player(at(&served.url).open().await.unwrap());
    let size = size_of_val(&player.mint(Choices::default(), Rig::default()));
    assert!(size < 32_000, "{size} bytes");
}

#[tokio::test]
async fn errors_carry_their_values() {
    let (_server, served) = ServedGame::start(Entropy::Beacon);
    served.mint(account(1));
    let wrong = at(&served.url).chain(42_161).open().await;
    assert!(matches!(wrong, Err(Error::WrongChain { found: 412_346, wanted: 42_161, .. })));

    let player = player(at(&served.url).open().await.unwrap());
    let missing = player.game().token(&player.game().snapshot().await.unwrap(), 2).await;
    assert!(matches!(missing, Err(Error::NoSuchMiner { id: 2, supply: 1 })));
    let early = IDungeonMinersErrors::NotEscaped(abi::NotEscaped { tokenId: U256::ONE, status: 0 });
    assert_eq!(player.claim(1).await.unwrap_err().refusal(), Some(&Refusal::Game(early)));

    served.rpc("anvil_setBalance", json!([account(1), U256::from(5)]));
    let poor = player.mint(Choices::default(), Rig::default()).await;
    assert!(matches!(poor, Err(Error::TooLittleEth { balance, .. }) if balance == U256::from(5)));
}

#[tokio::test]
async fn a_feed_over_a_websocket_outlives_an_outage_and_misses_nothing() {
    let (_server, served) = ServedGame::start(Entropy::Beacon);
    let endpoint = Unreliable::start(&served.url, Faults::default());
    let locator = at(&endpoint.url.replacen("http", "ws", 1));
    let mut feed =
        Feed::start(&locator.timeout(Duration::from_secs(2)).open().await.unwrap()).await.unwrap();

    endpoint.set(Faults { is_down: true, ..Faults::default() });
    (0..2).for_each(|_| served.mint(account(1)));
    assert!(matches!(feed.poll().await, Err(Error::NoAnswer { .. })));
    endpoint.set(Faults::default());
    let events = feed.poll().await.unwrap();
    let [
        Event::Entered { token: first, .. },
        Event::Entered { token: second, .. },
        Event::Stepped(step),
    ] = &events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!([first.id, second.id, step.token.id], [1, 2, 1]);
}

#[tokio::test]
async fn dropping_a_search_stops_its_threads() {
    let (_server, served) = ServedGame::start(Entropy::Beacon);
    let unsolvable =
        Proxy::start(&served, |request, _| match calls::<abi::challengeOfCall>(request) {
            true => Reply::result(request, json!(format!("{}{}", B256::ZERO, "0".repeat(192)))),
            false => Reply::Forward,
        });
    let reports = Arc::new(AtomicU32::new(0));
    let count = Arc::clone(&reports);
    let locator = at(&unsolvable.url).on_notice(move |_| _ = count.fetch_add(1, SeqCst));
    let game = locator.open().await.unwrap();
    let at = game.snapshot().await.unwrap();
    assert!(
        timeout(Duration::from_secs(2), game.find_nonce(&at, account(1), Rig::default()))
            .await
            .is_err()
    );

    sleep(Duration::from_millis(300)).await;
    let so_far = reports.load(SeqCst);
    sleep(Duration::from_millis(500)).await;
    assert!(so_far > 0 && reports.load(SeqCst) == so_far);
}

#[test]
fn an_endpoint_is_read_as_typed_and_never_shows_its_key() {
    for (typed, url, shown) in [
        (" localhost:8547 ", "http://localhost:8547", "http://localhost:8547"),
        ("HTTPS://Node.example/v2/Key", "https://node.example/v2/Key", "https://node.example"),
        ("wss://me:key@[::1]:9/?key", "wss://me:key@[::1]:9/?key", "wss://[::1]:9"),
        (
            "0123456789ABCDEF.eth.node.example",
            "http://0123456789abcdef.eth.node.example",
            "http://<hidden>.eth.node.example",
        ),
    ] {
        let endpoint: Endpoint = typed.parse().unwrap();
        assert_eq!(
            [endpoint.url(), &format!("{endpoint}"), &format!("{endpoint:?}")],
            [url, shown, shown]
        );
    }
    assert!(
        ["", "http://", "ftp://node.example"].iter().all(|text| text.parse::<Endpoint>().is_err())
    );
}
