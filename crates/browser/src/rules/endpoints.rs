//! The decisions about endpoints and relays whose values need a conversion.

use std::error::Error;
use std::num::NonZeroU32;

use dungeon_miners_decisions::endpoint::request_size::RequestSize;
use dungeon_miners_decisions::endpoint::retrial;
use dungeon_miners_decisions::{fairness, relays};
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::Entropy;
use serde::{Deserialize, Serialize};
use serde_json::Value;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Any JSON.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "unknown"))]
pub struct Json(pub Value);

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Fairness {
    refuses_payment: bool,
    warning: Option<&'static str>,
}

pub fn fairness(chain_id: u64, entropy: u8, beacon_key: Option<String>) -> Outcome<Fairness> {
    let entropy = Entropy::from_id(entropy).ok_or("the game is of an unknown kind")?;
    let key = beacon_key.as_deref().map(bytes).transpose()?;
    let found = fairness::Fairness::of(chain_id, entropy, key.as_deref());
    Ok(Fairness { refuses_payment: found.refuses_payment(), warning: found.warning() })
}

pub fn retrial(call: Json, block: Json, code: &str) -> Outcome<Vec<Json>> {
    let params = retrial::params(serde_json::from_value(call.0)?, block.0, &bytes(code)?.into());
    Ok(params.into_iter().map(Json).collect())
}

pub fn retrial_data(output: &str) -> Outcome<Option<String>> {
    Ok(retrial::revert_data(&bytes(output)?).map(|data| data.to_string()))
}

pub fn resized(mut size: RequestSize, count: u64, has_failed: bool) -> RequestSize {
    if has_failed {
        size.shrink_below(count);
    } else {
        size.succeed(count);
    }
    size
}

pub fn usual_relays(key: &str, origin: &str) -> Outcome<Vec<String>> {
    Ok(relays::usual_relays(&bytes(key)?, origin))
}

pub fn relay_answer(body: &str, asked: Option<u64>) -> Result<(u64, String), String> {
    let (round, signature) = relays::read_answer(body.as_bytes(), asked)?;
    Ok((round, signature.to_string()))
}

pub fn newest_expected(genesis: u64, period: NonZeroU32, time: u64) -> u64 {
    relays::newest_expected(Schedule { genesis, period }, time)
}

fn bytes(text: &str) -> Result<Vec<u8>, hex::FromHexError> {
    hex::decode(text.trim_start_matches("0x"))
}
