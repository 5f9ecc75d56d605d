//! `expedition --all`.

use alloy_primitives::U256;
use dungeon_miners_abi::IExpeditions::drawCall;
use dungeon_miners_abi::{MAX_BATCH, NO_ROUND_YET};
use dungeon_miners_expansions::Resource;
use dungeon_miners_test_support::endpoint::{Faults, Unreliable};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use super::{camp, finished, mixed_camp};

use crate::command::{Devnet, Host};
use crate::sending::kill_while_sending;

const ALL: &[&str] = &["expedition", "--all", "--json"];

/// Its batches, and its last line.
#[track_caller]
fn run_all(host: &impl Host, flags: &[&str]) -> (Vec<Value>, Value) {
    let mut lines = host.run(&[ALL, flags].concat()).says(&[]).json_lines();
    let done = lines.pop().unwrap();
    assert!(done["event"] == "done" && lines.iter().all(|line| line["event"] == "batch"));
    (lines, done)
}

fn entries(batches: &[Value], key: &str) -> Vec<Value> {
    batches.iter().flat_map(|batch| parsed::<Vec<Value>>(&batch[key])).collect()
}

fn ids(batches: &[Value], key: &str) -> Vec<u64> {
    entries(batches, key).iter().map(|entry| parsed(&entry["id"])).collect()
}

/// Each Miner's open task.
fn tasks<const N: usize>(devnet: &Devnet, ids: [u64; N]) -> [Option<u8>; N] {
    ids.map(|id| devnet.expedition(id)).map(|state| (state.action == 1).then_some(state.task))
}

#[test]
fn each_miner_is_collected_and_sent_out_as_far_as_it_can_be_in_one_transaction() {
    let (devnet, miners) = (mixed_camp(), [1, 11, 21, 31, 41, 51]);
    let nonce = devnet.nonce(account(0));
    let (batches, mut done) = run_all(&devnet.hurried(), &[]);
    assert_eq!((ids(&batches, "collected"), ids(&batches, "started")), (vec![1, 21, 31], vec![1]));
    assert_eq!(tasks(&devnet, miners), [Some(1), Some(3), None, None, None, None]);
    let next_at = devnet.expedition(11).endsAt.min(devnet.expedition(1).endsAt);
    let counts = json!({ "ready": 0, "out": 2, "cooling": 2, "idle": 2 });
    assert!(done["resources"].take().is_object() && done["tickets"].take().is_u64());
    assert_eq!(
        done,
        json!({
            "event": "done", "collected": 3, "started": 1, "sealed": true, "miners": counts,
            "next_at": next_at, "resources": null, "tickets": null,
        })
    );
    assert_eq!((batches.len(), devnet.nonce(account(0))), (1, nonce + 1));

    devnet.pass_days(1);
    let (batches, _) = run_all(&devnet, &["--start", "master"]);
    assert_eq!((ids(&batches, "collected"), batches.len()), (vec![1, 11], 1));
    assert_eq!(tasks(&devnet, miners), [Some(2); 6]);

    devnet.pass_days(1);
    let holdings = || Resource::ALL.map(|it| devnet.holding(account(0), it.id().into()));
    let (mut expected, nonce) = (holdings(), devnet.nonce(account(0)));
    let (batches, _) = run_all(&devnet, &["--collect"]);
    for outcome in entries(&batches, "collected").iter().map(|entry| &entry["outcome"]) {
        let resource: Resource = outcome["name"].as_str().unwrap().parse().unwrap();
        expected[usize::from(resource.id())] += parsed::<u64>(&outcome["amount"]);
    }
    assert_eq!((holdings(), tasks(&devnet, miners)), (expected, [None; 6]));
    assert_eq!(devnet.nonce(account(0)), nonce + 1);
}

/// A run is killed with its first transaction on the way, which arrives or is lost.
#[test]
fn a_rerun_finishes_what_a_killed_run_began_and_repeats_nothing() {
    for arrives in [true, false] {
        let devnet = camp();
        let miners = finished(&devnet);
        run_all(&devnet, &["--start", "advanced"]);
        devnet.pass_days(1);
        let (hash, _) = kill_while_sending(&devnet, ALL, arrives);
        let ran = devnet.run(ALL);
        assert!(ran.says(&[]).stderr.contains(&format!("transaction {hash}")), "{}", ran.stderr);
        assert!(ran.stderr.contains("An earlier `collect"), "{}", ran.stderr);
        for state in miners.into_iter().map(|id| devnet.expedition(id)) {
            assert_eq!((state.action, state.task, state.tasks), (1, 1, 2), "{arrives}");
        }
    }
}

