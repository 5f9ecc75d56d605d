//! The expeditions contract: timed tasks for Miners whose run is over.
//!
//! A task or a lottery draw is *begun* in one transaction and *collected* in a later one. Nothing
//! about the Miner can change in between, and its outcome comes from a drand round that the
//! first one commits to, so it is the same for any owner at any time.
//! The contract takes no ETH and has no owner.
//!
//! | Module | Job |
//! |---|---|
//! | [`api`] | The entry points |
//! | `actions` | Tasks, draws and upgrades |
//! | `erc1155` | Balances, transfers, minting and burning |
//! | `record` | The storage word of one Miner |
//!
//! This is a library so that tests can link it. `contracts/expeditions` is the deployable program.
#![cfg_attr(not(any(test, feature = "export-abi")), no_std)]
#![allow(missing_docs, reason = "the SDK's macros add public items without any")]

extern crate alloc;

mod actions;
pub mod api;
mod erc1155;
mod record;

use alloc::{vec, vec::Vec};

use alloy_primitives::{Address, U256};
use dungeon_miners_base::Expansion;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageB256, StorageBool, StorageMap, StorageU32, StorageU256};

pub use dungeon_miners_base::Revert;

/// The contract's storage.
#[storage]
#[entrypoint]
pub struct Expeditions {
    base: Expansion,
    /// How many lottery draws have begun.
    draws: StorageU32,
    /// A [`record::Record`] for each Miner that has acted here.
    records: StorageMap<U256, StorageB256>,
    /// By holder, then by id.
    balances: StorageMap<Address, StorageMap<U256, StorageU256>>,
    operators: StorageMap<Address, StorageMap<Address, StorageBool>>,
    /// By account: at 0 how many relics it has received, and from 1 on their ids. A `StorageVec`
    /// would make every call dearer by its code.
    received: StorageMap<Address, StorageMap<U256, StorageU256>>,
}
