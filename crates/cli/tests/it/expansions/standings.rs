//! How `list` and `watch` show finished Miners.

use std::sync::{Arc, Mutex};
use std::thread::sleep;
use std::time::Duration;

use dungeon_miners_devnet::MULTICALL3;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::{Running, run};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use super::{camp, finished, mixed_camp};
use crate::command::{Devnet, Host, command_at, watch};

fn standing(line: &Value) -> Value {
    json!(["id", "activity", "task", "until", "hero_power"].map(|key| &line[key]))
}

fn listed(host: &impl Host) -> Vec<Value> {
    let miners: Vec<Value> = parsed(&host.run(&["list", "--json"]).json()["miners"]);
    miners.iter().map(standing).collect()
}

/// What the contracts say of a [`mixed_camp`].
fn mixed_standings(devnet: &Devnet) -> Vec<Value> {
    let rows = [
        (1, "ready", Some("Advanced Extraction"), None),
        (11, "out", Some("Treasure Hunt"), Some(devnet.expedition(11).endsAt)),
        (21, "ready", Some("Basic Extraction"), None),
        (31, "ready", None, None),
        (41, "cooling", None, Some(devnet.expedition(41).coolsUntil)),
        (51, "idle", None, None),
    ];
    rows.map(|(id, is, task, until)| json!([id, is, task, until, devnet.hero(id).power])).into()
}

#[test]
fn list_shows_what_each_finished_miner_is_doing_and_its_power() {
    let devnet = mixed_camp();
    devnet.dress([20; 8]);
    devnet.mint(account(0));
    let exploring = json!([devnet.supply(), null, null, null, null]);
    let expected = [mixed_standings(&devnet), vec![exploring]].concat();
    assert_eq!(listed(&devnet), expected);
    devnet.run(&["list"]).says(&[
        "Power Expedition Where",
        &format!("{} ready", devnet.hero(1).power),
        "out for 11 h 2",
        "cooling for 2",
        "On expeditions: 3 ready, 1 out, 1 cooling, 1 idle.",
        "`dungeon-miners expedition --all`",
    ]);

    let faults = Faults { lag_chance: 0.0, ..Faults::all(1) };
    assert_eq!(listed(&Unreliable::start(&devnet.url, faults)), expected);
    devnet.rpc("anvil_setCode", json!([MULTICALL3, "0x"]));
    assert_eq!(listed(&devnet), expected, "with no Multicall3");
}

#[test]
fn list_goes_on_without_expansions_or_with_a_stopped_one() {
    let (devnet, folder) = (camp(), tempfile::tempdir().unwrap());
    let file = json!({ "format": 1, "chain_id": 412_346, "game": devnet.game });
    std::fs::write(folder.path().join("deployment.json"), file.to_string()).unwrap();
    let here = |args| run(command_at(&devnet.url, args).current_dir(&folder));
    let ran = here(&["list"]);
    assert_eq!(ran.says(&["HP Where", "#11"]).stderr, "");

    devnet.pass_days(366);
    here(&["doctor", "--reactivate"]).says(&[]);
    let ran = devnet.run(&["list", "--json"]);
    assert_eq!(standing(&ran.json()["miners"][0]), json!([1, null, null, null, null]));
    assert!(ran.stderr.contains("cannot tell how the finished Miners stand"), "{}", ran.stderr);
}

#[test]
fn list_reads_hundreds_of_miners_in_a_few_calls() {
    let devnet = Devnet::easy(&["--premint", "3000"]);
    devnet.run(&["expedition", "2941", "--start", "basic"]).says(&[]);
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let miners = listed(&endpoint);
    assert!(endpoint.take_counts()["eth_call"] < 40);
    for miner in miners.iter().filter(|miner| miner[0].as_u64() < Some(2_950)) {
        let activity = if miner[0] == 2_941 { "out" } else { "idle" };
        let power = devnet.hero(parsed(&miner[0])).power;
        assert_eq!(json!([miner[1], miner[4]]), json!([activity, power]), "{miner}");
    }
    endpoint.set(Faults { max_batch: Some(0), ..Faults::default() });
    assert_eq!(listed(&endpoint), miners);
}

