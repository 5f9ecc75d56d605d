//! The parser, over the files in `fixtures`. `web/tests/deployment.spec.ts` runs the site over them.
//!
//! `good.json` gives the values that each file in `good/` means, all as strings, which JavaScript
//! can't round. `bad.json` gives the cause for each file in `bad/`.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use alloy_primitives::Address;
use dungeon_miners_chain::deployment::Deployment;
use dungeon_miners_chain::text::MAX_BYTES;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

#[derive(Deserialize)]
struct Good {
    values: BTreeMap<String, String>,
    #[serde(default)]
    warnings: Vec<String>,
}

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

fn read(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

/// Each file in `folder`, with its bytes and what is expected of it.
fn cases<T: DeserializeOwned>(folder: &str) -> impl Iterator<Item = (String, Vec<u8>, T)> {
    let cases: BTreeMap<String, T> =
        serde_json::from_slice(&read(&format!("{folder}.json"))).unwrap();
    assert_eq!(cases.len(), fs::read_dir(path(folder)).unwrap().count(), "a file has no case");
    cases.into_iter().map(move |(name, case)| {
        let bytes = read(&format!("{folder}/{name}"));
        (name, bytes, case)
    })
}

fn values(file: &Deployment) -> BTreeMap<String, String> {
    let text = |address: Option<Address>| address.map(|address| address.to_checksum(None));
    let values = [
        ("chain_id", Some(file.chain_id.to_string())),
        ("game", text(Some(file.game))),
        ("renderer", text(file.renderer)),
        ("portraits", text(file.portraits)),
        ("expeditions", text(file.expeditions)),
        ("training", text(file.training)),
        ("block", Some(file.block.to_string())),
        ("rpc", file.rpc.clone()),
        ("chain_name", file.chain_name.clone()),
        ("currency", file.currency.clone()),
        ("explorer", file.explorer.clone()),
    ];
    values.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))).collect()
}

#[test]
fn a_good_file_gives_the_values_that_it_means() {
    for (name, bytes, good) in cases::<Good>("good") {
        let file = Deployment::parse(&bytes).unwrap_or_else(|why| panic!("{name}: {why}"));
        assert_eq!(values(&file), good.values, "{name}");
        assert_eq!(file.warnings().len(), good.warnings.len(), "{name}");
        for (warning, cause) in file.warnings().iter().zip(&good.warnings) {
            assert!(warning.to_string().contains(cause), "{name}: {warning}");
        }
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    for (name, bytes, cause) in cases::<String>("bad") {
        let why = Deployment::parse(&bytes).expect_err(&name).to_string();
        assert!(why.contains(&cause), "{name}: {why}");
    }
}

#[test]
fn a_rewritten_file_means_the_same() {
    for (name, bytes, good) in cases::<Good>("good") {
        let text = Deployment::parse(&bytes).unwrap().to_json();
        assert_eq!(values(&Deployment::parse(text.as_bytes()).unwrap()), good.values, "{name}");
    }
}

#[test]
fn a_file_is_written_as_the_deployment_script_wrote_it() {
    let bytes = read("good/complete.json");
    assert_eq!(Deployment::parse(&bytes).unwrap().to_json().as_bytes(), bytes);
}

#[test]
fn rewriting_keeps_unknown_keys_to_the_digit() {
    let mut file = Deployment::parse(&read("good/unknown-keys.json")).unwrap();
    file.training = Some(Address::repeat_byte(0x11));
    let text = file.to_json();
    for entry in [
        r#""note": "Café night""#,
        r#""price_wei": 123456789012345678901234567890"#,
        r#""owner": { "tags": ["a", null], "share": 0.10 }"#,
        r#""huge": 1e999"#,
    ] {
        assert!(text.contains(entry), "{entry} is not in {text}");
    }
    assert_eq!(Deployment::parse(text.as_bytes()), Ok(file));
}

#[test]
fn a_new_file_is_the_least_that_can_be_read() {
    let least = Deployment::parse(&read("good/chain-and-game-only.json")).unwrap();
    assert_eq!(Deployment::new(42_161, least.game), least);
}

#[test]
fn the_size_limit_holds_for_bytes_alone() {
    let mut bytes = read("good/complete.json");
    bytes.resize(MAX_BYTES, b' ');
    let file = Deployment::parse(&bytes).unwrap();
    bytes.push(b' ');
    assert_eq!(Deployment::parse(&bytes).unwrap_err().to_string(), "it is over the limit of 1 MiB");
    assert_eq!(Deployment::parse_text(str::from_utf8(&bytes).unwrap()), Ok(file));
}

#[test]
fn a_users_own_key_that_a_later_release_took_is_kept_until_it_is_set() {
    let mut file = Deployment::parse(&read("good/own-keys-with-later-names.json")).unwrap();
    file.currency = Some("GEM".to_owned());
    let written: Value = serde_json::from_str(&file.to_json()).unwrap();
    assert_eq!((&written["release"], &written["transactions"][0]), (&7.into(), &"mine".into()));
    assert_eq!(
        (&written["currency"], file.to_json().matches("currency").count()),
        (&"GEM".into(), 1)
    );
}

#[test]
fn no_error_or_warning_quotes_an_endpoint() {
    let complete: Value = serde_json::from_slice(&read("good/complete.json")).unwrap();
    let url = "wss://rpc.example/v1/hunter2";
    let more = ["beacon", "fallback_rpcs", "relays", "chain_name", "currency", "explorer"];
    for key in complete.as_object().unwrap().keys().map(String::as_str).chain(more) {
        for value in [json!(url), json!([url, 7]), json!({ url: url })] {
            let mut file = complete.clone();
            file[key] = value;
            let parsed = Deployment::parse_text(&file.to_string());
            let told = parsed.map_or_else(|why| vec![why], |file| file.warnings().to_vec());
            assert!(file[key].is_string() || told.len() == 1, "{file}");
            for why in told.iter().map(ToString::to_string) {
                assert!(why.contains(&format!("bad `{key}`")) && !why.contains("hunter2"), "{why}");
            }
        }
    }
    assert!(
        !Deployment::parse_text(&json!(url).to_string()).unwrap_err().to_string().contains(url)
    );
}
