//! `watch --claim` leaves no prize, whatever the endpoint does.

use std::sync::mpsc;
use std::thread::sleep;
use std::time::{Duration, Instant};

use alloy_primitives::U256;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::{PRICE, account, post};
use serde_json::{Value, json};

use crate::command::{Devnet, command_at, is_send, watch};

const CLAIM: &[&str] = &["--claim", "--dev-account", "1"];

fn is_claim(request: &Value) -> bool {
    is_send(request)
        && request.to_string().contains(&alloy_primitives::hex::encode(abi::claimCall::SELECTOR))
}

/// Makes the next mint one that leaves Miner `id` with this status, if any of a few hundred does.
fn mint_for_status(devnet: &Devnet, id: u64, status: u8) -> bool {
    (0..200).map(U256::from).any(|nonce| {
        let before = devnet.rpc("evm_snapshot", json!([]));
        devnet.send(account(2), abi::mineCall { nonce, classId: 0, gender: 0, item: 0 }, PRICE);
        devnet.miner(id).status == status || devnet.rpc("evm_revert", json!([before])) != true
    })
}

#[test]
fn claims_without_any_log() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let logless = Proxy::start(&devnet, |request, _| match request["method"] == "eth_getLogs" {
        true => Reply::Http(403, "no logs on this plan"),
        false => Reply::Forward,
    });
    let (game, (waiting, owner)) = (devnet.game.to_string(), devnet.escapee());
    let flags = ["--claim", "--game", &game, "--dev-account", &owner.to_string()];
    let mut keeper = watch(&logless.url, &flags);
    keeper.json_until(|line| line["event"] == "claim_sent" && line["id"] == waiting);
    let next = devnet.mint_to_chamber(account(owner), 46);
    keeper.json_until(|line| line["event"] == "claim_sent" && line["id"] == next);
}

#[test]
fn claims_for_a_miner_that_a_reorg_brings_back_to_life() {
    let devnet = Devnet::easy(&[]);
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let (id, fork) = loop {
        let id = devnet.mint_to_chamber(account(1), 45);
        let fork = devnet.rpc("evm_snapshot", json!([]));
        if mint_for_status(&devnet, id, 1) {
            break (id, fork);
        }
    };
    let mut keeper = watch(&endpoint.url, CLAIM);
    sleep(Duration::from_millis(300));

    endpoint.set(Faults { is_down: true, ..Faults::default() });
    let (supply, block) = (devnet.supply(), devnet.rpc("eth_blockNumber", json!([])));
    devnet.rpc("evm_revert", json!([fork]));
    assert!(mint_for_status(&devnet, id, 2));
    assert_eq!((devnet.supply(), devnet.rpc("eth_blockNumber", json!([]))), (supply, block));
    endpoint.set(Faults::default());

    let lines = keeper.json_until(|line| line["event"] == "claim" && line["claim"]["id"] == id);
    assert!(lines.contains(&json!({ "event": "reorganised", "from_id": supply })), "{lines:?}");
}

#[test]
fn a_seal_that_gets_no_receipt_does_not_hold_up_a_claim() {
    let devnet = Devnet::easy(&["--entropy", "sealed", "--premint", "500"]);
    let ((id, owner), (tell, sealing)) = (devnet.escapee(), mpsc::channel());
    let keeper_account = (owner + 1) % 10;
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
    devnet.mint(account(owner));
    sealing.recv().unwrap();

    let (from, to, start) = (account(owner), account(keeper_account), Instant::now());
    devnet.send(from, abi::transferFromCall { from, to, tokenId: U256::from(id) }, 0);
    keeper.json_until(|line| line["event"] == "claim_sent" && line["id"] == id);
    assert!(start.elapsed() < Duration::from_secs(15), "{:?}", start.elapsed());
}

#[test]
fn a_claim_goes_out_one_round_trip_after_the_news() {
    const ROUND_TRIP: Duration = Duration::from_millis(600);
    let devnet = Devnet::easy(&[]);
    let id = devnet.mint_to_chamber(account(1), 45);
    let (tell, arrivals) = mpsc::channel();
    let (upstream, claimable) = (devnet.url.clone(), devnet.served.clone());
    let recorder = Proxy::alone(move |request| {
        tell.send((Instant::now(), is_claim(request), !claimable.claimable(id).is_zero())).ok();
        Reply::Json(post(&upstream, request))
    });
    let far = Unreliable::start(&recorder.url, Faults::default());
    let mut keeper = watch(&far.url, CLAIM);
    sleep(Duration::from_millis(500));
    far.set(Faults { is_down: true, ..Faults::default() });
    assert!(mint_for_status(&devnet, id, 2));
    arrivals.try_iter().count();
    far.set(Faults { latency_ms: [ROUND_TRIP.as_millis() as u64; 2], ..Faults::default() });

    let (news, ..) = arrivals.iter().find(|&(.., has_escaped)| has_escaped).unwrap();
    let (sent, ..) = arrivals.iter().find(|&(_, is_claim, _)| is_claim).unwrap();
    // The news comes back, one round trip passes, and the claim goes out.
    assert!(sent - news < 3 * ROUND_TRIP, "{:?}", sent - news);
    far.set(Faults::default());
    keeper.json_until(|line| line["event"] == "claim_sent");
}

#[test]
fn says_that_a_refused_prize_is_owed_and_how_to_withdraw_it() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (_, owner) = devnet.escapee();
    devnet.rpc("anvil_setCode", json!([account(owner), "0x5f5ffd"]));
    let flags = ["watch", "--claim", "--interval", "50ms", "--dev-account", &owner.to_string()];
    let mut keeper = Running::start(&mut command_at(&devnet.url, &flags));
    let lines: Vec<_> = (0..4).map(|_| keeper.next_line()).collect();
    assert!(lines[3].contains("refused its") && lines[3].contains("withdraw --to"), "{lines:?}");
    assert!(!lines[2].contains("for you"), "{lines:?}");
}
