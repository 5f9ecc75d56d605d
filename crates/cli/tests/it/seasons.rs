//! Closes, finales and gifts, and the money that they leave on tokens.

use alloy_primitives::{Address, U64, U256};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_abi::Win;
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_engine::Entropy;
use dungeon_miners_test_support::compiled::seal_round;
use dungeon_miners_test_support::endpoint::{Proxy, Reply};
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, ServedGame, account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, is_send, watch};
use crate::keeper::{Keeper, eventually};
use crate::sending::kill_while_sending;

pub const SHARE: u128 = PRICE / 4 * 3;
const LULL: u64 = 3 * 86_400;
const ETHER: u128 = 10u128.pow(18);

/// Accounts 1 to 3 have each minted a Miner, which is still arriving.
pub fn three_players() -> (Server, ServedGame) {
    let (server, game) = ServedGame::start(Entropy::Beacon);
    (1..=3).for_each(|player| game.mint_backlog(account(player), 1));
    (server, game)
}

pub fn wins(game: &ServedGame) -> Vec<Win> {
    game.view(abi::getWinsCall { skip: U256::ZERO, count: U256::from(500) })
}

/// As `stats` and `close` give them.
fn win_records(game: &ServedGame) -> Value {
    let record = |win: &Win| {
        let (first, second) = (win.first.to_string(), win.second.to_string());
        json!({ "id": win.tokenId, "first": first, "second_id": win.secondTokenId, "second": second, "claimed": win.isClaimed })
    };
    wins(game).iter().map(record).collect()
}

pub fn assert_ends_empty(game: &ServedGame) {
    game.run(&["withdraw", "--treasury"]).says(&[]);
    assert_eq!(game.balance(game.game), U256::ZERO);
}

#[test]
fn a_keeper_alone_ends_the_season_and_pays_out_every_wei() {
    let (_server, game) = three_players();
    game.run(&["sponsor", "1ether", "--dev-account", "4"]).says(&["Gave 1 ETH"]);
    let players = || (1..=3).map(|player| game.balance(account(player))).sum::<U256>();
    let (before, mut keeper) = (players(), Keeper::start(&game.url, &["--seal-after", "1ms"]));
    game.pass(LULL - 600);
    keeper.process.json_until(|line| line["event"] == "sealed" && line["id"] == 3);
    assert_eq!(game.view(abi::getBooksCall).closedSeasons, 0);

    game.pass(600);
    let closed = keeper.process.json_until(|line| line["event"] == "closed").pop().unwrap();
    assert_eq!(json!([closed["season"], closed["last_id"]]), json!([1, 3]));
    game.pass(ROUND_WAIT);
    keeper.expect("finale", "");
    eventually("all is paid", || game.view(abi::prizePotCall).is_zero());
    assert_eq!(players() - before, U256::from(3 * SHARE + ETHER));
    assert!((1..=3).all(|id| [1, 2].contains(&game.miner(id).status)));
    assert_ends_empty(&game);
}

#[test]
fn close_waits_out_the_lull_plays_the_finale_and_refuses_a_second_time() {
    let (_server, game) = three_players();
    let nonce = game.nonce(account(0));
    game.run(&["close"]).fails(&["cannot close the season", "too early", "in 3 days"]);
    game.run(&["stats"]).says(&["Season 1: the last mint was", "can be called in 3 days"]);
    game.pass(LULL);
    game.run(&["list"]).says(&["anybody can call its finale"]);

    let lines = game.hurried().run(&["close", "--json"]).json_lines();
    assert_eq!(
        json!([lines[0]["event"], lines[0]["season"], lines[0]["last_id"]]),
        json!(["closed", 1, 3])
    );
    assert_eq!(
        lines[1..],
        [json!({ "event": "finale", "season": 1, "winners": win_records(&game) })]
    );
    assert_eq!(game.view(abi::getBooksCall).held, U256::from(3 * SHARE));
    game.run(&["close"]).fails(&["has no Miner yet"]);
    assert_eq!(game.nonce(account(0)), nonce + 2);

    for player in ["1", "2", "3"] {
        let held =
            game.run(&["list", "--json", "--dev-account", player]).json()["claimable"].take();
        let claim = game.run(&["claim", "--dev-account", player]);
        match held == "0" {
            true => claim.fails(&["has a prize to claim"]),
            false => claim.says(&["Paid "]),
        };
    }
    assert_ends_empty(&game);
}

