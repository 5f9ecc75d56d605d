//! What the Dungeon Miners contracts share: an error type, a hasher, calls, and the import of Miners.
//!
//! It knows nothing of the expansions' rules or art, so a change to those leaves the game's bytes alone.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

pub mod calls;
pub mod encoding;
mod erc165;
mod expansion;
mod reply;
mod revert;

pub use self::erc165::supports_interface;
pub use self::expansion::Expansion;
pub use self::reply::Reply;
pub use self::revert::{Result, Revert};

/// The rules' hasher. On the chain it is the host's, at about 12 gas a hash.
pub fn keccak(bytes: &[u8]) -> dungeon_miners_engine::Hash {
    stylus_sdk::crypto::keccak(bytes).0
}
