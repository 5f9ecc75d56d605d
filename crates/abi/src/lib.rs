//! The Solidity interfaces of the Dungeon Miners contracts, as Rust types.
//!
//! The contracts take their structs, events and errors from here, clients take their calls from
//! here, and the files in `abi/` are generated from here.
#![cfg_attr(not(feature = "export-abi"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod convert;
mod expansions;
#[cfg(feature = "export-abi")]
mod export;
mod interfaces;
#[cfg(feature = "stylus")]
mod reply;

pub use convert::InvalidMiner;
pub use expansions::*;
#[cfg(feature = "export-abi")]
pub use export::export_abi;
pub use interfaces::*;
#[cfg(feature = "stylus")]
pub use reply::EncodedString;

/// The most tokens that one `getTokens` call returns.
pub const MAX_TOKENS_PAGE: u16 = 1_000;

/// The most Miners that one `getMiners` call returns.
pub const MAX_MINERS_PAGE: u16 = 100;

/// The gas that a client adds to a claim's estimate, since a mint in between changes its cost.
pub const CLAIM_GAS_MARGIN: u64 = 60_000;

/// The gas that a client adds to the estimate of a seal, or of any call of an expansion. An action
/// in between can leave a hash to store that the estimate did not have to.
pub const SEAL_GAS_MARGIN: u64 = 60_000;
