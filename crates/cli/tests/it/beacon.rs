//! What the commands do with the beacon's rounds and its relays.

use std::thread;

use alloy_primitives::{B256, U256, hex};
use dungeon_miners_abi::IDungeonMiners::{hashOfCall, roundOfCall};

use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_drand::DEV;
use dungeon_miners_test_support::compiled::{ALICE, Game, signature};
use dungeon_miners_test_support::endpoint::{Proxy, Reply};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{PRICE, ServedGame, account, fee, parsed, post};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command_at, watch, web_server};

/// A relay that gives this answer to everything.
fn relay_saying(status: u16, body: String) -> String {
    format!("{}/{}", web_server(status, body), DEV.chain_hash)
}

/// A game with unsealed escapes, of which the first is ALICE's and the second BOB's.
fn two_escapes() -> (Server, ServedGame, [u64; 2]) {
    let (game, ids) = Game::scripted(70, |ids| matches!(ids, [a, b] if a % 2 == 1 && b % 2 == 0));
    let (server, served) = ServedGame::serve(game);
    served.pass(20);
    (server, served, [ids[0], ids[1]])
}

#[test]
fn a_mint_lands_at_once_among_bots_and_shows_the_miner_that_the_chain_later_has() {
    let devnet = Devnet::start(&["--bots", "200ms", "--premint", "3"]);
    let nonce = devnet.nonce(account(0));
    let report = devnet.run(&["mint", "--json"]).json();
    let token_id = U256::from(parsed::<u64>(&report["id"]));
    assert_eq!(devnet.nonce(account(0)), nonce + 1);

    devnet.run(&["seal"]).says(&[]);
    assert_eq!(
        parsed::<B256>(&report["miner"]["hash"]),
        devnet.view(hashOfCall { tokenId: token_id })
    );
}

#[test]
fn a_mint_carries_up_to_64_due_rounds_and_waits_for_no_seal() {
    let devnet = Devnet::easy(&[]);

    // The second backlog also has the first mint's Miner.
    for (backlog, wait, left) in [(2, 20, 1), (66, 3_600, 4)] {
        devnet.mint_backlog(account(5), backlog);
        devnet.pass(wait);
        let nonce = devnet.nonce(account(0));
        devnet.hurried().run(&["mint"]).says(&[
            "Minted Miner",
            "drand's round",
            "marketplaces are behind",
        ]);
        assert_eq!(
            (devnet.supply() - devnet.sealed(), devnet.nonce(account(0))),
            (left, nonce + 1)
        );
    }
}

#[test]
fn nothing_is_paid_while_no_relay_tells_the_truth() {
    let devnet = Devnet::easy(&[]);
    let liar = relay_saying(200, json!({ "signature": hex::encode(signature(7)) }).to_string());
    let bad = [relay_saying(503, String::new()), liar, relay_saying(200, "<html>".repeat(9_999))]
        .join(",");
    let nonce = devnet.nonce(account(0));
    devnet.run(&["mint", "--relay", &bad]).fails(&[
        "HTTP 503",
        "a false signature",
        "no signature in",
        "--relay",
    ]);
    assert_eq!(devnet.nonce(account(0)), nonce);

    devnet.mint_arriving(account(5));
    devnet.pass(20);
    let status = |relays: &str| {
        devnet.run(&["show", "1", "--json", "--relay", relays]).json()["status"].clone()
    };
    assert_eq!(status(&bad), "arriving");
    assert_eq!(
        status(&format!("{bad},{}", devnet.ready["beacon_url"].as_str().unwrap())),
        "exploring"
    );
    assert_eq!(devnet.sealed(), 0);
}