fn next_standings(watch: &mut Running, count: usize) -> Vec<Value> {
    let next = |_| watch.json_until(|line| line["event"] == "standing").pop().unwrap();
    (0..count).map(next).map(|line| standing(&line)).collect()
}

#[test]
fn watch_tells_each_standing_at_the_start_and_then_each_change_once() {
    let devnet = mixed_camp();
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let mut watch = watch(&endpoint.url, &[]);
    assert_eq!(next_standings(&mut watch, 6), mixed_standings(&devnet));
    let idle = |id| json!([id, "idle", null, null, devnet.hero(id).power]);

    endpoint.set(Faults { lag_chance: 0.3, fail_chance: 0.05, ..Faults::default() });
    // No block is made: the clock alone ends the task and the cooling.
    devnet.pass(86_400);
    let ready = json!([11, "ready", "Treasure Hunt", null, devnet.hero(11).power]);
    assert_eq!(next_standings(&mut watch, 2), [ready, idle(41)]);

    endpoint.set(Faults::default());
    devnet.collect(1);
    assert_eq!(next_standings(&mut watch, 1), [idle(1)]);

    // Neither of these moves the owner's nonce.
    devnet.dress([20; 8]);
    devnet.give(2, account(0));
    assert_eq!(next_standings(&mut watch, 2), [idle(1), idle(2)]);

    let newest = devnet.supply() + 1;
    devnet.mint(account(0));
    while devnet.miner(newest).status == 0 {
        devnet.mint(account(1));
    }
    assert_eq!(next_standings(&mut watch, 1), [idle(newest)]);
}

#[test]
fn watch_speaks_of_standings_in_words() {
    let devnet = mixed_camp();
    let mut watch = Running::start(&mut command_at(&devnet.url, &["watch", "--interval", "50ms"]));
    let mut lines = [(); 8].map(|()| watch.next_line()).to_vec();
    assert!(lines.remove(1).starts_with("Season 1: the last mint was"));
    let power = devnet.hero(1).power;
    let ready = "Your #1 is ready to collect from Advanced Extraction, and has hero power";
    assert_eq!(lines[1], format!("{ready} {power}."));
    devnet.pass(86_400);
    assert_eq!(watch.next_line(), "Your #11 is ready to collect from Treasure Hunt.");
    assert_eq!(watch.next_line(), "Your #41 is idle, and its tools have cooled.");
    devnet.dress([20; 8]);
    devnet.run(&["transfer", "51", &account(1).to_string()]).says(&[]);
    let stronger = format!("Your #1 now has hero power {}, from {power}.", devnet.hero(1).power);
    assert_eq!(watch.next_line(), stronger);
}

#[test]
fn an_idle_watch_of_many_miners_on_a_busy_chain_makes_few_more_calls() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let counts = Arc::new(Mutex::new((0, 0)));
    let tally = counts.clone();
    let busy = Proxy::start(&devnet, move |request, devnet| {
        let mut tally = tally.lock().unwrap();
        if request["params"][1] == "pending" {
            devnet.rpc("evm_mine", json!([]));
            tally.0 += 1;
        } else {
            tally.1 += request.as_array().map_or(1, Vec::len);
        }
        Reply::Forward
    });
    let flags = ["watch", "--json", "--interval", "10ms"];
    let mut watch = Running::start(&mut command_at(&busy.url, &flags));
    next_standings(&mut watch, finished(&devnet).len());
    *counts.lock().unwrap() = (0, 0);
    while counts.lock().unwrap().0 < 300 {
        sleep(Duration::from_millis(20));
    }
    let (polls, others) = *counts.lock().unwrap();
    println!("{others} more calls in {polls} polls");
    assert!((1..=polls / 4).contains(&others), "{others} more calls in {polls} polls");
}
