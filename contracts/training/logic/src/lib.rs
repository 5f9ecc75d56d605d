//! The hero training contract: better equipment for Miners whose run is over.
//!
//! A training is *begun* in one transaction, which burns its cost and fixes the dungeon's state, and
//! *collected* in a later one. Its outcome comes from a drand round that the first one commits to, so
//! it is the same for any owner at any time. The contract takes no ETH and has no owner. Its one call
//! that can write, the burn, comes after all its own writes, and runs no hook.
//!
//! This is a library so that tests can link it. `contracts/training` is the deployable program.
#![cfg_attr(not(any(test, feature = "export-abi")), no_std)]
#![allow(missing_docs, reason = "the SDK's macros add public items without any")]

extern crate alloc;

mod actions;
pub mod api;
mod record;

use alloc::{vec, vec::Vec};

use alloy_primitives::U256;
use dungeon_miners_base::Expansion;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageAddress, StorageB256, StorageMap, StorageU64};

pub use dungeon_miners_base::Revert;

/// The contract's storage.
#[storage]
#[entrypoint]
pub struct Training {
    base: Expansion,
    expeditions: StorageAddress,
    /// How many trainings have begun in each dungeon.
    states: StorageMap<u8, StorageU64>,
    /// A [`record::Record`] for each Miner that has enlisted.
    records: StorageMap<U256, StorageB256>,
}
