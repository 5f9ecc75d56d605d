//! What `deploy` tries and says before a setting becomes permanent, and a launch during a pause.

use std::fs;

use alloy_primitives::{Address, Bytes, U256, address, keccak256};
use dungeon_miners_chain::{ARB_WASM, ArbWasm};
use dungeon_miners_test_support::endpoint::Proxy;
use dungeon_miners_test_support::served::{account, parsed};
use serde_json::{Value, json};

use crate::command::{Devnet, data_folder};
use crate::launch::in_folder;

/// An address like any wallet's.
pub const TREASURY: Address = address!("0x17c5185167401ed00cf5f5b2fc97d9bbfdb7d025");

/// A devnet, and the start of a `deploy` that reuses its art, so that there is less to compress.
fn with_art() -> (Devnet, Vec<String>) {
    let path = data_folder().join("devnet.json");
    let devnet = Devnet::easy(&["--deployment", path.to_str().unwrap()]);
    let file: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let art =
        ["portraits", "renderer"].map(|name| format!("--{name}={}", parsed::<String>(&file[name])));
    (devnet, [["deploy", "--no-expansions"].map(String::from), art].concat())
}

#[test]
fn a_treasury_that_would_lose_the_income_is_refused_on_every_route_and_warned_of_on_a_dev_chain() {
    let (devnet, usual) = with_art();
    let public = Proxy::as_arbitrum(&devnet);
    let deploy = |url: &str, treasury: Address, route: &[&str]| {
        let treasury = format!("--treasury={treasury}");
        let usual = Vec::from_iter(usual.iter().map(String::as_str));
        in_folder(url, &[&usual, route, &[treasury.as_str()]].concat())
    };
    let contract = |seed: &str, code: &str| {
        let address = Address::from_word(keccak256(seed));
        devnet.rpc("anvil_setCode", json!([address, code]));
        address
    };
    for (treasury, flaw) in [
        (contract("reverts", "0x5f5ffd"), "refuses ETH"),
        (contract("halts", "0xfe"), "refuses ETH"),
        (devnet.expeditions, "refuses ETH"),
        (address!("0x000000000000000000000000000000000000dEaD"), "is a burn address"),
        (account(1), "has a key that is public"),
        (address!("0x8626f6940E2eb28930eFb4CeF49B2d1F2C9C1199"), "has a key that is public"),
    ] {
        for route in
            [&["--yes"][..], &["--dry-run"], &["--unsigned", "steps"], &["--checkout", "."]]
        {
            deploy(&public.url, treasury, route).fails(&[flaw, "can never be changed"]);
        }
    }
    assert!(!data_folder().join("steps").exists());

    let warnings = |url, treasury| {
        deploy(url, treasury, &["--dry-run", "--json"]).json()["warnings"].to_string()
    };
    assert!(warnings(&devnet.url, devnet.expeditions).contains("refuses ETH"));
    // Like wrapped ETH, it takes a payment and answers `totalSupply`.
    assert!(warnings(&public.url, contract("token", "0x60205ff3")).contains("a token's contract"));
    assert_eq!(warnings(&public.url, contract("wallet", "0x00")), "[]");
}

#[test]
fn the_summary_says_what_the_settings_mean_and_questions_the_absurd() {
    let (devnet, usual) = with_art();
    let public = Proxy::as_arbitrum(&devnet);
    let deploy = |more: &str| {
        let more = format!("--treasury {TREASURY} {more}");
        let args = usual.iter().map(String::as_str).chain(more.split(' '));
        in_folder(&public.url, &Vec::from_iter(args))
    };
    let key = keccak256("an operator");
    let operator = dungeon_miners_client::PrivateKeySigner::from_bytes(&key).unwrap().address();
    devnet.rpc("anvil_setBalance", json!([operator, U256::from(u64::MAX)]));

    deploy(&format!("--private-key {key} --price 1gwei")).fails(&[
        "a mint here, and 4.2 s in a laptop's browser",
        "0.00000000025 ETH a mint to the treasury",
        "has never been used on this chain",
        "would cost more than its price of 0.000000001 ETH. Is --price meant?",
        "Give --yes",
    ]);
    // This route does not ask otherwise.
    let absurd = "--price 80ether --difficulty 84000000000000";
    deploy(&format!("--private-key {key} --checkout . {absurd}")).fails(&[
        "typically 1674 ETH to an escapee, after 31 mints",
        "20 ETH a mint to the treasury, and 60 ETH to the pot",
        "a browser would mine for 48 days",
        "few players would pay 80 ETH",
        "Give --yes",
    ]);
}

