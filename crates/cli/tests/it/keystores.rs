//! Keystores as other programs write them. The two here hold a throwaway key.

use std::time::{Duration, Instant};

use dungeon_miners_test_support::process::Ran;
use serde_json::{Value, json};

use crate::command::{Devnet, Host, data_folder};

const ETHERS: &str = include_str!("../data/keystore-ethers.json");
const CBC: &str = include_str!("../data/keystore-cbc.json");
const OWNER: &str = "0x17c5185167401ed00cf5f5b2fc97d9bbfdb7d025";

fn unlock(devnet: &Devnet, contents: impl AsRef<[u8]>, password: &str) -> Ran {
    let file = data_folder().join("keystore");
    std::fs::write(&file, contents).unwrap();
    devnet.run(&["list", "--json", "--keystore", file.to_str().unwrap(), "--password", password])
}

#[test]
fn unlocks_as_ethers_and_an_editor_write_it() {
    let devnet = Devnet::easy(&[]);
    let geth = ETHERS.replace("Crypto", "crypto");
    for text in [ETHERS, &geth, &format!("\u{feff}{}\r\n", geth.replace('\n', "\r\n"))] {
        let owner = unlock(&devnet, text, "pw").json()["owner"].take();
        assert_eq!(owner.as_str().unwrap().to_lowercase(), OWNER);
    }
    let utf16 = format!("\u{feff}{ETHERS}");
    unlock(&devnet, Vec::from_iter(utf16.encode_utf16().flat_map(u16::to_be_bytes)), "pw")
        .says(&[]);
    // ethers takes full-width letters for plain ones.
    unlock(&devnet, ETHERS, "ｐｗ").says(&[]);
}

#[test]
fn one_that_cannot_give_its_own_account_is_refused_quickly_with_the_cause() {
    let devnet = Devnet::easy(&[]);
    let with = |pointer: &str, value: Value| {
        let mut keystore: Value = serde_json::from_str(ETHERS).unwrap();
        *keystore.pointer_mut(pointer).unwrap() = value;
        keystore.to_string()
    };
    let rounds = json!({ "c": 1_u64 << 40, "dklen": 32, "prf": "hmac-sha256", "salt": "00" });
    let start = Instant::now();
    for (text, cause) in [
        (CBC.to_owned(), "its cipher is \"aes-128-cbc\""),
        (with("/Crypto/kdfparams/dklen", json!(16)), "its `dklen` is 16"),
        (with("/Crypto/kdfparams/n", json!(1 << 30)), "too costly"),
        (with("/Crypto/kdfparams/n", json!(1000)), "are not valid"),
        (with("/Crypto/kdfparams/r", json!(0)), "are not valid"),
        (with("/Crypto/kdfparams", rounds).replace("scrypt", "pbkdf2"), "the limit is 10,000,000"),
        (with("/Crypto/kdf", json!("argon2")), "only scrypt and pbkdf2"),
        (with("/Crypto/cipherparams/iv", json!("00".repeat(16))), "but holds the key of"),
        (with("/Crypto/cipherparams/iv", json!("00")), "not an encrypted JSON keystore"),
        (" ".repeat(2 << 20), "over the limit"),
    ] {
        unlock(&devnet, text, "pw").fails(&[cause]);
    }
    assert!(start.elapsed() < Duration::from_secs(60));
}

/// The test vector of Web3 Secret Storage. RFC 7914 forbids its n for r = 1, by mistake.
#[test]
fn unlocks_the_scrypt_settings_that_older_tools_wrote() {
    let salt = "ab0c7876052600dd703518d6fc3fe8984592145b591fc8fb5c6d43190334ba19";
    let keystore = json!({ "version": 3, "crypto": {
        "cipher": "aes-128-ctr",
        "cipherparams": { "iv": "83dbcc02d8ccb40e466191a123791e0e" },
        "ciphertext": "d172bf743a674da9cdad04534d56926ef8358534d458fffccd4e6ad2fbde479c",
        "kdf": "scrypt",
        "kdfparams": { "dklen": 32, "n": 262_144, "r": 1, "p": 8, "salt": salt },
        "mac": "2103ac29920d71da29f15d75b4a16dbe95cfd7ff8faea1056c33131d846e3097",
    } });
    let report = unlock(&Devnet::instant(&[]), keystore.to_string(), "testpassword").json();
    assert_eq!(report["owner"], "0x008aeeda4d805471df9b2a5b0f38a0c3bcba786b");
}
