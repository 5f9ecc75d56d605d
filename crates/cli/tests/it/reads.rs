//! `show`, `list` and `stats`, held against the contract's own replay.

use std::fs;

use alloy_primitives::{U64, U256};
use dungeon_miners_abi::{IDungeonMiners as abi, Miner};
use dungeon_miners_test_support::endpoint::{Proxy, Reply, calls};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, clear_data_folder, command_at};

#[track_caller]
fn assert_same(record: &Value, miner: &Miner) {
    let status = ["exploring", "dead", "escaped", "arriving"][usize::from(miner.status)];
    let Miner { chamber, hp, baseHp, ap, baseAp, atk, spd, gold, revives, .. } = miner;
    let keys =
        ["status", "chamber", "hp", "base_hp", "ap", "base_ap", "atk", "spd", "gold", "revives"];
    assert_eq!(
        json!(keys.map(|key| &record[key])),
        json!([status, chamber, hp, baseHp, ap, baseAp, atk, spd, gold, revives])
    );
}

fn all_miners(devnet: &Devnet) -> Vec<Miner> {
    let page = |first| abi::getMinersCall { firstId: U256::from(first), count: U256::from(100) };
    (1..=devnet.supply()).step_by(100).flat_map(|first| devnet.view(page(first))).collect()
}

#[test]
fn show_tells_each_kind_of_miner() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let dead = (1..).find(|&id| devnet.miner(id).status == 1).unwrap();
    let (escaped, _) = devnet.escapee();
    let alive = (1..500).rfind(|&id| devnet.miner(id).status == 0).unwrap();
    for (id, phrases) in [
        (alive, [&*format!("Miner #{alive}: in chamber {} of 46", 500 - alive), "Escape "]),
        (dead, ["killed by a", "The Miner dies."]),
        (escaped, ["the Miner escapes!", &format!("dungeon-miners claim {escaped}")]),
    ] {
        let shown = devnet.run(&["show", &format!("#{id}")]);
        assert!(!shown.says(&phrases).stdout.contains('\x1b'), "a pipe gets plain text");
        let (report, miner) =
            (devnet.run(&["show", &id.to_string(), "--json"]).json(), devnet.miner(id));
        assert_same(&report, &miner);
        assert_eq!(parsed::<U256>(&report["claimable"]), devnet.claimable(id));
        assert_eq!(report["story"].as_array().unwrap().len(), usize::from(miner.chamber));
        assert_eq!(report["escape_chance"].is_f64(), miner.status == 0);
    }
    devnet.run(&["show", "501"]).fails(&["Miner #501 does not exist: the Miners are #1 to #500"]);

    for (depth, ink) in [("truecolor", "\x1b[48;2;"), ("", "\x1b[48;5;")] {
        let mut show = command_at(&devnet.url, &["show", &dead.to_string()]);
        let ran = run(show.env("CLICOLOR_FORCE", "1").env("COLORTERM", depth));
        assert_eq!(ran.says(&[ink]).stdout.matches('▄').count(), 64 * 32);
    }
}

#[test]
fn show_saves_the_picture_that_the_contract_gives() {
    let (devnet, folder) = (Devnet::easy(&["--premint", "2"]), tempfile::tempdir().unwrap());
    let mut show = command_at(&devnet.url, &["show", "2", "--png", "--svg", "new/two.svg"]);
    run(show.current_dir(&folder)).says(&["at the entrance"]);
    let svg = devnet.view(abi::tokenSVGCall { tokenId: U256::from(2) });
    assert_eq!(fs::read_to_string(folder.path().join("new/two.svg")).unwrap(), svg);
    assert!(fs::read(folder.path().join("miner-2.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn list_and_stats_agree_with_the_contract_across_pages_on_any_endpoint() {
    let devnet = Devnet::easy(&["--premint", "2,030"]);
    let miners = all_miners(&devnet);
    let list_args = ["list", &account(9).to_string(), "--json"];
    let (list, stats) = (devnet.run(&list_args).json(), devnet.run(&["stats", "--json"]).json());

    let records = list["miners"].as_array().unwrap();
    assert_eq!(records.len(), 203);
    for (record, id) in records.iter().zip((10..).step_by(10)) {
        assert_eq!(record["id"], id);
        assert_same(record, &miners[id - 1]);
    }
    assert_eq!(parsed::<U256>(&stats["pot"]), devnet.view(abi::prizePotCall));
    for (class, row) in (0..).zip(stats["classes"].as_array().unwrap()) {
        let count =
            |status| miners.iter().filter(|m| (m.classId, m.status) == (class, status)).count();
        assert_eq!(
            json!([row["exploring"], row["dead"], row["escaped"]]),
            json!([0, 1, 2].map(count))
        );
    }
    let deepest = miners.iter().filter(|miner| miner.status == 0).max_by_key(|miner| miner.chamber);
    assert_same(&stats["leaders"][0]["miner"], deepest.unwrap());
    let escapes = miners.iter().filter(|miner| miner.status == 2).count();
    assert_eq!(stats["winners"].as_array().unwrap().len(), escapes - 1);
    devnet.run(&["stats"]).says(&[
        "2,030 Miners",
        "Closest to the exit",
        "Past winners",
        "by class",
    ]);
    let dead = records.iter().filter(|record| record["status"] == "dead").count();
    devnet
        .run(&["list", "--dev-account", "9", "--status", "dead"])
        .says(&[&format!("{dead} dead Miners")]);

    let limited = Proxy::start(&devnet, |request, _| {
        let block = |key| parsed::<U64>(&request["params"][0][key]).to::<u64>();
        let is_wide =
            request["method"] == "eth_getLogs" && block("toBlock") - block("fromBlock") > 500;
        match request.is_array() || is_wide {
            true => Reply::error(request, json!({ "code": -32600, "message": "not on this plan" })),
            false => Reply::Forward,
        }
    });
    clear_data_folder();
    assert_eq!(limited.run(&["stats", "--json"]).json(), stats);

    let logless = Proxy::start(&devnet, |request, _| match request["method"] == "eth_getLogs" {
        true => Reply::error(request, json!({ "code": -32601, "message": "no such method" })),
        false => Reply::Forward,
    });
    clear_data_folder();
    let ran = logless.run(&["stats", "--json", "--game", &devnet.game.to_string()]);
    assert_eq!((&ran.json()["winners"], &ran.json()["pot"]), (&Value::Null, &stats["pot"]));
    assert!(ran.stderr.contains("cannot list past winners"));

    // The game moves on in the middle of the read, and the read does not.
    let busy = Proxy::start(&devnet, |request, devnet| {
        if calls::<abi::getTokensCall>(request) {
            devnet.give(10, account(8));
            devnet.mint(account(9));
        }
        Reply::Forward
    });
    clear_data_folder();
    assert_eq!(busy.run(&list_args).json(), list);
    assert_eq!(devnet.supply(), 2_031, "three pages took one round trip");
}
