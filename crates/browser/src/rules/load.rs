//! Which rounds one call carries, and the gas for a call.

use dungeon_miners_abi::{self as abi, Awaited};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Load {
    rounds: Vec<u64>,
    /// How many tokens and finales have those rounds.
    entries: u64,
    gas_margin: u64,
}

/// Each entry of `queue` is a round, and a token's id or for a finale 0.
pub fn load(queue: &[(u64, u64)], last_round: u64) -> Load {
    let entry = |&(round, id)| Awaited { round, tokenId: id, gift: Default::default() };
    let load = abi::Load::of(&queue.iter().map(entry).collect::<Vec<_>>(), last_round);
    let (entries, gas_margin) = (load.tokens + load.finales, load.gas_margin());
    Load { rounds: load.rounds, entries, gas_margin }
}
