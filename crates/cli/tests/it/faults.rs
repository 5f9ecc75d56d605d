//! Endpoints and relays that stall, reword, drop, leave out and lie.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::thread::{scope, sleep};
use std::time::{Duration, Instant};

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::lullCall;
use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::endpoint::{
    Faults, Proxy, RelayFault, RelayFaults, Reply, Reverts, Unreliable,
};
use dungeon_miners_test_support::process::{Ran, Running, run};
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, ServedGame, account, parsed};
use serde_json::json;

use crate::command::{Devnet, Host, command, data_folder, is_send};

const MINT: &[&str] = &["mint", "--dev-account", "1", "--json"];

/// The command, with these endpoints and their relays, in order.
fn through(endpoints: &[&Unreliable], args: &[&str]) -> std::process::Command {
    let mut command = command(args);
    for endpoint in endpoints {
        command.args(["--rpc-url", &endpoint.url, "--relay", &endpoint.relay_url]);
    }
    command
}

fn run_at(endpoint: &Unreliable, args: &[&str]) -> Ran {
    run(&mut through(&[endpoint], args))
}

fn watch_through(endpoints: &[&Unreliable], duties: &[&str]) -> Running {
    let flags = ["watch", "--json", "--interval", "100ms", "--dev-account", "1"];
    let mut watch = Running::start(through(endpoints, &flags).args(duties));
    assert_eq!(watch.next_json()["event"], "watching");
    watch
}

#[track_caller]
fn await_true(is_true: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_true() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never came true");
        sleep(Duration::from_millis(100));
    }
}

fn well(game: &ServedGame) -> Unreliable {
    Unreliable::start(&game.url, Faults::default())
}

#[test]
fn an_endpoint_that_has_stopped_following_the_chain_gives_way() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    let (first, second) = (well(&game), well(&game));
    let _watch = watch_through(&[&first, &second], &["--claim"]);
    first.set(Faults { is_stalled: true, ..Faults::default() });
    game.mint(account(1));
    game.end_season();
    await_true(|| game.nonce(account(1)) == 2 && game.claimable(1).is_zero());

    assert_eq!(run_at(&first, &["stats", "--json"]).json()["supply"], 0);
    assert_eq!(run(&mut through(&[&first, &second], &["stats", "--json"])).json()["supply"], 1);
}

#[test]
fn a_revert_in_any_form_gives_its_reason_and_holds_up_no_prize() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    let (first, second) = (well(&game), well(&game));
    first.set_relay(RelayFaults::always(RelayFault::FalseSignature));
    for (id, reverts) in (1..).zip([Reverts::Prefixed, Reverts::NoData, Reverts::Mute]) {
        game.mint(account(1));
        let (miner, no_receiver) = (id.to_string(), game.training.to_string());
        let transfer = ["transfer", &miner, &no_receiver, "--dev-account", "1"];
        first.set(Faults { reverts, ..Faults::default() });
        let truth = run_at(&second, &transfer).fails(&[&no_receiver]).stderr.clone();
        let reworded = run_at(&first, &transfer).stderr;
        assert_eq!(reworded.lines().last(), truth.lines().last(), "{reverts:?}");

        // The finale's round is unsealed, and the first relay's signature for it reverts.
        game.close_season();
        game.pass(ROUND_WAIT);
        let (sent, strikes) = (game.nonce(account(1)), first.strikes()["reworded revert"]);
        let _watch = watch_through(&[&first, &second], &["--claim"]);
        await_true(|| game.nonce(account(1)) > sent && game.claimable(id).is_zero());
        assert!(first.strikes()["reworded revert"] > strikes);
    }
}

