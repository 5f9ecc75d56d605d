//! What an expansion of Dungeon Miners builds on: importing Miners, and calling other contracts.
//!
//! The error type, the L2 block hashes and the hasher are those of `dungeon-miners-base`, which the
//! game uses too.
#![no_std]
#![deny(unsafe_code)]

extern crate alloc;

pub mod calls;
pub mod encoding;
mod expansion;

#[doc(inline)]
pub use dungeon_miners_base::{Result, Revert, blocks, keccak};
pub use expansion::Expansion;
