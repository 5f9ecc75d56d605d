//! The questions that the site asks.

mod decode;
mod expeditions;
mod input;
mod odds;
mod pictures;
mod story;
mod tables;
mod training;

use std::num::{NonZeroU32, NonZeroU64};

use dungeon_miners_engine::mining::Window;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Class, Curve, Hash, Item};
use dungeon_miners_expansions::hero::Dungeon;
use serde::Deserialize;
use serde_json::{Value, json};
use sha3::{Digest, Keccak256};

use input::{Id, ItemId, Pieces, Rarities, Run, Token, Wei, Word};
use pictures::Subject;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    Tables {},
    Standings { run: Run, places: Vec<usize> },
    Story { run: Run },
    Chance { run: Run },
    Odds { curve: Id<Curve> },
    Survival { curve: Id<Curve>, class_id: Id<Class>, runs: NonZeroU32 },
    Picture { subject: Subject },
    Prices { price: Wei },
    Prize { price: Wei, id: u64, last_claimed: u64 },
    Probe { text: String, prev: Word, difficulty: String },
    Decode { token: Token },
    Outfit { rarities: Rarities },
    Item { id: ItemId },
    Hero { pieces: Pieces },
    Appraise { pieces: Pieces, dungeon: Id<Dungeon>, state: String },
}

/// Answers a JSON request, `{"<name>": {<arguments>}}`, with `{"Ok": …}` or `{"Err": "<why>"}`.
pub fn answer(request: &[u8]) -> String {
    let request = serde_json::from_slice(request).map_err(|error| error.to_string());
    serde_json::to_string(&request.and_then(respond)).expect("a JSON value can be written")
}

fn respond(request: Request) -> Result<Value, String> {
    Ok(match request {
        Request::Tables {} => tables::tables(),
        Request::Standings { run, places } => {
            let standing = |place| run.log_at(place).map(|log| story::standing(&log));
            places.into_iter().map(standing).collect::<Result<_, _>>()?
        }
        Request::Story { run } => story::story(&run.log()?),
        Request::Chance { run } => odds::chance(run.log()?.miner(), run.curve.0),
        Request::Odds { curve } => odds::by_class_and_item(curve.0),
        Request::Survival { curve, class_id, runs } => odds::survival(curve.0, class_id.0, runs),
        Request::Picture { subject } => subject.svg()?.into(),
        Request::Prices { price } => prices(price.0),
        Request::Prize { price, id, last_claimed } => {
            let (first, second) = prize::split(prize::prize(price.0, id, last_claimed));
            json!({ "first": first.to_string(), "second": second.to_string() })
        }
        Request::Probe { text, prev, difficulty } => {
            let difficulty = difficulty.parse().map_err(|error| format!("difficulty: {error}"))?;
            probe(&text, &prev.0, difficulty)
        }
        Request::Decode { token } => decode::traits(&token),
        Request::Outfit { rarities } => expeditions::prospects(rarities.0),
        Request::Item { id } => expeditions::item(id.0),
        Request::Hero { pieces } => training::hero(pieces.0),
        Request::Appraise { pieces, dungeon, state } => {
            let state = state.parse().map_err(|error| format!("state: {error}"))?;
            training::appraisal(pieces.0, &dungeon.0.hoard(&keccak, state))
        }
    })
}

fn prices(price: Price) -> Value {
    json!({
        "mint": Item::ALL.map(|item| price.with_item(item).to_string()),
        "share": price.shares(1).to_string(),
    })
}

fn probe(text: &str, prev: &Hash, difficulty: NonZeroU64) -> Value {
    let (hash, window) = (keccak(text.as_bytes()), Window::new(prev, difficulty));
    let [digits, low, high] = [hash, window.low, window.high].map(|word| Word(word).to_string());
    json!({ "hash": digits, "low": low, "high": high, "inside": window.contains(&hash) })
}

fn keccak(bytes: &[u8]) -> Hash {
    Keccak256::digest(bytes).into()
}
