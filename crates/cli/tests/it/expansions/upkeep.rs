//! `seal`, `watch --seal` and `doctor`.

use alloy_primitives::U256;
use dungeon_miners_abi::IExpeditions::startTaskCall;
use dungeon_miners_test_support::process::Running;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use super::camp;
use crate::command::{Devnet, Host, command_at};

/// Leaves Miner `id` with a task and a training, both unsealed.
fn leave_unsealed(devnet: &Devnet, id: u64) -> [u64; 2] {
    devnet.grant([100, 0, 0, 0, 0]);
    devnet.begin_training(id);
    let start = startTaskCall { tokenId: U256::from(id), task: 0 };
    devnet.send_to(devnet.expeditions, account(0), start, 0);
    [devnet.expedition(id).round, devnet.hero(id).round]
}

fn unsealed(devnet: &Devnet) -> [u64; 2] {
    [devnet.expeditions, devnet.training].map(|contract| devnet.unsealed(contract))
}

#[test]
fn seal_covers_both_and_pays_only_when_it_must() {
    let devnet = camp();
    let blocks = leave_unsealed(&devnet, 1);
    let sent = devnet.nonce(account(5));
    let lines = devnet.run(&["seal", "--dev-account", "5", "--json"]).says(&[]).json_lines();
    assert_eq!(json!([lines[1]["sealed"]["block"], lines[2]["sealed"]["block"]]), json!(blocks));
    devnet.run(&["seal", "--dev-account", "5"]).says(&["Nothing to seal in training"]);
    assert_eq!((unsealed(&devnet), devnet.nonce(account(5))), ([0, 0], sent + 2));

    leave_unsealed(&devnet, 11);
    devnet.rpc("anvil_mine", json!([400_000]));
    devnet.run(&["seal"]).says(&["has forgotten that block"]);
}

#[test]
fn a_keeper_seals_both_once() {
    let devnet = camp();
    let sent = devnet.nonce(account(5));
    let args = ["watch", "--json", "--seal", "--seal-after", "0.1", "--interval", "50ms"];
    let mut watch = Running::start(command_at(&devnet.url, &args).args(["--dev-account", "5"]));
    for id in [1, 11] {
        let mut blocks = leave_unsealed(&devnet, id);
        let mut sealed = [(); 2].map(|()| {
            let lines = watch.json_until(|line| line["event"] == "seal_sent");
            lines.last().unwrap()["sealed_block"].as_u64().unwrap()
        });
        blocks.sort_unstable();
        sealed.sort_unstable();
        assert_eq!((sealed, unsealed(&devnet)), (blocks, [0, 0]));
    }
    assert_eq!(devnet.nonce(account(5)), sent + 4);
}

#[test]
fn a_stopped_expansion_is_named_and_restarted_with_nothing_lost() {
    let devnet = camp();
    leave_unsealed(&devnet, 1);
    devnet.pass_days(366);
    devnet.run(&["expedition", "1"]).fails(&["expeditions program has expired", "--reactivate"]);
    devnet.run(&["train", "1"]).fails(&["training program has expired", "--reactivate"]);
    devnet
        .run(&["doctor", "--reactivate"])
        .says(&["Activating the training program", "All is well"]);
    devnet.run(&["expedition", "1", "--collect"]).says(&["It brings 3 "]);
}
