//! What the command leaves to `cast`, and what it must read as `cast` does.

use std::fs;

use dungeon_miners_abi::IDungeonMiners::lastClaimedCall;
use dungeon_miners_test_support::served::account;
use serde_json::{Value, json};

use super::tool;
use crate::command::{Devnet, Host, data_folder, root};

/// Runs the line that a command prints for a Ledger, with the devnet in the device's place.
fn send_by_cast(devnet: &Devnet, from: usize, args: &[&str]) {
    let (sender, nonce) = (account(from).to_string(), devnet.nonce(account(from)));
    let report = devnet.run(&[args, &["--ledger", "--from", &sender, "--json"]].concat()).json();
    assert_eq!(devnet.nonce(account(from)), nonce, "{args:?} sent something");
    let line = report["cast"].as_str().unwrap().replace("--ledger", "--unlocked");
    let line = format!("ETH_RPC_URL={} {line} --json", devnet.url);
    assert_eq!(tool(&root(), "sh", &["-c", &line]).json()["status"], "0x1", "{line}");
}

#[test]
fn every_command_that_sends_prints_a_line_that_cast_can_send() {
    let devnet = Devnet::easy(&["--premint", "500"]);
    let (id, owner) = devnet.escapee();
    devnet.grant([10_000, 10_000, 10_000, 10_000, 1]);
    send_by_cast(&devnet, 1, &["mint", "--class", "mage", "--priority-gas-price", "7"]);
    devnet.rpc("evm_increaseTime", json!([20]));
    send_by_cast(&devnet, 1, &["seal", "--legacy"]);
    send_by_cast(&devnet, 1, &["transfer", "501", &account(2).to_string()]);
    send_by_cast(&devnet, owner, &["claim"]);
    send_by_cast(&devnet, 3, &["withdraw", "--treasury"]);
    send_by_cast(&devnet, 0, &["expedition", "1", "--start", "basic"]);
    // The first step is the approval.
    (0..2).for_each(|_| send_by_cast(&devnet, 0, &["train", "11", "Warren", "--yes"]));
    devnet.pass_days(40);
    send_by_cast(&devnet, 4, &["doctor", "--keepalive"]);

    assert_eq!((devnet.miner(501).classId, devnet.owner(501)), (1, account(2)));
    assert_eq!(devnet.view(lastClaimedCall).to::<u64>(), id);
    assert!(devnet.expedition(1).round > 0 && devnet.hero(11).round > 0);
}

#[test]
fn a_mnemonic_or_a_key_file_gives_the_account_that_cast_gives() {
    let devnet = Devnet::easy(&[]);
    let phrase = format!("{}junk", "test ".repeat(11));
    let [words, key] = ["words", "key"].map(|name| data_folder().join(name));
    fs::write(&words, format!("{phrase}\n")).unwrap();
    fs::write(&key, format!("0x{}\n", "11".repeat(32))).unwrap();
    let (words, key) = (words.to_str().unwrap(), key.to_str().unwrap());
    let owner =
        |flags: &[&str]| devnet.run(&[&["list", "--json"], flags].concat()).json()["owner"].take();
    let casts = |flags: &[&str]| {
        let ran = tool(&root(), "cast", &[&["wallet", "address"], flags].concat());
        Value::from(ran.says(&[]).stdout.trim().to_lowercase())
    };
    for flags in [
        &["--mnemonic", &phrase][..],
        &["--mnemonic", words, "--mnemonic-index", "3"],
        &["--mnemonic", words, "--mnemonic-passphrase", "a b"],
        &["--mnemonic", words, "--mnemonic-derivation-path", "m/44'/60'/1'/0/7"],
    ] {
        assert_eq!(owner(flags), casts(flags), "{flags:?}");
    }
    assert_eq!(owner(&["--private-key-path", key]), casts(&["--private-key", &"11".repeat(32)]));
    assert_eq!(
        owner(&["--mnemonic", &format!(" {} ", phrase.to_uppercase())]),
        casts(&["--mnemonic", words])
    );

    for (bad, cause) in
        [(phrase.replace("junk", "jnuk"), "misspelt"), (phrase[5..].into(), "11 words")]
    {
        let ran = devnet.run(&["list", "--mnemonic", &bad]);
        assert!(!ran.fails(&[cause]).stderr.contains("test test"));
    }
}
