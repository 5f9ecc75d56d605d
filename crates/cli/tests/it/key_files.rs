//! Keys, phrases and deployment files, as people save and type them.

use std::fs;

use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_test_support::served::account;
use serde_json::json;

use crate::command::{Devnet, data_folder};
use crate::launch::in_folder;

const PHRASE: &str = "test test test test test test test test test test test junk";

/// As `>` writes it in Windows PowerShell.
fn save_as_utf16(name: &str, text: &str) {
    let text = format!("\u{feff}{text}\r\n");
    let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    fs::write(data_folder().join(name), bytes).unwrap();
}

#[test]
fn utf_16_files_are_read_and_empty_ones_are_called_empty() {
    let devnet = Devnet::instant(&[]);
    let file = json!({ "chain_id": 412_346, "game": devnet.game, "rpc": devnet.url });
    save_as_utf16("deployment.json", &file.to_string());
    let list = |flag| in_folder("", &["list", flag, "secret"]);

    let numbered = PHRASE.split(' ').zip(1..).map(|(word, place)| format!("{place}. {word}\r\n"));
    for (flag, text) in [
        ("--private-key-path", DEV_ACCOUNTS[1].key.to_string()),
        ("--mnemonic", PHRASE.to_owned()),
        ("--mnemonic", PHRASE.replace(' ', ",")),
        ("--mnemonic", numbered.collect()),
    ] {
        save_as_utf16("secret", &text);
        list(flag).says(&[&account(1).to_string()]);
    }
    for flag in ["--private-key-path", "--mnemonic", "--keystore"] {
        save_as_utf16("secret", "");
        list(flag).fails(&["it is empty"]);
        fs::write(data_folder().join("secret"), "").unwrap();
        list(flag).fails(&["it is empty"]);
    }
}

/// Both addresses are what `cast wallet address` gives, for the accent apart and joined.
#[test]
fn a_passphrase_on_which_wallets_disagree_needs_a_choice() {
    const STANDARD: &str = "0x58c961550A6716E5Fb412ad23b918745F55B5cE5";
    const CAST: &str = "0x048c59F718f95dC11722b246230a2fA29D817a17";
    let devnet = Devnet::instant(&[]);
    let list = |passphrase, more: &[&str]| {
        let flags = ["list", "--mnemonic", PHRASE, "--mnemonic-passphrase", passphrase];
        in_folder(&devnet.url, &[&flags, more].concat())
    };
    for more in [&[][..], &["--from", &account(1).to_string()]] {
        let ran = list("café", more);
        assert!(!ran.fails(&["wallets disagree", STANDARD, CAST]).stderr.contains("caf"));
    }
    for chosen in [STANDARD, CAST] {
        list("café", &["--from", chosen]).says(&[chosen]);
    }
    list("cafe\u{301}", &[]).says(&[STANDARD]);
}
