//! `list`, `show` and `stats` read one view: what it lacks, what it offers, and what it keeps.

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_abi::IDungeonMiners as abi;
use dungeon_miners_client::PrivateKeySigner;
use dungeon_miners_test_support::endpoint::{Faults, RelayFault, RelayFaults, Unreliable};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::{PRICE, ROUND_WAIT, ServedGame, account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command_at, data_folder};

fn ids(miners: &Value) -> Vec<u64> {
    miners.as_array().unwrap().iter().map(|miner| parsed(&miner["id"])).collect()
}

#[test]
fn a_relay_that_is_down_hides_no_escape_in_silence() {
    let devnet = Devnet::easy(&["--premint", "50"]);
    let (endpoint, owner) = (Unreliable::start(&devnet.url, Faults::default()), account(1));
    let ask = |args: &[&str]| endpoint.run(&[args, &["--relay", &endpoint.relay_url]].concat());
    let list = ["list", "--dev-account", "1", "--status", "escaped"];
    let escapee = loop {
        (0..50).for_each(|_| devnet.mint_arriving(owner));
        // A relay gets some seconds to serve a round before it is missed.
        devnet.pass(2 * ROUND_WAIT);
        let report = ask(&[&list[..], &["--json"]].concat()).json();
        assert_eq!(report["out_of_date"], Value::Null);
        if let Some(id) = ids(&report["miners"]).into_iter().find(|&id| id > 50) {
            break id.to_string();
        }
    };

    endpoint.set_relay(RelayFaults::always(RelayFault::Unavailable));
    let round = devnet.view(abi::awaitedRoundCall);
    let lack = json!({ "round": round, "entries": devnet.supply() - 50, "newest_id": 50 });
    let words = ["may be out of date", "no drand relay answers", "503", "as #50 entered"];
    for args in [&list[..], &["show", &escapee], &["stats"]] {
        ask(args).fails(&words);
        let ran = ask(&[args, &["--json"]].concat());
        assert_eq!((ran.code, &ran.json_lines()[0]["out_of_date"]), (Some(1), &lack), "{args:?}");
    }
    // No round can change a run that is over, or give Miners to an account that has none.
    for args in [["show", "1"], ["list", &Address::ZERO.to_string()]] {
        assert!(ask(&args).says(&[]).stderr.contains("second prizes may be missing"));
    }

    let mut watch = crate::command::watch(&endpoint.url, &["--relay", &endpoint.relay_url]);
    let told = watch.json_until(|line| line["event"] == "out_of_date").pop().unwrap();
    assert_eq!(told["round"], round);
    endpoint.set_relay(RelayFaults::default());
    let lines = watch.json_until(|line| line["event"] == "up_to_date");
    assert!(
        lines
            .iter()
            .any(|line| line["event"] == "escape" && line["id"] == escapee.parse::<u64>().unwrap())
    );
    assert!(lines.iter().all(|line| line["event"] != "out_of_date"));
}

#[test]
fn list_offers_the_sum_of_four_prizes() {
    let devnet = Devnet::easy(&[]);
    for _ in 0..4 {
        devnet.mint_arriving(account(1));
        devnet.end_season();
    }
    let list = devnet.run(&["list", "--dev-account", "1", "--json"]).json();
    assert_eq!(list["claimable"], (4 * PRICE / 4 * 3).to_string());
    devnet.run(&["list", "--dev-account", "1"]).says(&["Collect 0.24 ETH"]);
    assert_eq!(devnet.run(&["stats", "--json"]).json()["to_win"], "0");
}

#[test]
fn in_an_instant_game_the_prize_beside_an_escapee_is_what_its_owner_is_paid() {
    let devnet = Devnet::instant(&["--premint", "300"]);
    let (id, owner) = devnet.escapee();
    let as_owner = |command| devnet.run(&[command, "--dev-account", &owner.to_string(), "--json"]);
    let (list, stats) = (as_owner("list").json(), devnet.run(&["stats", "--json"]).json());
    let (whole, record) = (devnet.claimable(id), &stats["unclaimed"][0]);
    assert_eq!((&record["id"], parsed(&record["claimable"])), (&json!(id), whole));

    let paid = &as_owner("claim").json()["claim"]["first"];
    assert_eq!([&list["claimable"], &record["for_owner"]], [paid; 2]);
    assert_eq!(parsed::<U256>(&stats["to_win"]), devnet.view(abi::prizePotCall));
}

/// A command's report, which must be the same as with an empty data folder.
#[track_caller]
fn recalled(game: &ServedGame, url: &str, args: &[&str]) -> Value {
    let address = game.game.to_string();
    let args = &[args, &["--game", &address]].concat();
    let empty = tempfile::tempdir().unwrap();
    let fresh = run(command_at(&game.url, args).env("DUNGEON_MINERS_DATA", empty.path()));
    let named = [("EXPEDITIONS", game.expeditions), ("TRAINING", game.training)]
        .map(|(name, address)| (format!("DUNGEON_MINERS_{name}"), address.to_string()));
    let report = run(command_at(url, args).envs(named)).json();
    assert_eq!(report, fresh.json(), "{args:?}");
    report
}

