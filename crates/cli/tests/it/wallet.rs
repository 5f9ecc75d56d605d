use std::fs;

use alloy_primitives::hex;
use dungeon_miners_devnet::DEV_ACCOUNTS;
use dungeon_miners_test_support::endpoint::Proxy;
use dungeon_miners_test_support::process::run;
use dungeon_miners_test_support::served::account;

use crate::command::{Devnet, Host, command_at};

/// Dev account 4, as `cast wallet import` 1.7.1 wrote it.
const KEYSTORE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/keystore.json");
const PASSWORD: &str = "open sesame";

#[test]
fn signs_with_each_of_casts_ways_to_name_a_key() {
    let (devnet, home) = (Devnet::easy(&[]), tempfile::tempdir().unwrap());
    let keystores = home.path().join(".foundry/keystores");
    fs::create_dir_all(&keystores).unwrap();
    fs::copy(KEYSTORE, keystores.join("player")).unwrap();
    fs::write(home.path().join("password"), format!("{PASSWORD}\r\n")).unwrap();
    let (key, from) = (DEV_ACCOUNTS[4].key.to_string(), account(4).to_string().to_lowercase());

    let hurried = devnet.hurried();
    type Settings<'a> = &'a [(&'a str, &'a str)];
    let ways: [(&[&str], Settings); 7] = [
        (&["--private-key", &key], &[("ETH_KEYSTORE", "overridden")]),
        (&["--private-key", &key[2..]], &[]),
        (&["--keystore", KEYSTORE, "--password", PASSWORD], &[]),
        (&["--account", "player", "--password-file", "password"], &[]),
        (&[], &[("ETH_KEYSTORE", KEYSTORE), ("ETH_PASSWORD", "password")]),
        (&[], &[("ETH_KEYSTORE_ACCOUNT", "player"), ("ETH_PASSWORD", "password")]),
        (&["--from", &from], &[]),
    ];
    for (id, (flags, settings)) in (1..).zip(ways) {
        let mut mint = command_at(&hurried.url, &["mint", "--json"]);
        mint.args(flags).envs(settings.iter().copied()).env("HOME", home.path());
        assert_eq!(run(mint.current_dir(&home)).json()["id"], id);
        assert_eq!(devnet.owner(id), account(4));
    }
}

#[test]
fn a_key_that_cannot_be_used_says_why() {
    let devnet = Devnet::easy(&[]);
    let (zero, other) = ("0".repeat(64), account(5).to_string());
    for (flags, cause) in [
        (&["--keystore", KEYSTORE, "--password", "guess"][..], "wrong password"),
        (&["--keystore", KEYSTORE], "give --password-file"),
        (&["--keystore", "nowhere.json"], "no such file"),
        (&["--keystore", "."], "it is a folder"),
        (&["--private-key", "0x1234"], "expected 64 hex digits, found 4"),
        (&["--private-key", &zero], "outside the range"),
        (&["--dev-account", "1", "--from", &other], "but --from or ETH_FROM says"),
        (&["--from", &devnet.game.to_string()], "it needs a key"),
    ] {
        devnet.run(&[&["mint"], flags].concat()).fails(&[cause]);
    }
    assert_eq!(devnet.supply(), 0);
}

#[test]
fn no_key_or_password_is_ever_printed() {
    let (devnet, key) = (Devnet::easy(&[]), hex::encode(DEV_ACCOUNTS[4].key));
    let (prefixed, cut, joined) = (format!("0x{key}"), &key[..63], format!("--private-key={key}"));
    let bare_key = tempfile::NamedTempFile::new().unwrap();
    fs::write(&bare_key, format!("\"{key}\"")).unwrap();
    for args in [
        &["mint", "--private-key", &prefixed][..],
        &["mine", "--private-key", &prefixed],
        &["mine", "--keystore", KEYSTORE, "--password", PASSWORD],
        &["mint", "--private-key", cut],
        &["mint", "--private-key", &key, "--private-key", &key],
        &["mint", "--private-key", &key, "--keystore", KEYSTORE],
        &["mint", "--privatekey", &key],
        &["mint", &prefixed],
        &["stats", &joined],
        &["mint", "--from", &prefixed],
        &["mint", "--keystore", &key],
        &["mint", "--keystore", bare_key.path().to_str().unwrap(), "--password", PASSWORD],
        &["mint", "--keystore", KEYSTORE],
        &["mint", "--help"],
        &[&key],
    ] {
        let ran = run(command_at(&devnet.url, args).env("ETH_PASSWORD", PASSWORD));
        let printed = ran.stdout + &ran.stderr;
        assert!(!printed.is_empty());
        assert!(!printed.contains(&key[8..24]) && !printed.contains(PASSWORD), "{printed}");
    }
}

#[test]
fn dev_accounts_are_never_used_on_another_chain() {
    let devnet = Devnet::easy(&[]);
    let arbitrum = Proxy::as_arbitrum(&devnet);
    let game = devnet.game.to_string();
    arbitrum.run(&["mint"]).fails(&["which game on chain 42161 (arbitrum)?"]);
    arbitrum.run(&["mint", "--game", &game]).fails(&["it needs a key"]);
    arbitrum.run(&["mint", "--game", &game, "--dev-account", "0"]).fails(&["keys are public"]);
    arbitrum.run(&["list", "--game", &game]).fails(&["Give an address"]);
}
