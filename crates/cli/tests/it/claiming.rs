//! `watch` with a duty leaves no prize and no hash, whatever the endpoint does.

use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use alloy_primitives::{U256, hex};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_devnet::rpc::Server;
use dungeon_miners_engine::{Choices, Entropy, Hash, Miner, Run, Status};
use dungeon_miners_test_support::compiled::{Game, keccak};
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, ServedGame, account};
use serde_json::{Value, json};

use crate::command::{Devnet, command_at, data_folder, is_send, watch};

const CLAIM: &[&str] = &["--claim", "--dev-account", "1"];

fn is_claim(request: &Value) -> bool {
    let has = |selector| request.to_string().contains(&hex::encode(selector));
    is_send(request)
        && [abi::claimCall::SELECTOR, abi::claimForCall::SELECTOR, abi::sealAndClaimCall::SELECTOR]
            .into_iter()
            .any(has)
}

/// An `instant` game, where claims race, in which account 1's Miner #1 is in its last chamber but one, and so weak that the next mint
/// may kill it. With it, a nonce of account 2 that does, and one that frees it.
fn on_the_brink() -> (Server, ServedGame, [U256; 2]) {
    let (mut game, choices) = (Game::new(Entropy::Instant), Choices::default());
    let hash = game.mint_such_that(account(1), choices, |_| true);
    let mut run = Run::spawn(keccak, hash, choices, game.settings.curve);
    let after = |run: &Run<_>, hash: &Hash| {
        let mut run = run.clone();
        run.enter(hash);
        *run.miner()
    };
    for _ in 1..=45 {
        let hash = game.mint_such_that(account(2), choices, |hash| {
            let Miner { hp, curse, revives, .. } = after(&run, hash);
            hp > 0 && curse == 0 && revives == 0 && (hp < run.miner().hp || hp <= 30)
        });
        run.enter(&hash);
    }
    let nonces = [Status::Dead, Status::Escaped].map(|status| {
        game.candidates(account(2)).find(|(_, hash)| after(&run, hash).status == status).unwrap().0
    });
    let (server, served) = ServedGame::serve(game);
    (server, served, nonces)
}

fn mint_with(game: &ServedGame, nonce: U256) {
    game.send(account(2), abi::mineCall { nonce, classId: 0, gender: 0, item: 0 }, PRICE);
}

#[test]
fn claims_without_any_log() {
    let (_server, devnet, [_, frees]) = on_the_brink();
    let logless = Proxy::start(&devnet, |request, _| match request["method"] == "eth_getLogs" {
        true => Reply::Http(403, "no logs on this plan"),
        false => Reply::Forward,
    });
    let mut keeper = watch(&logless.url, &[CLAIM, &["--game", &devnet.game.to_string()]].concat());
    mint_with(&devnet, frees);
    keeper.json_until(|line| line["event"] == "claim_sent" && line["id"] == 1);
    let next = devnet.mint_to_chamber(account(1), 46);
    keeper.json_until(|line| line["event"] == "claim_sent" && line["id"] == next);
}

#[test]
fn claims_for_a_miner_that_a_reorg_brings_back_to_life() {
    let (_server, game, [kills, frees]) = on_the_brink();
    let endpoint = Unreliable::start(&game.url, Faults::default());
    let (mut keeper, fork) = (watch(&endpoint.url, CLAIM), game.rpc("evm_snapshot", json!([])));
    mint_with(&game, kills);
    keeper.json_until(|line| line["event"] == "death" && line["id"] == 1);

    // It never sees the count go down.
    endpoint.set(Faults { is_down: true, ..Faults::default() });
    game.rpc("evm_revert", json!([fork]));
    mint_with(&game, frees);
    endpoint.set(Faults::default());
    let lines = keeper.json_until(|line| line["event"] == "claim" && line["claim"]["id"] == 1);
    assert!(lines.contains(&json!({ "event": "reorganised", "from_id": 47 })), "{lines:?}");
}

#[test]
fn a_seal_that_gets_no_receipt_does_not_hold_up_a_claim() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let ((id, owner), (tell, sealing)) = (devnet.escapee(), mpsc::channel());
    let keeper_account = (owner + 1) % 10;
    // A new season's first round decides no prize, so no claim carries it in place of a seal.
    devnet.end_season();
    let swallows_seals = Proxy::start(&devnet, move |request, _| {
        if is_send(request) && !is_claim(request) {
            tell.send(()).ok();
            return Reply::result(request, json!(alloy_primitives::B256::ZERO));
        }
        Reply::Forward
    });
    let flags = ["--claim", "--seal", "--seal-after", "1ms", "--dev-account"];
    let mut keeper =
        watch(&swallows_seals.url, &[&flags[..], &[&keeper_account.to_string()]].concat());
    devnet.mint_arriving(account(owner));
    devnet.pass(ROUND_WAIT);
    sealing.recv_timeout(Duration::from_secs(120)).expect("a seal");

    let (from, to, start) = (account(owner), account(keeper_account), Instant::now());
    devnet.send(from, abi::transferFromCall { from, to, tokenId: U256::from(id) }, 0);
    keeper.json_until(|line| line["event"] == "claim_sent" && line["id"] == id);
    assert!(start.elapsed() < Duration::from_secs(15), "{:?}", start.elapsed());
}

