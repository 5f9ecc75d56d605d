use std::collections::HashSet;
use std::net::TcpListener;

use alloy_primitives::Bytes;
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{self as abi, IDungeonMinersErrors};
use dungeon_miners_test_support::endpoint::{Proxy, Reply, calls};
use dungeon_miners_test_support::process::{Ran, run};
use dungeon_miners_test_support::served::account;
use serde_json::{Value, json};

use crate::command::{Devnet, Host, command, command_at};

fn stats_with_file(devnet: &Devnet, contents: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("deployment.json"), contents).unwrap();
    run(command_at(&devnet.url, &["stats"]).current_dir(&folder))
}

#[test]
fn an_endpoint_that_does_not_answer_is_named_without_its_api_key() {
    let dead = Proxy::alone(|_| Reply::HangUp);
    let with_keys = dead.url.replace("://", "://me:hunter2@") + "/v2/hunter2";
    for url in ["http:", "https:", "ws:", "wss:"].map(|scheme| with_keys.replace("http:", scheme)) {
        let ran = run(&mut command_at(&url, &["stats"]));
        ran.fails(&["no answer from", &dead.url[5..], "dungeon-miners devnet"]);
        assert!(!ran.stderr.contains("hunter2"));
    }
    assert!(!run(&mut command_at(&with_keys, &["stats", "--help"])).stdout.contains("hunter2"));

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap().to_string();
    run(&mut command(&["stats", "-r", &address, "--rpc-timeout", "0.1"])).fails(&["timed out"]);
    run(&mut command(&["stats", "-r", &format!("ipc://{address}")]))
        .fails(&["only http://, https"]);
}

#[test]
fn a_web_server_is_not_taken_for_a_node() {
    let site = Proxy::alone(|_| Reply::Http(200, "<html>"));
    site.run(&["stats"]).fails(&["does not answer as an Ethereum node", "Check --rpc-url"]);
}

#[test]
fn reads_survive_hiccups() {
    let (devnet, mut count) = (Devnet::easy(&["--premint", "5"]), 0);
    let flaky = Proxy::start(&devnet, move |_, _| {
        count += 1;
        match count % 4 {
            1 => Reply::HangUp,
            3 => Reply::Http(429, "slow down"),
            _ => Reply::Forward,
        }
    });
    assert_eq!(flaky.run(&["list", "--json"]).json(), devnet.run(&["list", "--json"]).json());
}

#[test]
fn a_websocket_endpoint_mints_and_reads_as_http_does() {
    let devnet = Devnet::easy(&["--premint", "50"]);
    let url = Proxy::start(&devnet.hurried(), |_, _| Reply::Forward).websocket_url();
    assert_eq!(run(&mut command_at(&url, &["mint", "--json"])).json()["id"], 51);
    let list = ["list", "--json"];
    assert_eq!(run(&mut command_at(&url, &list)).json(), devnet.run(&list).json());
}

#[test]
fn no_two_requests_on_a_websocket_share_an_id() {
    let (devnet, (tell, ids)) = (Devnet::easy(&["--premint", "50"]), std::sync::mpsc::channel());
    let recorder = Proxy::start(&devnet, move |request, _| {
        tell.send(request["id"].as_u64().unwrap()).ok();
        Reply::Forward
    });
    run(&mut command_at(&recorder.websocket_url(), &["list", "--json"])).json();
    let mut ids = Vec::from_iter(ids.try_iter());
    ids.sort_unstable();
    assert!(ids.len() > 10 && ids.is_sorted_by(|one, next| one < next), "{ids:?}");
}

#[test]
fn a_wrong_chain_or_address_is_told_apart() {
    let devnet = Devnet::easy(&[]);
    devnet.run(&["stats", "--chain", "412346"]).says(&["The pot holds 0 ETH"]);
    devnet.run(&["mint", "--chain", "arbitrum"]).fails(&["wrong chain", "412346", "42161"]);
    let elsewhere = json!({ "format": 1, "chain_id": 42161, "game": devnet.game }).to_string();
    stats_with_file(&devnet, elsewhere)
        .fails(&["wrong chain", "deployment.json is on chain 42161"]);

    devnet.run(&["stats", "--game", &account(1).to_string()]).fails(&["there is no contract at"]);
    let renderer = devnet.view(abi::rendererCall).to_string();
    devnet.run(&["mint", "--game", &renderer]).fails(&["does not answer as a Dungeon Miners game"]);
}

#[test]
fn a_deployment_file_is_read_as_people_save_it_or_refused_with_the_cause() {
    let devnet = Devnet::easy(&[]);
    let with = |key: &str, value: Value| {
        let mut file = json!({ "format": 1, "chain_id": 412_346, "game": devnet.game });
        file[key] = value;
        serde_json::to_string_pretty(&file).unwrap()
    };
    let windows = format!("\u{feff}{}\r\n", with("note", json!("mine")).replace('\n', "\r\n"));
    for good in [windows, with("chain_id", json!("0x64aba")), with("block", json!("9,999"))] {
        stats_with_file(&devnet, good).says(&[&devnet.game.to_string()]);
    }
    let flawed = stats_with_file(&devnet, with("renderer", json!("0x12")));
    assert!(flawed.says(&[]).stderr.contains("in the deployment file: bad `renderer`"));
    for (bad, cause) in [
        (with("format", json!(2)), "it has format 2, and this release reads format 1"),
        (with("game", Value::Null), "missing field `game`"),
        (with("game", json!("0x12")), "bad `game`: not an address"),
        (with("chain_id", json!(-1)), "bad `chain_id`"),
        ("{\n\"format\": 1,\n}".to_owned(), "at line 3"),
        (String::new(), "it is empty"),
        (" ".repeat(2 << 20), "over the limit"),
    ] {
        stats_with_file(&devnet, bad).fails(&["the deployment file deployment.json", cause]);
    }
}

/// Runs a command once for each of a contract's errors, which answers its call `C`.
pub fn assert_each_error_has_advice<C: SolCall>(
    devnet: &Devnet,
    args: &[&str],
    errors: &[[u8; 4]],
) {
    let mut seen = HashSet::new();
    for selector in HashSet::<&[u8; 4]>::from_iter(errors) {
        let data = Bytes::from([&selector[..], &[0; 128]].concat());
        let error = json!({ "code": 3, "message": "execution reverted", "data": data });
        let refuser = Proxy::start(devnet, move |request, _| match calls::<C>(request) {
            true => Reply::error(request, error.clone()),
            false => Reply::Forward,
        });
        let ran = refuser.run(args);
        let message = &ran.fails(&[]).stderr;
        assert!(message.contains(". ") && !message.contains("reverted"), "{message}");
        assert!(seen.insert(ran.stderr), "two errors read alike");
    }
}

#[test]
fn every_error_of_the_game_becomes_a_cause_and_advice() {
    let (devnet, errors) = (Devnet::easy(&[]), IDungeonMinersErrors::SELECTORS);
    let args = ["withdraw", "--game", &devnet.game.to_string()];
    assert_each_error_has_advice::<abi::withdrawCall>(&devnet, &args, errors);
}