#[test]
fn it_tells_what_it_does_and_why_there_is_nothing_to_do() {
    let devnet = camp();
    let all = |flags: &[&str]| devnet.run(&[&ALL[..2], flags].concat());
    let (count, nonce) = (finished(&devnet).len(), devnet.nonce(account(0)));
    all(&[]).says(&[
        "Nothing to do: no Miner is ready to collect.",
        &format!("Your finished Miners: {count} idle."),
        "--all --start TASK",
    ]);
    Devnet::easy(&[]).run(&ALL[..2]).says(&["has no Miner whose run is over"]);
    all(&["1"]).fails(&["cannot be used with"]);
    all(&["--draw"]).fails(&["cannot be used with"]);
    devnet.run(&["expedition"]).fails(&["required"]);
    devnet.run(&["expedition", "1", "--no-seal"]).fails(&["required"]);
    all(&["--start", "basic", "--cast"]).says(&["Nothing was sent", "cast send"]);
    assert_eq!(devnet.nonce(account(0)), nonce);

    all(&["--start", "basic"]).says(&[
        &format!("Sending out {count} Miners, in 1 transaction."),
        "Miner #11 goes on Basic Extraction, for 3 h 48 min.",
    ]);

    all(&["--start", "basic"]).says(&["ready to collect, or idle", "The next is free in 3 h 4"]);
    assert_eq!(devnet.nonce(account(0)), nonce + 1);
    devnet.pass_days(1);
    all(&[]).says(&[&format!("Collecting {count} Miners and sending out {count}"), "#1 brings 3 "]);
}

#[test]
fn more_miners_than_a_batch_holds_go_out_once_each_behind_every_fault() {
    let devnet = Devnet::easy(&["--premint", "470"]);
    let (miners, most) = (finished(&devnet), usize::from(MAX_BATCH));
    for (seed, collected) in [(0, &[][..]), (1, &miners)] {
        let endpoint = Unreliable::start(&devnet.url, Faults::all(seed));
        // To estimate a batch's gas, the devnet verifies each of its signatures many times.
        let (batches, _) = run_all(&endpoint, &["--start", "basic", "--rpc-timeout", "600"]);
        endpoint.set(Faults::default());
        let sizes = batches.iter().map(|batch| batch["started"].as_array().unwrap().len());
        assert_eq!(Vec::from_iter(sizes), [most, miners.len() - most]);
        assert_eq!([ids(&batches, "collected"), ids(&batches, "started")], [collected, &miners]);
        assert!(miners.iter().all(|&id| u64::from(devnet.expedition(id).tasks) == seed + 1));
        devnet.pass_days(1);
    }
}

#[test]
fn a_draw_whose_round_is_to_come_is_collected_with_the_rest() {
    let devnet = camp();
    devnet.grant([0, 0, 0, 0, 1]);
    devnet.send_to(devnet.expeditions, account(0), drawCall { tokenId: U256::ONE }, 0);
    let (batches, _) = run_all(&devnet.hurried(), &["--start", "treasure"]);
    assert_eq!((ids(&batches, "collected"), tasks(&devnet, [1, 11])), (vec![1], [Some(3); 2]));
}

#[test]
fn it_carries_each_round_and_fixes_one_that_is_missing() {
    let devnet = camp();
    devnet.rpc("devnet_delayNextBlock", json!([]));
    devnet.start_task(1, 1);
    assert_eq!(devnet.expedition(1).round, NO_ROUND_YET);
    let nonce = devnet.nonce(account(0));
    let (first, done) = run_all(&devnet, &["--start", "basic"]);
    assert_eq!((&done["sealed"], devnet.nonce(account(0))), (&json!(true), nonce + 1));

    devnet.pass_days(1);
    let foreseen = devnet.run(&["expedition", "11", "--json"]).json()["open"]["outcome"].clone();
    let (batches, _) = run_all(&devnet.hurried(), &[]);
    assert_eq!(ids(&batches, "started"), [vec![1], ids(&first, "started")].concat());
    assert_eq!(entries(&batches, "collected")[1], json!({ "id": 11, "outcome": foreseen }));
    assert_eq!(
        (tasks(&devnet, [1, 11]), devnet.nonce(account(0))),
        ([Some(1), Some(0)], nonce + 3)
    );
}