#[test]
fn a_quiet_chain_whose_clock_stands_still_mints_seals_and_closes() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    let faults =
        Faults { pending_is_latest: true, refuses_creation_code: true, ..Faults::default() };
    let (endpoint, has_ended) = (Unreliable::start(&game.url, faults), AtomicBool::new(false));
    // Time passes, and no block shows it.
    let hurried = |args: &[&str]| {
        has_ended.store(false, SeqCst);
        scope(|threads| {
            threads.spawn(|| {
                while !has_ended.load(SeqCst) {
                    game.pass(3);
                    sleep(Duration::from_millis(100));
                }
            });
            let ran = run_at(&endpoint, args);
            has_ended.store(true, SeqCst);
            ran
        })
    };
    assert_eq!(hurried(MINT).json()["id"], 1);
    assert_eq!(
        run_at(&endpoint, &["show", "1", "--json"]).json(),
        game.run(&["show", "1", "--json"]).json()
    );

    let watch = watch_through(&[&endpoint], &["--seal", "--seal-after", "1"]);
    await_true(|| game.sealed() == 1);
    drop(watch);

    game.pass(game.view(lullCall) + ROUND_WAIT);
    let close = hurried(&["close", "--dev-account", "2"]);
    let told = &close.says(&["Making a new one"]).stderr;
    assert!(told.contains("3 transactions: 1 new block, 1 close, 1 seal"), "{told}");
    assert!(told.contains("Transaction 3 of 3") && game.nonce(account(2)) == 3, "{told}");
    assert!(!game.claimable(1).is_zero());
}

#[test]
fn a_transaction_that_is_outrun_or_dropped_is_signed_again_with_its_nonce() {
    let (_server, game) = ServedGame::start(Entropy::Instant);
    let dearer = Faults { l1_gas: 2_000_000, l1_doubling_chance: 1.0, ..Faults::default() };
    for (minted, faults) in [(2, dearer), (4, Faults { drops: 1, ..Faults::default() })] {
        let endpoint = Unreliable::start(&game.url, faults);
        let ran = run_at(&endpoint, &[MINT, &["--count", "2"]].concat());
        let reports = ran.says(&[]).json_lines();
        let told = Vec::from_iter(reports.iter().map(|it| json!([it["id"], it["earlier"]])));
        assert_eq!(json!(told), json!([[minted - 1, false], [minted, false]]));
        assert!(ran.stderr.contains("signing it again with the same nonce"), "{}", ran.stderr);
        assert_eq!(game.nonce(account(1)), minted);

        let sent = game.rpc("eth_getTransactionByHash", json!([reports[0]["transaction"]]));
        let usual_fee = U256::from(2 * dungeon_miners_devnet::BASE_FEE);
        assert!(parsed::<U256>(&sent["maxFeePerGas"]) > usual_fee);
    }
    assert_eq!(game.balance(game.game), U256::from(4 * PRICE));
}

#[test]
fn a_job_is_priced_with_the_gas_for_its_data_on_the_parent_chain() {
    let (_server, game) = ServedGame::start(Entropy::Instant);
    let dear = Unreliable::start(&game.url, Faults { l1_gas: 30_000_000, ..Faults::default() });
    // It could pay for both mints' own gas, and for all of the first.
    let gas = 100_000_000 * u128::from(dungeon_miners_devnet::BASE_FEE);
    game.rpc("anvil_setBalance", json!([account(1), U256::from(2 * PRICE + gas)]));
    let both = [MINT, &["--count", "2"]].concat();
    run_at(&dear, &both).fails(&["too little ETH"]);
    assert_eq!(game.nonce(account(1)), 0);
    dear.set(Faults::default());
    assert_eq!(run_at(&dear, &both).says(&[]).json_lines().len(), 2);
}

#[test]
fn a_nonce_that_no_transaction_took_is_passed_over() {
    let ((_server, game), mut is_first) = (ServedGame::start(Entropy::Instant), true);
    // As an EIP-7702 authorization does, which somebody else's transaction carries.
    let proxy = Proxy::start(&game, move |request, game| {
        if is_send(request) && std::mem::take(&mut is_first) {
            game.rpc("evm_mine", json!([]));
            game.rpc("anvil_setNonce", json!([account(1), 1]));
        }
        Reply::Forward
    });
    assert_eq!(proxy.run(MINT).json()["id"], 1);
    assert_eq!((game.supply(), game.nonce(account(1))), (1, 2));
}

