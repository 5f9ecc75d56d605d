//! When a token gets its hash from a drand round, and the draws that build on such hashes.

use core::num::NonZeroU64;

use crate::{Hash, Keccak, word};

/// A mint's round is at least this long after its block, which allows for a slow sequencer's clock.
pub const LEAD_SECONDS: u64 = 15;

/// The most tokens and finales that one call seals.
pub const MAX_SEALED_TOKENS: u32 = 256;

/// The most rounds that one call carries.
pub const MAX_CARRIED_ROUNDS: usize = 64;

/// What a sender's work builds on at its `turn`. `genesis` is [`hashes::genesis`](crate::hashes::genesis).
pub fn challenge(keccak: &impl Keccak, genesis: &Hash, turn: u64) -> Hash {
    keccak.hash([*genesis, word::from_u128(turn.into())].as_flattened())
}

/// The token from 1 to `newest` that takes the second prize of Miner `id`.
/// [`draw_id`](crate::season::draw_id) says which `hash` draws it.
pub fn second_winner(keccak: &impl Keccak, id: u64, hash: &Hash, newest: u64) -> u64 {
    let draw = keccak.hash([word::from_u128(id.into()), *hash].as_flattened());
    word::div_rem(draw, NonZeroU64::new(newest).unwrap_or(NonZeroU64::MIN)).1 + 1
}