#[test]
fn a_later_escapee_claims_first_and_leaves_the_earlier_its_whole_prize() {
    let (_server, game, [first, second]) = two_escapes();
    let share = PRICE / 4 * 3;
    let prizes = [share * u128::from(first + 46), share * u128::from(second - first)];
    let wins: Vec<Value> = parsed(&game.run(&["stats", "--json"]).json()["wins"]);
    let listed = Vec::from_iter(wins.iter().map(|win| &win["first"]));
    assert_eq!(json!(listed), json!(prizes.map(|wei| (wei / 10 * 9).to_string())));

    let claim = |id: u64| game.run(&["claim", &id.to_string(), "--dev-account", "5"]);
    claim(second).says(&[&format!("Claiming for Miner #{second}")]);
    let before = game.balance(ALICE);
    claim(first).says(&[]);
    assert!(game.balance(ALICE) - before >= U256::from(prizes[0] / 10 * 9));
    claim(first).fails(&["has already been paid to its owner"]);
    assert_eq!(game.nonce(account(5)), 2);
}

#[test]
fn a_keeper_seals_and_pays_everybody() {
    let (_server, game, [_, second]) = two_escapes();
    let flags =
        ["watch", "--json", "--interval", "50ms", "--seal", "--pay-all", "--dev-account", "7"];
    let mut keeper = Running::start(&mut command_at(&game.url, &flags));
    let lines = keeper.json_until(|line| line["event"] == "claim" && line["claim"]["id"] == second);
    let count = |event: &str| lines.iter().filter(|line| line["event"] == event).count();
    assert_eq!([count("mint"), count("escape"), count("claim")], [70, 2, 2]);

    game.rpc("devnet_delayNextBlock", json!([]));
    game.mint_arriving(account(5));
    while game.view(roundOfCall { tokenId: U256::from(71) }) == 0 {
        thread::yield_now();
    }
    game.pass(30);
    keeper.json_until(|line| line["event"] == "seal_sent" && line["id"] == 71);
    Devnet::instant(&[]).run(&["watch", "--pay-all"]).fails(&["needs a beacon game"]);
}

#[test]
fn seal_gives_a_round_to_a_delayed_mint_and_then_its_hash() {
    let devnet = Devnet::easy(&[]);
    devnet.rpc("devnet_delayNextBlock", json!([]));
    devnet.mint_arriving(account(5));
    devnet.run(&["seal"]).says(&["delayed inbox", "still to come"]);
    devnet.pass(20);
    let before = devnet.balance(account(0));
    let report = devnet.run(&["seal", "--json"]).json();
    assert_eq!(
        parsed::<B256>(&report["sealed"]["hash"]),
        devnet.view(hashOfCall { tokenId: U256::ONE })
    );
    devnet.run(&["seal"]).says(&["Nothing to seal"]);
    assert_eq!(before - devnet.balance(account(0)), fee(&report));
}

#[test]
fn in_either_kind_of_game_a_task_is_one_transaction_and_a_training_waits_for_its_round() {
    for devnet in [Devnet::easy, Devnet::instant].map(|start| start(&["--premint", "57"])) {
        devnet.grant([10_000, 10_000, 10_000, 10_000, 0]);
        let nonce = devnet.nonce(account(0));
        let begun = devnet.run(&["expedition", "1", "--start", "0", "--no-seal", "--json"]).json();
        assert_eq!(json!([begun["sealed"], begun["outcome"]]), json!([true, null]));
        devnet.pass_days(100);
        devnet.run(&["expedition", "1", "--collect"]).says(&["It brings 3 "]);
        assert_eq!(devnet.nonce(account(0)), nonce + 2);

        devnet.hurried().run(&["train", "1", "Forge"]).says(&["drand's round"]);
        let hero = devnet.hero(1);
        assert_eq!((hero.trainings, hero.round, devnet.nonce(account(0))), (1, 0, nonce + 5));
    }
}