#[test]
fn off_a_dev_chain_no_loopback_url_is_written_and_the_site_is_said_to_need_one() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let public = Proxy::as_arbitrum(&devnet);
    let deploy = |more: &[&str]| {
        let treasury = TREASURY.to_string();
        let usual = ["deploy", "--no-expansions", "--treasury", &treasury, "--unsigned=steps"];
        in_folder(&public.url, &[&usual, more, &["--json"]].concat())
    };
    for url in ["localhost:8547", "http://0.0.0.0:8547", "ws://[::1]"] {
        deploy(&["--public-rpc-url", url]).fails(&["each visitor to their own computer"]);
    }
    deploy(&["--public-rpc-url", "https://"]).fails(&["bad --public-rpc-url"]);

    for file in parsed::<Vec<String>>(&deploy(&[]).json()["files"]) {
        let batch: Value =
            serde_json::from_slice(&fs::read(data_folder().join(file)).unwrap()).unwrap();
        assert_eq!(parsed::<Bytes>(&batch["meta"]["checksum"]).len(), 32);
        let mut step = batch["transactions"][0].clone();
        (step["from"], step["value"]) = (json!(account(2)), json!(parsed::<U256>(&step["value"])));
        devnet.rpc("eth_sendTransaction", json!([step]));
    }
    let ran = deploy(&[]);
    assert_eq!((ran.json().get("rpc"), &ran.json()["chain_id"]), (None, &json!(42_161)));
    let last_words = ran.stderr.split("Wrote deployment.json").nth(1).unwrap();
    assert!(last_words.contains("The site still needs an endpoint"), "{}", ran.stderr);
}

#[test]
fn during_a_pause_it_uploads_the_code_and_deploys_once_that_is_active() {
    let devnet = Devnet::start(&["--no-deploy"]);
    let set_activation_gas = |gas: u64| devnet.rpc("devnet_setActivationGas", json!([gas]));
    let deploy = |more: &[&str]| {
        in_folder(&devnet.url, &[&["deploy", "--no-expansions", "--json"], more].concat())
    };
    // The chain's owner lifts the pause for just this.
    let activate = |code: &Value| {
        let program: Address = parsed(&code["address"]);
        let uploaded: Bytes = parsed(&devnet.rpc("eth_getCode", json!([program, "latest"])));
        assert_eq!(json!(keccak256(uploaded)), code["code_hash"]);
        set_activation_gas(0);
        devnet.send_to(
            ARB_WASM,
            account(5),
            ArbWasm::activateProgramCall { program },
            10_u128.pow(16),
        );
        set_activation_gas(u64::MAX);
    };
    set_activation_gas(u64::MAX);
    deploy(&[]).fails(&["activations are paused", "can be uploaded", "Give --yes"]);
    assert_eq!(devnet.nonce(account(0)), 0);

    let ran = deploy(&["--yes"]);
    let inactive: Vec<Value> = parsed(&ran.json_lines()[0]["to_activate"]);
    let hashes = Vec::from_iter(inactive.iter().map(|code| code["code_hash"].as_str().unwrap()));
    ran.fails(&hashes).fails(&["there is no game yet", "run this command again"]);
    assert_eq!((inactive.len(), data_folder().join("deployment.json").exists()), (4, false));

    inactive[1..].iter().for_each(activate);
    let sent = devnet.nonce(account(0));
    let again = deploy(&["--yes"]);
    assert_eq!(again.fails(&[]).json_lines()[0]["to_activate"], json!([inactive[0]]));
    assert_eq!(devnet.nonce(account(0)), sent);

    activate(&inactive[0]);
    deploy(&["--yes"]).says(&["game"]);
    assert_eq!(devnet.nonce(account(0)), sent + 4);
    in_folder(&devnet.url, &["doctor"]).says(&["All is well.", "paused activations"]);
}
