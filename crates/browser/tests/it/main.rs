//! The answers that the site relies on, checked natively.

mod expansions;
mod film;
mod seasons;

use dungeon_miners_browser::{answer, search};
use dungeon_miners_engine::{Hash, mining};
use serde_json::{Value, json};
use sha3::{Digest, Keccak256};

fn ask(request: Value) -> Result<Value, String> {
    serde_json::from_str(&answer(request.to_string().as_bytes())).unwrap()
}

fn keccak(bytes: &[u8]) -> Hash {
    Keccak256::digest(bytes).into()
}

fn token(hash: Hash) -> Value {
    json!({ "hash": format!("0x{}", hex::encode(hash)), "classId": 1, "gender": 0, "item": 0 })
}

#[test]
fn a_found_nonce_is_one_that_the_game_accepts() {
    let (sender, prev) = ([7; 20], keccak(b"prev"));
    let window = mining::Window::new(&prev, 1000.try_into().unwrap());
    let job = |end: u64| {
        let counters = [9, 0, end].map(u64::to_be_bytes);
        [&sender[..], &prev, &window.low, &window.high, counters.as_flattened()].concat()
    };
    let nonce = search(&job(100_000)).unwrap();
    assert!(window.contains(&mining::work(&keccak, &sender, &prev, &nonce)));
    assert_eq!(search(&job(0)), None);
}

#[test]
fn an_arriving_token_opens_no_chamber() {
    let tokens = [keccak(b"1"), keccak(b"2"), [0; 32]].map(token);
    let run = json!({ "curve": 0, "tokens": tokens });
    let standings = ask(json!({ "standings": { "run": run, "places": [0, 1, 2] } })).unwrap();
    let brief = |index: usize| json!([standings[index]["status"], standings[index]["chamber"]]);
    assert_eq!(brief(0), json!(["Exploring", 1]));
    assert_eq!(brief(1), json!(["Exploring", 0]));
    assert_eq!(brief(2), json!(["Arriving", 0]));
}

#[test]
fn the_decoder_names_the_fifteen_bytes_that_matter() {
    let mut hash = [1; 32];
    (hash[0], hash[16], hash[21]) = (50, 128, 250);
    let traits = ask(json!({ "decodeHash": { "token": token(hash) } })).unwrap();
    let used: Vec<_> = (0..32).filter(|&index| !traits[index].is_null()).collect();
    assert_eq!(used, [0, 1, 2, 3, 16, 17, 18, 19, 20, 21, 23, 24, 25, 26, 27]);
    assert_eq!(traits[0], json!({ "name": "HP roll", "value": "+2" }));
    assert_eq!(traits[16], json!({ "name": "Headgear", "value": "Bandana (Uncommon)" }));
    assert_eq!(traits[21]["name"], "Skin Tone");
}

#[test]
fn each_class_spawns_with_some_item_in_every_slot() {
    let tables = ask(json!({ "tables": {} })).unwrap();
    for (class, slot) in (0..4).flat_map(|class| (0..5).map(move |slot| (class, slot))) {
        let wearable = tables["gear"].as_array().unwrap().iter().filter(|gear| {
            gear["slot"] == slot && (gear["classId"].is_null() || gear["classId"] == class)
        });
        assert_eq!(wearable.map(|gear| gear["spawnChance"].as_f64().unwrap()).sum::<f64>(), 1.0);
    }
}

#[test]
fn what_a_lying_endpoint_reports_is_an_error_and_no_panic() {
    let mut stranger = token([1; 32]);
    stranger["classId"] = 4.into();
    let refusals = [
        (json!({ "decodeHash": { "token": stranger } }), "an id from 0 to 3"),
        (json!({ "prices": { "price": "1" } }), "a whole number of gwei"),
        (json!({ "startingOdds": { "curve": 2 } }), "an id from 0 to 1"),
        (json!({ "story": { "run": { "curve": 0, "tokens": [] } } }), "needs a token"),
        (json!({ "picture": { "subject": { "of": "gear", "id": 97 } } }), "no such gear"),
        (json!({ "item": { "id": 5 } }), "no such item"),
        (json!({ "expeditionOdds": { "rarities": [0, 0, 0, 3] } }), "no such rarity"),
        (json!({ "hero": { "pieces": vec![32; 8] } }), "no such piece"),
    ];
    for (request, cause) in refusals {
        let error = ask(request).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_deployments_numbers_reach_javascript_exactly_or_not_at_all() {
    let read = |chain_id: u64| {
        let file = json!({ "chain_id": chain_id, "game": "11".repeat(20), "block": u64::MAX });
        ask(json!({ "deployment": { "text": file.to_string() } }))
    };
    let largest = read((1 << 53) - 1).unwrap();
    assert_eq!(largest["chainId"], 9_007_199_254_740_991_u64);
    assert_eq!(largest["block"], "18446744073709551615");
    assert!(read(1 << 53).unwrap_err().contains("chain 9007199254740992 is too large"));
}
