use std::time::{Duration, UNIX_EPOCH};

use alloy_primitives::{Address, B256, U256, hex};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::shutDownCall;
use dungeon_miners_chain::STYLUS_DEPLOYER;
use dungeon_miners_chain::StylusDeployer::deployCall;
use dungeon_miners_chain::deployer::stylus_constructorCall;
use dungeon_miners_devnet::rpc::{Config, Server};
use dungeon_miners_devnet::{Chain, Tx};
use dungeon_miners_programs::devnet::{Contracts, deploy};
use dungeon_miners_programs::{GAME, Settings};
use dungeon_miners_test_support::endpoint::{Proxy, Reply};
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::saved;
use dungeon_miners_test_support::served::{PRICE, account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command_at, web_server};

pub fn column(report: &Value, key: &str) -> Value {
    report["programs"].as_array().unwrap().iter().map(|program| program[key].clone()).collect()
}

fn days_left(report: &Value) -> Vec<u64> {
    parsed::<Vec<u64>>(&column(report, "seconds_left")).iter().map(|s| s.div_ceil(86_400)).collect()
}

#[test]
fn keeps_programs_alive_once_they_are_old_enough() {
    let devnet = Devnet::easy(&[]);
    let report = devnet.run(&["doctor", "--json"]).json();
    assert_eq!(
        column(&report, "name"),
        json!(["game", "renderer", "portraits", "beacon", "expeditions", "training"])
    );
    assert_eq!((&report["healthy"], days_left(&report)), (&json!(true), vec![365; 6]));
    assert_eq!(
        column(&report, "origin"),
        json!(["standard", null, null, "standard", "standard", "standard"])
    );
    let keepalive = ["doctor", "--keepalive", "--dev-account", "1"];
    devnet.run(&keepalive).says(&["too recently", "All is well."]);
    assert_eq!(devnet.nonce(account(1)), 0);

    devnet.pass_days(350);
    devnet.rpc("devnet_setActivationGas", json!([u64::MAX]));
    devnet.run(&["doctor"]).says(&["doctor --keepalive` within 14 days", "paused activations"]);
    devnet.run(&keepalive).says(&["Keeping alive the portraits program, for a fee"]);
    assert_eq!(days_left(&devnet.run(&["doctor", "--json"]).json()), [365; 6]);
}

#[test]
fn restarts_programs_that_expired_or_were_outdated_and_loses_nothing() {
    let devnet = Devnet::easy(&["--premint", "30"]);
    let miners = devnet.run(&["list", "--json"]).json()["miners"].take();
    let restart = |stopped: &str| {
        devnet.run(&["mint"]).fails(&[stopped, "doctor --reactivate"]);
        devnet.run(&["doctor"]).fails(&[stopped, "doctor --reactivate"]);
        let report = devnet.run(&["doctor", "--reactivate", "--json"]).json();
        assert_eq!(column(&report, "state"), json!(vec!["active"; 6]));
        assert_eq!(devnet.run(&["list", "--json"]).json()["miners"], miners);
    };
    devnet.pass_days(366);
    restart("has expired");
    devnet.rpc("devnet_upgradeStylus", json!([]));
    restart("was stopped by an upgrade");
}

#[test]
fn spends_nothing_while_activations_are_paused() {
    let devnet = Devnet::easy(&[]);
    devnet.pass_days(366);
    devnet.rpc("devnet_setActivationGas", json!([u64::MAX]));
    let ran = devnet.run(&["doctor", "--reactivate", "--dev-account", "1", "--json"]);
    let report = &ran.fails(&["has paused activations"]).json_lines()[0];
    assert_eq!(json!([report["healthy"], report["activations_paused"]]), json!([false, true]));
    assert_eq!(devnet.nonce(account(1)), 0);
}

#[test]
fn only_the_project_hash_may_differ_from_the_release() {
    let (mut chain, deployer) = (Chain::new(), account(0));
    let settings = Settings::dev(deployer);
    let Contracts { renderer, beacon, .. } = deploy(&mut chain, deployer, &settings).unwrap();
    let games = ["project_hash", "project_cash"].map(|name| {
        let section = [&[0, 45, 12], name.as_bytes(), &[9; 32]].concat();
        let wasm = [GAME.wasm, &section].concat();
        chain.deploy(deployer, &wasm, Some(&settings.constructor_args(renderer, beacon))).unwrap()
    });
    let server = Server::start(chain, Config { port: 0, ..Config::default() }).unwrap();
    let doctor = |game: Address| {
        run(&mut command_at(&server.url(), &["doctor", "--game", &game.to_string()]))
    };

    doctor(games[0]).says(&["All is well."]);
    let ran = doctor(games[1]);
    ran.fails(&["the game program is of no release"]);
    assert_eq!(ran.stdout.matches("matches release").count(), 3);
    doctor(dungeon_miners_chain::HISTORY).fails(&["is of no release"]);
}

