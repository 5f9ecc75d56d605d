use serde_json::{Value, json};

use super::{ask, keccak, token};

const SHARE: u128 = 60_000_000_000_000_000;

fn bytes(seed: &[u8]) -> Value {
    token(keccak(seed))["hash"].clone()
}

#[test]
fn a_finale_ends_its_seasons_runs_and_a_later_token_moves_none() {
    let tokens = [b"1", b"2", b"3", b"4"].map(|seed| token(keccak(seed)));
    let standings = |seed: Value| {
        let closes = json!([{ "lastId": 8, "seed": seed }]);
        let run = json!({ "curve": 0, "firstId": 7, "tokens": tokens, "closes": closes });
        ask(json!({ "standings": { "run": run, "places": [0, 1, 2] } })).unwrap()
    };
    let (waiting, played) = (standings(Value::Null), standings(json!(u64::MAX.to_string())));
    assert_eq!([0, 1, 2].map(|place| waiting[place]["chamber"].clone()), [1, 0, 1]);
    assert!([0, 1].iter().all(|&place| played[place]["status"] != "Exploring"));
    assert_eq!(played[2], waiting[2]);
}

#[test]
fn an_unsealed_finale_shares_out_the_shares_and_the_gift() {
    let (tokens, closes) = ([[0; 32]; 2].map(token), json!([{ "lastId": 2, "seed": null }]));
    let game = json!({
        "price": "80000000000000000", "genesis": bytes(b"0"),
        "recent": { "curve": 0, "firstId": 1, "tokens": tokens, "closes": closes },
        "supply": 2, "sealedSupply": 0, "finales": 0, "cutOff": 0, "arrivingExtras": 0,
        "gifts": "7", "sealedGifts": "0", "queuedGifts": ["0", "0", "7"],
        "isShutDown": false, "pot": (2 * SHARE + 7).to_string(), "wins": [], "held": [],
    });
    let outlook = |known: usize| {
        ask(json!({ "outlook": { "game": game, "randomness": vec![bytes(b"x"); known] } }))
    };
    let wei = |prize: &Value| -> u128 {
        let part = |name: &str| prize[name].as_str().unwrap().parse::<u128>().unwrap();
        part("first") + part("second")
    };
    let before = outlook(2).unwrap();
    assert_eq!(before["stakes"]["wins"], json!([]));
    let up_to = 2 * SHARE + 7 - 2 * SHARE / 10;
    assert_eq!(before["stakes"]["prospects"][0], json!({ "id": 1, "upTo": up_to.to_string() }));

    let after = outlook(3).unwrap();
    let wins = after["stakes"]["wins"].as_array().unwrap();
    assert_eq!(after["places"], json!(vec![2; wins.len()]));
    assert_eq!(wins.iter().map(wei).sum::<u128>(), 2 * SHARE + 7);
    assert_eq!(
        [&after["stakes"]["unclaimed"], &after["stakes"]["toWin"]],
        [&game["pot"], &json!("0")]
    );
    assert!(outlook(4).unwrap_err().contains("more than the game"));
}