#[test]
fn a_second_reading_takes_no_more_in_a_larger_game() {
    const SIZES: [u64; 2] = [1_200, 2_400];
    let key = B256::repeat_byte(7);
    let newcomer = PrivateKeySigner::from_bytes(&key).unwrap().address();
    let commands: [&[&str]; 3] = [
        &["list", &newcomer.to_string()],
        &["stats"],
        &["expedition", "--all", "--private-key", &key.to_string()],
    ];
    let [small, large] = SIZES.map(|size| {
        let devnet = Devnet::easy(&["--premint", &size.to_string()]);
        let endpoint = Unreliable::start(&devnet.url, Faults::default());
        devnet.give(1, newcomer);
        for args in commands {
            endpoint.run(args).says(&[]);
        }
        devnet.mint(account(1));
        commands.map(|args| {
            endpoint.take_counts();
            endpoint.run(args).says(&[]);
            endpoint.take_counts()["bytes"]
        })
    });
    for ((args, small), large) in commands.iter().zip(small).zip(large) {
        let growth = large.saturating_sub(small) * 100_000 / (SIZES[1] - SIZES[0]);
        println!("{args:?}: {small} and {large} bytes");
        assert!(large + growth < 1_000_000, "{args:?} reads {small} bytes, and then {large}");
    }
}

#[test]
fn a_first_list_of_a_few_miners_reads_only_their_runs_if_the_logs_lead_to_them() {
    let file = data_folder().join("deployment.json");
    let devnet = Devnet::easy(&["--premint", "2,400", "--deployment", file.to_str().unwrap()]);
    let endpoint = Unreliable::start(&devnet.url, Faults::default());
    let owner = Address::repeat_byte(7);
    devnet.rpc("anvil_impersonateAccount", json!([owner]));
    devnet.rpc("anvil_setBalance", json!([owner, U256::from(PRICE)]));
    // Runs that overlap, one that reaches the newest tokens, and one of those.
    let held = [1, 20, 900, 2_340, 2_399];
    held.iter().chain(&[500]).for_each(|&id| devnet.give(id, owner));
    devnet.give(500, account(1));
    devnet.age(1);
    let list = |faults| {
        endpoint.set(faults);
        let (folder, args) = (tempfile::tempdir().unwrap(), ["list", &owner.to_string(), "--json"]);
        let mut list = command_at(&endpoint.url, &args);
        list.arg("--deployment").arg(&file);
        let report = run(list.env("DUNGEON_MINERS_DATA", folder.path())).json();
        (report["miners"].clone(), endpoint.take_counts()["bytes"])
    };
    let (by_logs, few_bytes) = list(Faults::default());
    let (by_tokens, all_bytes) = list(Faults { max_log_blocks: Some(10), ..Faults::default() });
    assert_eq!((ids(&by_logs), &by_logs), (held.into(), &by_tokens));
    assert!(few_bytes < all_bytes / 3, "{few_bytes} and {all_bytes}");
}

#[test]
fn what_is_kept_misses_no_transfer_claim_reorg_or_restart() {
    let devnet = Devnet::easy(&["--premint", "1,200"]);
    let (list, stats) = (["list", "--dev-account", "1", "--json"], ["stats", "--json"]);
    let both = |url: &str| [&list[..], &stats].map(|args| recalled(&devnet, url, args));
    let before = ids(&both(&devnet.url)[0]["miners"]);
    let start = devnet.rpc("evm_snapshot", json!([]));

    // A swap leaves the balance as it was. The first is too old for the logs to show.
    let limited = Faults { max_log_blocks: Some(10), ..Faults::default() };
    let limited = Unreliable::start(&devnet.url, limited);
    for (sold, bought, url) in [(2, 3, &limited.url), (12, 4, &devnet.url)] {
        assert!(before.contains(&sold) && !before.contains(&bought));
        devnet.give(sold, account(5));
        devnet.give(bought, account(1));
        devnet.age(1);
        let now = ids(&recalled(&devnet, url, &list)["miners"]);
        assert!(now.contains(&bought) && !now.contains(&sold));
    }
    let (winner, _) = devnet.escapee();
    devnet.give(winner, account(1));
    both(&devnet.url);
    devnet.send(account(1), abi::claimCall { tokenId: U256::from(winner) }, 0);
    assert_eq!(both(&devnet.url)[0]["claimable"], "0");

    // The same blocks again, without those transfers and that claim.
    devnet.rpc("evm_revert", json!([start]));
    devnet.age(3);
    assert_eq!(ids(&both(&devnet.url)[0]["miners"]), before);

    let again = Devnet::easy(&["--premint", "300"]);
    again.age(4);
    assert_eq!(again.game, devnet.game);
    recalled(&again, &again.url, &list);
}