#[test]
fn what_is_told_of_unsealed_finales_is_what_the_chain_later_has() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    for (count, gift) in [(50, 7), (2, 1_001)] {
        (0..count).for_each(|_| game.mint_arriving(account(1)));
        game.send(account(4), abi::sponsorCall, gift);
        game.pass(LULL);
        game.run(&["close", "--no-wait"]).says(&["is closed"]);
    }
    game.mint_arriving(account(1));
    game.pass(ROUND_WAIT);
    let list = || game.run(&["list", "--json", "--dev-account", "1"]).json()["miners"].take();
    let (foretold, miners) = (game.run(&["stats", "--json"]).json(), list());
    assert_eq!(game.sealed(), 0);
    game.run(&["show", "53"]).says(&[
        "Season    3",
        "Would win up to 2.538 ETH",
        "Season 2 is closed",
    ]);

    game.run(&["close"]).says(&[
        "closed already",
        "finale of season 1",
        "finale of season 2",
        " wins ",
    ]);
    game.seal_all();
    assert_eq!(foretold["wins"], win_records(&game));
    for (id, miner) in (1..).zip(parsed::<Vec<Value>>(&miners)) {
        let (truth, season) = (game.miner(id), 1 + u8::from(id > 50) + u8::from(id > 52));
        let told = json!([miner["chamber"], miner["hp"], miner["claimable"], miner["season"]]);
        assert_eq!(told, json!([truth.chamber, truth.hp, game.claimable(id).to_string(), season]));
    }

    // With no number, `claim` goes through all that the owner's Miners hold.
    let claims = game.run(&["claim", "--json", "--dev-account", "1"]).json_lines();
    assert_eq!(game.view(abi::prizePotCall), U256::from(SHARE));
    let claims = Value::from_iter(claims.iter().map(|line| {
        let (mut claim, transaction) = (line["claim"].clone(), &line["transaction"]);
        let receipt = game.rpc("eth_getTransactionReceipt", json!([transaction]));
        let block = game.rpc("eth_getBlockByNumber", json!([receipt["blockNumber"], false]));
        claim["transaction"] = transaction.clone();
        claim["block"] = parsed::<U64>(&block["number"]).to::<u64>().into();
        claim["time"] = parsed::<U64>(&block["timestamp"]).to::<u64>().into();
        claim
    }));
    assert_eq!(game.run(&["stats", "--json"]).json()["winners"], claims);
}

#[test]
fn a_claim_behind_64_rounds_is_one_transaction_and_an_empty_token_sends_none() {
    for (tokens, transactions) in [(63, 1), (64, 2)] {
        let (_server, game) = ServedGame::start(Entropy::Beacon);
        game.mint_backlog(account(1), tokens);
        game.close_season();
        game.pass(ROUND_WAIT);
        let stats = game.run(&["stats", "--json"]).json();
        let holders = parsed::<Vec<Value>>(&stats["unclaimed"]);
        let empty = (1..).find(|&id| holders.iter().all(|it| it["id"] != id)).unwrap();
        game.run(&["claim", &empty.to_string(), "--dev-account", "5"]).fails(&["Miner #"]);
        assert_eq!(game.nonce(account(5)), 0);

        // If the last mint let a Miner escape, the finale has nothing to give.
        let wins = parsed::<Vec<Value>>(&stats["wins"]);
        let win = wins.iter().rfind(|win| win["first"] != "0").unwrap();
        let claim = game.run(&["claim", &win["id"].to_string(), "--json", "--dev-account", "5"]);
        assert_eq!(claim.json()["claim"]["first"], win["first"]);
        let is_finalist = parsed::<u64>(&win["id"]) + 46 > tokens;
        assert_eq!(game.nonce(account(5)), if is_finalist { transactions } else { 1 });
    }
}

#[test]
fn a_mint_that_carries_a_finale_lands_when_somebody_seals_its_first_round_just_before() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    game.mint_backlog(account(1), 20);
    game.close_season();
    game.pass(ROUND_WAIT);
    let raced = Proxy::start(&game.hurried(), |request, game| {
        if is_send(request) && game.sealed() == 0 {
            game.send(account(9), seal_round(game.view(abi::awaitedRoundCall)), 0);
        }
        Reply::Forward
    });
    let mint = raced.run(&["mint", "--json", "--dev-account", "5"]).json();
    assert_eq!(json!([mint["id"], mint["miner"]["season"]]), json!([21, 2]));
    assert_eq!((game.view(abi::getBooksCall).finales, game.nonce(account(5))), (1, 1));
}

#[test]
fn mint_warns_only_near_the_deadline() {
    let (_server, game) = three_players();
    for (wait, is_near) in [(LULL - 3_600, false), (LULL - 300, true)] {
        game.pass(wait);
        let ran = game.hurried().run(&["mint"]);
        assert_eq!(ran.says(&[]).stderr.contains("may open the next season"), is_near);
    }
}

