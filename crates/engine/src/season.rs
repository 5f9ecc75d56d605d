//! Seasons, and the finale that ends every run of one.

use core::ops::RangeInclusive;

use crate::hashes::{self, Seed};
use crate::{Hash, Keccak, LAST_CHAMBER};

/// The seconds without a mint after which a season can be closed: from a minute to 30 days.
pub const LULLS: RangeInclusive<u32> = 60..=30 * 24 * 60 * 60;

/// Three days.
pub const DEFAULT_LULL: u32 = 3 * 24 * 60 * 60;

/// How a season was closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Close {
    /// Its newest token.
    pub last_id: u64,
    /// Its finale's seed, once its round is sealed.
    pub seed: Option<Seed>,
}

impl Close {
    /// The finale's seed, from its round's randomness and the hash of the season's newest token.
    pub fn seed_from(keccak: &impl Keccak, randomness: &Hash, last_hash: &Hash) -> Seed {
        hashes::seed(keccak, randomness, last_hash)
    }

    /// The finale's hash number `step`, from 1 to 46, once it has been played.
    pub fn finale(&self, keccak: &impl Keccak, step: u64) -> Option<Hash> {
        Some(hashes::token_hash(keccak, &self.seed?, step))
    }
}

/// What a Miner meets where it needs the hash of token `id`: that hash, or past the `close` of the
/// Miner's own season, the finale's. `None` if it must still wait for it.
pub fn chamber_hash(
    keccak: &impl Keccak,
    close: Option<&Close>,
    id: u64,
    token_hash: impl FnOnce(u64) -> Option<Hash>,
) -> Option<Hash> {
    match close {
        Some(close) if id > close.last_id => close.finale(keccak, id - close.last_id),
        _ => token_hash(id),
    }
}

/// The id to give [`chamber_hash`] for the hash that draws the second prize of Miner `id`, which won
/// the pot up to token `newest`. That is its last chamber's, or for a finalist the finale's last.
pub fn draw_id(id: u64, newest: u64) -> u64 {
    let last_chamber = id + u64::from(LAST_CHAMBER);
    if last_chamber <= newest { last_chamber } else { newest + u64::from(LAST_CHAMBER) }
}
