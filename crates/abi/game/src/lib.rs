//! The Solidity interfaces of the Dungeon Miners game and its renderers, as Rust types.
//!
//! They are apart from the expansions' so that a change to those leaves these programs' bytes
//! alone. Clients use `dungeon-miners-abi`, which has both.
#![cfg_attr(not(feature = "export-abi"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod beacon;
mod convert;
#[cfg(feature = "export-abi")]
mod export;
mod interfaces;
#[cfg(feature = "stylus")]
mod reply;

use alloy_primitives::{Address, address};
pub use beacon::*;
pub use convert::InvalidMiner;
#[cfg(feature = "export-abi")]
pub use export::export_abi;
pub use interfaces::*;
#[cfg(feature = "stylus")]
pub use reply::EncodedString;

/// The coinbase of a sequencer's block. A delayed message's is its aliased sender.
pub const SEQUENCER: Address = address!("0xA4b000000000000000000073657175656e636572");

/// The most tokens that one `getTokens` call returns.
pub const MAX_TOKENS_PAGE: u16 = 1_000;

/// The most Miners that one `getMiners` call returns.
pub const MAX_MINERS_PAGE: u16 = 100;
