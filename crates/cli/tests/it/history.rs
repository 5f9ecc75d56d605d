//! Winners, relics and a program's creation, long ago and behind a limit on log searches.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::claimCall;
use dungeon_miners_test_support::endpoint::{Faults, Proxy, Reply, Unreliable};
use dungeon_miners_test_support::process::{Ran, run};
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::command::{Devnet, Host, command_at};

const STATS: &[&str] = &["stats", "--json"];
const OUTFIT: &[&str] = &["expedition", "1", "--json"];

/// A game with claims and a relic from days ago, and its deployment file.
fn old_game() -> (Devnet, NamedTempFile) {
    let file = NamedTempFile::new().unwrap();
    let devnet = Devnet::easy(&["--premint", "700", "--deployment", file.path().to_str().unwrap()]);
    devnet.grant([0, 0, 0, 0, 10]);
    while devnet.run(OUTFIT).json()["relics"] == json!([]) {
        devnet.hurried().run(&["expedition", "1", "--draw"]).says(&[]);
    }
    devnet.age(1);
    let (id, owner) = devnet.escapee();
    devnet.send(account(owner), claimCall { tokenId: U256::from(id) }, 0);
    devnet.age(1);
    (devnet, file)
}

fn limited(devnet: &Devnet, blocks: u64, refusal: i32) -> Unreliable {
    let (max_log_blocks, log_refusal) = (Some(blocks), Some(refusal));
    Unreliable::start(&devnet.url, Faults { max_log_blocks, log_refusal, ..Faults::default() })
}

fn run_with(file: &NamedTempFile, url: &str, args: &[&str]) -> Ran {
    run(command_at(url, args).env("DUNGEON_MINERS_DEPLOYMENT", file.path()))
}

fn searches(endpoint: &Unreliable) -> usize {
    endpoint.take_counts().get("eth_getLogs").map_or(0, |&count| count as usize)
}

#[test]
fn winners_and_relics_take_a_few_calls_behind_a_limit_of_ten_blocks() {
    let (devnet, file) = old_game();
    let truth = [STATS, OUTFIT].map(|args| devnet.run(args).json());
    let winners = truth[0]["winners"].as_array().unwrap().len();
    assert!(winners > 1);
    for refusal in [-32602, -32005, -32614, 403, 413] {
        let (endpoint, folder) = (limited(&devnet, 10, refusal), tempfile::tempdir().unwrap());
        let fresh = ["--data-dir", folder.path().to_str().unwrap()];
        let read = |args| run_with(&file, &endpoint.url, &[args, &fresh[..]].concat()).json();
        assert_eq!(read(OUTFIT), truth[1]);
        assert_eq!(searches(&endpoint), 0);
        assert_eq!(read(STATS), truth[0]);
        assert!(searches(&endpoint) <= winners + 20, "{refusal}");
    }
}

#[test]
fn doctor_finds_each_creation_or_says_why_it_cannot() {
    let devnet = Devnet::easy(&[]);
    devnet.age(2);
    let (game, expeditions) = (devnet.game.to_string(), devnet.expeditions.to_string());
    let training = devnet.training.to_string();
    let doctor =
        ["doctor", "--game", &game, "--expeditions", &expeditions, "--training", &training];
    let origins = |ran: &Ran| {
        let report = ran.json_lines().remove(0);
        assert_eq!(report["healthy"], ran.code == Some(0));
        let programs = parsed::<Vec<Value>>(&report["programs"]);
        let origins = programs.iter().filter_map(|program| program["origin"].as_str());
        (report["healthy"].clone(), Vec::from_iter(origins.map(str::to_owned)))
    };
    let json = [&doctor[..], &["--json"]].concat();
    for blocks in [10, 10_000] {
        let ran = limited(&devnet, blocks, 413).run(&json);
        assert_eq!(origins(&ran), (json!(true), vec!["standard".to_owned(); 4]));
    }

    let logless = Proxy::start(&devnet, |request, _| match request["method"] == "eth_getLogs" {
        true => Reply::error(request, json!({ "code": -32601, "message": "logs cost extra" })),
        false => Reply::Forward,
    });
    let ran = logless.run(&json);
    assert_eq!(origins(&ran), (json!(false), vec!["unknown".to_owned(); 4]));
    assert!(ran.stderr.contains("logs cost extra"), "{}", ran.stderr);
}
