//! The Solidity interfaces of the Dungeon Miners contracts, as Rust types.
//!
//! The contracts take their structs, events and errors from here, clients take their calls from
//! here, and the files in `abi/` are generated from here.
//!
//! This crate declares the expansions' interfaces, and re-exports those of the game and its
//! renderers from `dungeon-miners-game-abi`.
#![cfg_attr(not(feature = "export-abi"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod expansions;

#[doc(inline)]
pub use dungeon_miners_game_abi::*;
pub use expansions::*;

/// The gas that a client adds to a claim's estimate, since a mint in between changes its cost.
pub const CLAIM_GAS_MARGIN: u64 = 60_000;

/// The gas that a client adds to the estimate of a seal, or of any call of an expansion. An action
/// in between can leave a hash to store that the estimate did not have to.
pub const SEAL_GAS_MARGIN: u64 = 60_000;
