//! What every Dungeon Miners contract builds on: an error type, L2 block hashes and a hasher.
//!
//! It knows nothing of the expansions, so that a change to one leaves the game's bytes alone.
//! `dungeon-miners-kit` re-exports all of it, and adds what they need.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

#[expect(clippy::match_overlapping_arm, reason = "each age takes the first source that has it")]
pub mod blocks;
mod revert;

pub use revert::{Result, Revert};

/// The rules' hasher. On the chain it is the host's, at about 12 gas a hash.
pub fn keccak(bytes: &[u8]) -> dungeon_miners_engine::Hash {
    stylus_sdk::crypto::keccak(bytes).0
}