#[test]
fn a_limit_by_the_window_is_waited_out_and_its_pace_is_remembered() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    game.mint(account(1));
    let truth = game.run(&["stats", "--json"]).json();
    let endpoint = Unreliable::start(
        &game.url,
        Faults { calls_per_window: Some((6, 3)), ..Faults::default() },
    );
    assert_eq!(run_at(&endpoint, &["stats", "--json"]).json(), truth);
    assert!(endpoint.strikes().contains_key("window limit"));
    assert_eq!(std::fs::read_dir(data_folder().join("pace")).unwrap().count(), 1);

    // No limit is left to slow the next run, so only its memory can.
    endpoint.set(Faults::default());
    endpoint.take_counts();
    let start = Instant::now();
    assert_eq!(run_at(&endpoint, &["stats", "--json"]).json(), truth);
    assert!(start.elapsed() > Duration::from_millis(250) * (calls(&endpoint) as u32 - 1));
}

fn calls(endpoint: &Unreliable) -> u64 {
    let counts = endpoint.take_counts().into_iter();
    counts.filter(|(method, _)| method != "bytes").map(|(_, count)| count).sum()
}

#[test]
fn an_answer_that_lacks_a_field_or_never_comes_is_asked_for_elsewhere() {
    let (_server, game) = ServedGame::start(Entropy::Instant);
    let (first, second) = (well(&game), well(&game));
    let lacking = |field: &str| Faults { missing_fields: vec![field.into()], ..Faults::default() };
    let hanging = Faults { hang_chance: 1.0, ..Faults::default() };
    for (id, faults) in (1..).zip([lacking("status"), lacking("blockNumber"), hanging]) {
        first.set(faults);
        let ran = run(through(&[&first, &second], MINT).args(["--rpc-timeout", "3"]));
        assert_eq!((ran.json()["id"].as_u64(), game.supply()), (Some(id), id));
        assert!(!ran.stderr.contains("has replaced the block"), "{}", ran.stderr);
    }
    assert_eq!(Vec::from_iter(first.strikes().into_keys()), ["hang", "missing field"]);
}

#[test]
fn a_relay_that_fails_is_named_with_its_fault_and_nothing_is_paid() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    let endpoint = well(&game);
    for (fault, cause) in [
        (RelayFault::Unavailable, "HTTP 503"),
        (RelayFault::NotFound, "HTTP 404"),
        (RelayFault::Hang, "no answer"),
        (RelayFault::FalseSignature, "a false signature"),
        (RelayFault::WrongRound, "another round"),
        (RelayFault::Garbage, "no signature"),
    ] {
        endpoint.set_relay(RelayFaults::always(fault));
        run_at(&endpoint, MINT).fails(&["no drand relay gave", cause]);
    }
    assert_eq!(game.nonce(account(1)), 0);
}

#[test]
fn show_behind_two_hundred_rounds_takes_under_twenty_calls() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    game.mint_backlog(account(1), 200);
    game.pass(ROUND_WAIT);
    let endpoint = well(&game);
    // Only on a dev chain is a game searched for.
    let shown =
        run_at(&endpoint, &["show", "200", "--json", "--game", &game.game.to_string()]).json();
    let calls = calls(&endpoint);
    println!("{calls} calls");
    assert!(shown["hash"].is_string() && calls < 20, "{calls} calls for {shown}");
}

#[test]
fn off_a_dev_chain_the_devnets_beacon_is_not_paid_and_a_sealed_game_is_warned_of() {
    let key = DEV_ACCOUNTS[1].key.to_string();
    let pay = |game: &ServedGame, args: &[&str]| {
        let flags = ["--private-key", &key, "--game", &game.game.to_string()];
        Proxy::as_arbitrum(game).run(&[args, &flags].concat())
    };
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    for args in [&["mint"][..], &["sponsor", "1ether"]] {
        pay(&game, args).fails(&["has the devnet's key", "Nothing was paid"]);
    }
    let sealed = Devnet::resume("0.2.0", "sealed", &[]);
    pay(&sealed, &["mint", "--max-spend", "80000001gwei"]).fails(&["This is a sealed game"]);
}