#[test]
fn miners_whose_ends_the_chain_has_yet_to_learn_are_listed_and_sent_out() {
    let devnet = Devnet::easy(&[]);
    for id in 1..=60 {
        devnet.mint_arriving(account(5));
        devnet.pass(if id % 4 == 0 { 3 } else { 0 });
    }
    devnet.pass(20);
    let listed = devnet.run(&["list", "--json", "--dev-account", "5"]).json();
    let mut idle: Vec<Value> = parsed(&listed["miners"]);
    idle.retain(|miner| miner["activity"] == "idle");
    assert!(idle.len() >= 14 && devnet.sealed() == 0);

    devnet.run(&["expedition", "--all", "--start", "basic", "--dev-account", "5"]).says(&[]);
    for miner in idle {
        let id = parsed(&miner["id"]);
        assert_eq!(miner["hero_power"], devnet.hero(id).power, "#{id}");
        assert_eq!(devnet.expedition(id).tasks, 1, "#{id}");
    }
}

#[test]
fn a_keeper_saves_the_round_of_an_open_task_which_is_then_collected_with_no_relay() {
    let devnet = Devnet::easy(&["--premint", "57"]);
    devnet.run(&["expedition", "1", "--start", "0"]).says(&[]);
    devnet.pass_days(2);
    let round = devnet.expedition(1).round;
    let collect = ["expedition", "1", "--collect", "--relay", &relay_saying(404, String::new())];
    devnet.run(&collect).fails(&["HTTP 404"]);

    let lines = watch(&devnet.url, &["--seal"]).json_until(|line| line["event"] == "round_saved");
    let lines = Vec::from_iter(lines.into_iter().filter(|line| line["event"] != "standing"));
    assert_eq!(lines, [json!({ "event": "round_saved", "round": round })]);
    devnet.run(&collect).says(&["It brings"]);
}

#[test]
fn a_task_from_the_delayed_inbox_gets_its_round_when_it_is_collected() {
    let devnet = Devnet::easy(&["--premint", "57"]);
    devnet.rpc("devnet_delayNextBlock", json!([]));
    devnet.start_task(1, 0);
    assert_eq!(devnet.expedition(1).round, NO_ROUND_YET);
    devnet.pass_days(2);

    let nonce = devnet.nonce(account(0));
    devnet.hurried().run(&["expedition", "1", "--collect"]).says(&["It brings"]);
    assert_eq!((devnet.expedition(1).action, devnet.nonce(account(0))), (0, nonce + 2));
}

#[test]
fn a_keeper_warns_of_a_sequencer_whose_clock_is_slow() {
    let devnet = Devnet::on_real_time(&["--difficulty", "1"]);
    let stderr = tempfile::NamedTempFile::new().unwrap();
    let slow = Proxy::start(&devnet, |request, devnet| {
        let mut answer = post(&devnet.url, request);
        if request["method"] == "eth_getBlockByNumber" {
            let time = &mut answer["result"]["timestamp"];
            *time = json!(parsed::<U256>(time) - U256::from(600));
        }
        Reply::Json(answer)
    });
    for (url, is_slow) in [(&devnet.url, false), (&slow.url, true)] {
        let mut watch = command_at(url, &["watch", "--json", "--seal", "--interval", "50ms"]);

        let mut keeper = Running::start(watch.stderr(stderr.reopen().unwrap()));
        keeper.next_line();
        for _ in 0..2 {
            thread::sleep(std::time::Duration::from_millis(300));
            devnet.mint_arriving(account(5));
        }
        devnet.pass(20);
        keeper.json_until(|line| line["event"] == "seal_sent");
        let said = std::fs::read_to_string(&stderr).unwrap();
        assert_eq!(said.contains("minters can foresee their rounds"), is_slow, "{said}");
    }
}

#[test]
fn doctor_renews_the_beacon_and_refuses_a_test_key_off_the_dev_chain() {
    let game = Devnet::easy(&[]);
    game.run(&["doctor"]).says(&["beacon ", "All is well."]);
    let public = Proxy::as_arbitrum(&game);
    public
        .run(&["doctor", "--game", &game.game.to_string()])
        .fails(&["not that of drand's quicknet"]);
    game.pass_days(366);
    let revived = game.run(&["doctor", "--reactivate", "--json"]).json();
    let programs = parsed::<Vec<Value>>(&revived["programs"]);
    assert!(
        programs
            .iter()
            .any(|program| program["name"] == "beacon" && program["renewal"].is_object())
    );
}
