//! What the Dungeon Miners contracts share: an error type, L2 block hashes, and the base of an
//! expansion.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

#[expect(clippy::match_overlapping_arm, reason = "each age takes the first source that has it")]
pub mod blocks;
pub mod calls;
mod expansion;
mod revert;

pub use expansion::Expansion;
pub use revert::{Result, Revert};

/// The rules' hasher. On the chain it is the host's, at about 12 gas a hash.
pub fn keccak(bytes: &[u8]) -> dungeon_miners_engine::Hash {
    stylus_sdk::crypto::keccak(bytes).0
}
