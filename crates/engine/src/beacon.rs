//! When a token gets its hash from a drand round, and the draws that build on such hashes.

use core::num::NonZeroU64;

use crate::{Hash, Keccak, LAST_CHAMBER, word};

/// A mint's round is at least this long after its block, which allows for a slow sequencer's clock.
pub const LEAD_SECONDS: u64 = 15;

/// Mints stop while the oldest arriving token's round is older than this.
pub const STALL_SECONDS: u64 = 600;

/// The most tokens that one call seals.
pub const MAX_SEALED_TOKENS: u32 = 256;

/// The most rounds that one mint carries.
pub const MAX_CARRIED_ROUNDS: usize = 8;

/// What a sender's work builds on at its `turn`. `genesis` is [`hashes::genesis`](crate::hashes::genesis).
pub fn challenge(keccak: &impl Keccak, genesis: &Hash, turn: u64) -> Hash {
    keccak.hash([*genesis, word::from_u128(turn.into())].as_flattened())
}

/// The token that takes the second prize of Miner `id`, whose last chamber came from `last_hash`.
pub fn second_winner(keccak: &impl Keccak, id: u64, last_hash: &Hash) -> u64 {
    let draw = keccak.hash([word::from_u128(id.into()), *last_hash].as_flattened());
    let tokens = const { NonZeroU64::new(LAST_CHAMBER as u64).unwrap() }.saturating_add(id);
    word::div_rem(draw, tokens).1 + 1
}