#[test]
fn a_game_whose_creation_wrote_storage_fails_though_its_code_matches() {
    let (mut chain, deployer) = (Chain::new(), account(0));
    let settings = Settings::dev(deployer);
    let honest = deploy(&mut chain, deployer, &settings).unwrap();
    let code = chain.code(honest.game);
    // Stores 1 in slot 99, then returns the code that follows these 16 bytes.
    let prelude = hex::decode(format!("600160635561{:04x}8060105f395ff300", code.len())).unwrap();
    let args = settings.constructor_args(honest.renderer, honest.beacon);
    let call = deployCall {
        bytecode: [&prelude, &code[..]].concat().into(),
        initData: [&stylus_constructorCall::SELECTOR[..], &args].concat().into(),
        initValue: U256::ZERO,
        salt: B256::ZERO,
    };
    let receipt = chain.send(Tx::call(deployer, STYLUS_DEPLOYER, call.abi_encode()));
    let rigged = deployCall::abi_decode_returns(&receipt.output).unwrap();
    let unlogged = chain.send(Tx::create(deployer, call.bytecode)).created.unwrap();
    assert!(chain.send(Tx::call(deployer, unlogged, call.initData)).is_success());
    assert_eq!((chain.code(rigged), chain.storage(rigged, U256::from(99))), (code, U256::ONE));

    let server = Server::start(chain, Config { port: 0, ..Config::default() }).unwrap();
    let doctor = |game: Address| {
        run(&mut command_at(&server.url(), &["doctor", "--game", &game.to_string()]))
    };
    doctor(honest.game).says(&["was created with empty storage", "All is well."]);
    for game in [rigged, unlogged] {
        let ran = doctor(game);
        ran.fails(&["the game program was not created as cargo-stylus does it"]);
        assert!(!ran.stdout.contains("no known release"), "{}", ran.stdout);
    }
}

#[test]
fn an_endpoint_that_has_dropped_old_transactions_gets_no_all_clear_and_exit_code_1() {
    let devnet = Devnet::easy(&[]);
    let proxy = Proxy::start(&devnet, |request, _| match request["method"].as_str() {
        Some("eth_getTransactionByHash") => Reply::result(request, Value::Null),
        _ => Reply::Forward,
    });
    let ran = run(&mut command_at(&proxy.url, &["doctor"]));
    ran.fails(&["no longer has transaction", "could not be checked"]);
    assert!(ran.stdout.contains("this endpoint will not show"), "{}", ran.stdout);
    assert!(!ran.stdout.contains("All is well"), "{}", ran.stdout);
}

#[test]
fn it_asks_each_relay_and_fails_if_none_serves() {
    let devnet = Devnet::easy(&[]);
    let (missing, good) =
        (web_server(404, String::new()), devnet.ready["beacon_url"].as_str().unwrap());
    let ran = devnet.run(&["doctor", "--json", "--relay", &missing]);
    assert_eq!(ran.fails(&["HTTP 404", "no drand relay serves"]).json_lines()[0]["healthy"], false);

    let ran = devnet.run(&["doctor", "--relay", &missing, "--relay", good]);
    assert!(!ran.says(&["serves the newest rounds"]).stdout.contains("All is well"));
    assert!(ran.stderr.contains(&format!("{missing} gives no recent round: HTTP 404")), "{ran:?}");
}

#[test]
fn off_a_dev_chain_it_warns_of_a_game_that_can_be_steered_and_of_a_lost_income() {
    for kind in ["instant", "sealed"] {
        let (_server, game) = saved::serve("0.2.0", kind);
        let ran = Proxy::as_arbitrum(&game).run(&["doctor", "--game", &game.game.to_string()]);
        assert!(!ran.says(&[]).stdout.contains("All is well"), "{ran:?}");
        for warning in [&format!("{kind} game"), "has a key that is public"] {
            assert!(ran.stderr.contains(warning), "{ran:?}");
        }
    }
}

#[test]
fn a_program_that_is_about_to_expire_is_a_fault() {
    let devnet = Devnet::easy(&[]);
    devnet.pass_days(364);
    let ran = devnet.run(&["doctor", "--json"]);
    assert_eq!(
        ran.fails(&["program expires in 2", " hours", "--keepalive"]).json_lines()[0]["healthy"],
        false
    );
}

#[test]
fn follows_a_neglected_season_to_the_shutdown() {
    let devnet = Devnet::easy(&["--lull", "2h"]);
    let doctor = || devnet.run(&["doctor"]);
    doctor().says(&["1 has no Miner yet. The lull is 2 hours", "All is well."]);
    devnet.mint_arriving(account(1));
    doctor().says(&[
        "1 can be closed in 2.0 hours",
        "0.08 ETH covers the 0.08 ETH",
        "All is well.",
    ]);

    devnet.pass_days(10);
    let season = devnet.run(&["doctor", "--json"]).json()["seasons"].take();
    assert_eq!(
        json!([season["open"], season["lull"], season["can_close"]]),
        json!([1, 7200, true])
    );
    let time = UNIX_EPOCH + Duration::from_secs(parsed(&season["shut_down_at"]));
    let day = &humantime::format_rfc3339(time).to_string()[..10];
    let ran = doctor();
    ran.says(&["lull ended 9 days ago", "has waited 9 days", day]);
    assert!(!ran.stdout.contains("All is well"), "{}", ran.stdout);

    devnet.pass_days(51);
    doctor().fails(&["over 60 days", day]);
    devnet.pass_days(30);
    devnet.send(account(2), shutDownCall, 0);
    let ran = devnet.run(&["doctor", "--json"]);
    let report = &ran.fails(&["shut down for good"]).json_lines()[0];
    assert_eq!(
        json!([report["seasons"]["shut_down"], report["funds"]["covered"]]),
        json!([true, true])
    );
}

#[test]
fn a_balance_one_wei_short_of_the_books_is_a_fault() {
    for devnet in [Devnet::easy(&["--premint", "2"]), Devnet::instant(&["--premint", "2"])] {
        let pot = U256::from(PRICE / 4 * 3 * 2);
        devnet.rpc("anvil_setBalance", json!([devnet.game, pot]));
        devnet.run(&["doctor"]).says(&["0.12 ETH covers the 0.12 ETH"]);
        devnet.rpc("anvil_setBalance", json!([devnet.game, pot - U256::ONE]));
        devnet.run(&["doctor"]).fails(&["holds 0.000000000000000001 ETH less"]);
    }
}
