//! Miners to draw: real runs from a seed.

use dungeon_miners_engine::{
    Choices, Class, Curve, Encounter, Gender, Hash, Item, LAST_CHAMBER, Log, Miner,
};
use sha3::{Digest, Keccak256};

fn keccak(bytes: &[u8]) -> Hash {
    Keccak256::digest(bytes).into()
}

/// Endless finished runs, with random choices. The same seed gives the same runs.
pub fn runs(seed: u64) -> impl Iterator<Item = Log> {
    (0u64..).map(move |index| {
        let hash = keccak([seed.to_be_bytes(), index.to_be_bytes()].as_flattened());
        let mut later = std::iter::successors(Some(keccak(&hash)), |hash| Some(keccak(hash)));
        let [class, gender, item, ..] = later.next().unwrap_or_default().map(usize::from);
        let choices = Choices {
            class: Class::ALL[class % Class::ALL.len()],
            gender: Gender::ALL[gender % Gender::ALL.len()],
            item: Item::ALL[item % Item::ALL.len()],
        };
        Log::replay(keccak, hash, choices, Curve::Standard, later.take(LAST_CHAMBER.into()))
    })
}

/// A run as it stood after `chambers` chambers, if it went on beyond them.
pub fn under_way(log: &Log, chambers: usize) -> Option<(Miner, Vec<Encounter>)> {
    let miner = log.states().nth(chambers).filter(|_| chambers < log.chambers.len())?;
    Some((*miner, log.chambers[..chambers].iter().map(|chamber| chamber.encounter).collect()))
}