#[test]
fn a_claim_goes_out_one_round_trip_after_the_news() {
    const ROUND_TRIP: Duration = Duration::from_secs(2);
    let ((_server, devnet, [_, frees]), (tell, arrivals)) = (on_the_brink(), mpsc::channel());
    let recorder = Proxy::start(&devnet, move |request, _| {
        tell.send((Instant::now(), request.clone())).ok();
        Reply::Forward
    });
    let far = Unreliable::start(&recorder.url, Faults::default());
    let _keeper = watch(&far.url, CLAIM);
    let watches_it = hex::encode(abi::claimableCall { tokenId: U256::ONE }.abi_encode());
    arrivals.iter().find(|(_, request)| request.to_string().contains(&watches_it));
    far.set(Faults { is_down: true, ..Faults::default() });
    mint_with(&devnet, frees);
    arrivals.try_iter().count();
    far.set(Faults { latency_ms: [ROUND_TRIP.as_millis() as u64; 2], ..Faults::default() });

    // The unreliable endpoint asks for the block number, and `watch` reads finished Miners apart.
    let is_on_the_way = |(_, request): &(_, Value)| match request["method"].as_str().unwrap() {
        "eth_call" => request.to_string().contains(&watches_it),
        "eth_getTransactionCount" => request["params"][1] == "pending",
        method => ["eth_getBalance", "eth_estimateGas", "eth_gasPrice"].contains(&method),
    };
    let asked = arrivals.iter().filter(|arrival| is_on_the_way(arrival) || is_send(&arrival.1));
    let asked: Vec<_> = asked.take(6).collect();
    let [(heard, news), .., (went, sent)] = &asked[..] else { unreachable!() };
    assert!(news["method"] == "eth_call" && is_claim(sent), "{asked:?}");
    // One trip brings the news, and one more the four answers that the claim needs.
    assert!(*went - *heard < 3 * ROUND_TRIP, "{asked:?}");
}

#[test]
fn runs_a_command_for_ones_own_escape_and_no_other() {
    let ((_server, devnet, [_, frees]), file) = (on_the_brink(), data_folder().join("escapes"));
    let hook = format!("echo $MINER_ID $MINER_OWNER >> '{}'", file.display());
    let _watches =
        ["1", "2"].map(|me| watch(&devnet.url, &["--on-escape", &hook, "--dev-account", me]));
    mint_with(&devnet, frees);
    while !file.exists() {
        sleep(Duration::from_millis(50));
    }
    sleep(Duration::from_millis(500));
    assert_eq!(std::fs::read_to_string(file).unwrap(), format!("1 {}\n", account(1)));
}

#[test]
fn a_watch_names_the_cause_of_its_trouble() {
    let devnet = Devnet::easy(&[]);
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let flags = ["--seal", "--seal-after", "1ms", "--dev-account", "5", "--rpc-timeout", "2"];
    let mut keeper = watch(&endpoint.url, &flags);
    let mut next = |event: &str| keeper.json_until(|line| line["event"] == event).pop().unwrap();

    devnet.rpc("anvil_setBalance", json!([account(5), "0x0"]));
    devnet.mint_arriving(account(1));
    devnet.pass(ROUND_WAIT);
    assert_eq!(next("trouble")["kind"], "low_funds");
    devnet.rpc("devnet_upgradeStylus", json!([]));
    assert_eq!(
        next("disconnected")["message"].as_str().map(|text| text.contains("upgrade of Stylus")),
        Some(true)
    );
}

#[test]
fn a_restart_does_not_make_an_old_hash_wait_again() {
    let devnet = Devnet::easy(&[]);
    devnet.mint_arriving(account(1));
    devnet.pass(3_700);
    let mut keeper = watch(&devnet.url, &["--seal", "--seal-after", "1h"]);
    keeper.json_until(|line| line["event"] == "seal_sent" && line["id"] == 1);
}

#[test]
fn says_that_a_refused_prize_is_owed_and_how_to_withdraw_it() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (_, owner) = devnet.escapee();
    devnet.rpc("anvil_setCode", json!([account(owner), "0x5f5ffd"]));
    let flags = ["watch", "--claim", "--interval", "50ms", "--dev-account", &owner.to_string()];
    let mut keeper = Running::start(&mut command_at(&devnet.url, &flags));
    let mut lines = vec![keeper.next_line()];
    while !lines.last().unwrap().contains("refused its") {
        lines.push(keeper.next_line());
    }
    let said = lines.join("\n");
    assert!(said.contains("ETH, owed to you.") && said.contains("withdraw --to"), "{said}");
}