#[test]
fn a_keeper_leaves_an_escrows_money_for_its_next_owner_and_a_claim_can_call_nobody_else() {
    let (_server, game) = ServedGame::start(Entropy::Beacon);
    let (escrow, token) = (account(6), U256::ONE);
    game.mint(account(1));
    game.send(
        account(1),
        abi::transferFromCall { from: account(1), to: escrow, tokenId: token },
        0,
    );
    game.rpc("anvil_setCode", json!([escrow, "0x00"]));
    game.end_season();
    game.run(&["claim", "1"]).fails(&["may not expect ETH", "stays with the token"]);

    let mut keeper = Keeper::start(&game.url, &[]);
    keeper.expect("left_to_owner", "");
    game.mint_arriving(account(2));
    game.pass(LULL);
    let mut lines = keeper.process.json_until(|line| line["event"] == "closed");
    game.pass(ROUND_WAIT);
    lines.extend(keeper.process.json_until(|line| line["event"] == "paid"));
    let is_retry = |line: &Value| line["event"] == "left_to_owner" || line["kind"] == "failure";
    assert!(!lines.iter().any(is_retry), "{lines:?}");
    let (held, buyer) = (game.claimable(1), Address::repeat_byte(7));
    game.rpc("anvil_setCode", json!([escrow, "0x"]));
    game.send(escrow, abi::transferFromCall { from: escrow, to: buyer, tokenId: token }, 0);
    eventually("the buyer is paid", || game.balance(buyer) == held);
    drop(keeper);

    // Seasons of one, until a winner draws another token.
    let win = loop {
        game.mint(account(3));
        game.end_season();
        if let Some(win) = wins(&game).pop().filter(|win| win.secondTokenId != win.tokenId) {
            break win;
        }
    };
    let claim = |id: u64, flags: &[&str]| {
        game.run(&[&["claim", &id.to_string(), "--json"], flags].concat()).json()["claim"].take()
    };
    assert_eq!(claim(win.tokenId, &["--no-second"])["second"], "0");
    assert_eq!(game.claimable(win.secondTokenId), win.secondClaimable);
    assert!(parsed::<U256>(&claim(win.secondTokenId, &[])["second_prizes"]) >= win.second);
}

#[test]
fn watch_tells_a_finale_once_and_before_anybody_seals_it() {
    let (_server, game) = three_players();
    game.seal_all();
    let mut watch = watch(&game.url, &[]);
    game.close_season();
    assert_eq!(watch.next_json(), json!({ "event": "season_closed", "season": 1, "last_id": 3 }));
    game.pass(ROUND_WAIT);
    let mut lines = watch.json_until(|line| line["event"] == "won");
    assert_eq!(lines[0], json!({ "event": "finale", "season": 1 }));
    assert!(wins(&game).is_empty());

    game.run(&["seal"]).says(&["the finale of season 1"]);
    game.mint(account(4));
    lines.extend(watch.json_until(|line| line["event"] == "mint"));
    let ids = |events: &[&str]| {
        let told = lines.iter().filter(|line| events.iter().any(|&event| line["event"] == event));
        let mut ids = Vec::from_iter(told.map(|line| line["id"].as_u64().unwrap_or(0)));
        ids.sort_unstable();
        ids
    };
    assert_eq!(ids(&["won"]), Vec::from_iter(wins(&game).iter().map(|win| win.tokenId)));
    assert_eq!(ids(&["finale", "mint"]), [0, 4]);
    let before_close = |id: &u64| u64::from(game.miner(*id).chamber) + id <= 3;
    assert_eq!(ids(&["death", "escape"]), Vec::from_iter((1..=3).filter(|id| !before_close(id))));
}

#[test]
fn a_rerun_tells_of_a_gift_that_a_killed_run_paid_and_pays_nothing() {
    let (devnet, gift) = (Devnet::easy(&[]), ["sponsor", "1ether", "--json"]);
    devnet.run(&["sponsor", "0ether"]).fails(&["takes no gift of 0 ETH"]);
    let (hash, _) = kill_while_sending(&devnet, &gift, true);
    let report = devnet.run(&gift).json();
    assert_eq!(json!([report["earlier"], report["transaction"]]), json!([true, hash]));
    assert_eq!(devnet.view(abi::prizePotCall), U256::from(ETHER));

    kill_while_sending(&devnet, &gift, false);
    assert_eq!(devnet.run(&gift).json()["earlier"], false);
    assert_eq!(devnet.view(abi::prizePotCall), U256::from(2 * ETHER));
}

#[test]
fn a_game_without_seasons_says_so() {
    for (_server, game) in [ServedGame::start(Entropy::Instant), saved::serve("0.2.0", "beacon")] {
        for args in [&["close"][..], &["sponsor", "1ether"], &["shut-down", "--yes"]] {
            game.run(args).fails(&["has no seasons", "beacon game of release 0.3.0"]);
        }
        assert_eq!(game.run(&["stats", "--json"]).json()["seasons"], Value::Null);
    }
}
