//! What the Dungeon Miners contracts share: an error type, and L2 block hashes.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

#[expect(clippy::match_overlapping_arm, reason = "each age takes the first source that has it")]
pub mod blocks;
mod revert;

pub use revert::{Result, Revert};
