//! A keeper beside another, and behind endpoints that say little.

use std::sync::{Arc, Barrier};

use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{prizePotCall, sealAndClaimCall};
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Reverts, Unreliable};
use dungeon_miners_test_support::served::{ROUND_WAIT, account};
use serde_json::{Value, json};

use crate::command::{Devnet, is_send};
use crate::keeper::{Keeper, eventually};

/// A game in which each of its Miners has won a season of its own, and none has been paid.
fn with_winners(count: u64) -> Devnet {
    let devnet = Devnet::easy(&[]);
    for _ in 0..count {
        devnet.mint_arriving(account(1));
        devnet.end_season();
    }
    devnet
}

#[test]
fn two_keepers_collide_once_and_then_one_of_them_pays() {
    let devnet = with_winners(12);
    let sent = || devnet.nonce(account(6)) + devnet.nonce(account(7));
    let before = sent();
    // The first claims are held until both have come, and each later one is slow to land.
    let both = Arc::new(Barrier::new(2));
    let keepers = ["6", "7"].map(|index| {
        let mut first = Some(Arc::clone(&both));
        let endpoint = Proxy::start(&devnet, move |request, _| {
            if is_send(request) {
                first.take().map(|both| both.wait());
                std::thread::sleep(std::time::Duration::from_millis(300));
            }
            Reply::Forward
        });
        Keeper::with_key(&endpoint.url, &["--dev-account", index], &[])
    });
    eventually("all are paid", || devnet.view(prizePotCall).is_zero());
    assert_eq!(sent() - before, 12 + 1);
    assert!(keepers.iter().all(|keeper| keeper.get("/health").ends_with("200")));
}

#[test]
fn it_pays_past_bad_items_however_reverts_are_worded() {
    let (devnet, in_escrow, unsendable, others) = (with_winners(4), 1, 2, [3, 4]);
    let escrow = Address::repeat_byte(0xe5);
    devnet.rpc("anvil_setCode", json!([escrow, "0x00"]));
    devnet.give(in_escrow, escrow);
    let picky = Proxy::start(&devnet, move |request, _| {
        let claimed = claimed_id(request);
        match claimed == Some(unsendable) {
            true => Reply::error(request, json!({ "code": 3, "message": "execution reverted" })),
            false => Reply::Forward,
        }
    });

    for reverts in [Reverts::Prefixed, Reverts::NoData, Reverts::Mute] {
        let snapshot = devnet.rpc("evm_snapshot", json!([]));
        let endpoint = Unreliable::start(&picky.url, Faults { reverts, ..Faults::default() });
        let folder = tempfile::tempdir().unwrap();
        let mut keeper =
            Keeper::start(&endpoint.url, &["--data-dir", folder.path().to_str().unwrap()]);
        let left = keeper.process.json_until(|line| line["event"] == "left_to_owner");
        assert_eq!(left.last().unwrap()["id"], in_escrow);
        assert!(keeper.expect("trouble", "failure").contains("cannot pay"));
        eventually("the others are paid", || {
            others.iter().all(|&id| devnet.claimable(id).is_zero())
        });
        assert!(devnet.claimable(unsendable) > U256::ZERO);
        drop(keeper);
        devnet.rpc("evm_revert", json!([snapshot]));
    }
}

fn claimed_id(request: &Value) -> Option<u64> {
    let data: Bytes = request["params"][0]["data"].as_str()?.parse().ok()?;
    Some(sealAndClaimCall::abi_decode(&data).ok()?.tokenId.to())
}

#[test]
fn on_a_quiet_chain_whose_endpoints_clock_stands_still_it_seals_closes_and_pays() {
    let devnet = Devnet::easy(&["--lull", "60"]);
    let faults =
        Faults { pending_is_latest: true, refuses_creation_code: true, ..Faults::default() };
    let endpoint = Unreliable::start(&devnet.url, faults);
    devnet.mint_arriving(account(1));
    let flags = ["--relay", &endpoint.relay_url, "--seal-after", "1ms"];
    let mut keeper = Keeper::start(&endpoint.url, &flags);
    for (seconds, event) in [(ROUND_WAIT, "sealed"), (70, "closed"), (ROUND_WAIT, "paid")] {
        devnet.pass(seconds);
        keeper.expect(event, "");
    }
    assert!(devnet.view(prizePotCall).is_zero());
}
