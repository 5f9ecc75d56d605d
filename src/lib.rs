//! The Dungeon Miners game contract.
//!
//! A player mines a proof of work to mint a Miner. Each later mint moves every living Miner one
//! chamber on, and one that escapes claims the pot. No run is stored: the contract keeps an 8-byte
//! seed for each token, and replays a run with [`dungeon_miners_engine`] when someone asks.
//!
//! Nobody has power over it: it has no pause switch and no upgrade path. The entry points are all in [`api`],
//! and each hands over to the module that does the job:
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | What the constructor fixes for good |
//! | `mining` | The proof-of-work mint |
//! | `seeds` | Token hashes, and sealing |
//! | `runs`, `metadata` | Replays, and the views built on them |
//! | `pot`, `payments` | Prizes, and every way in which ETH leaves |
//! | `erc721` | Ownership and transfers |
//! | `packed`, `keys` | The layout of the storage words that hold several fields, and where they are |
//! | [`beacon`] | A second contract, which keeps all that and replaces the mint and the claim |
//!
//! This is a library so that tests can link it. `contracts/game` and `contracts/beacon-game` are the
//! deployable programs.
#![cfg_attr(not(any(test, feature = "export-abi")), no_std)]
#![allow(missing_docs, reason = "the SDK's macros add public items without any")]

extern crate alloc;

pub mod api;
pub mod beacon;
mod erc721;
mod keys;
mod metadata;
mod mining;
mod packed;
mod payments;
mod pot;
mod runs;
mod seeds;
mod settings;

use alloc::{vec, vec::Vec};

use alloy_primitives::Address;
use dungeon_miners_base::keccak;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageAddress, StorageB256, StorageBool, StorageMap, StorageU256};

pub use dungeon_miners_base::Revert;

use self::keys::Id;

/// The contract's storage.
#[storage]
#[cfg_attr(not(feature = "beacon-entrypoint"), entrypoint)]
pub struct DungeonMiners {
    /// A [`packed::State`].
    state: StorageB256,
    /// A [`packed::Terms`].
    terms: StorageB256,
    treasury: StorageAddress,
    renderer: StorageAddress,
    /// A [`packed::Record`] for each token id.
    records: StorageMap<Id, StorageB256>,
    /// Four seeds to a word, so that a replay reads a quarter as many.
    seeds: StorageMap<Id, StorageB256>,
    balances: StorageMap<Address, StorageU256>,
    approvals: StorageMap<Id, StorageAddress>,
    operators: StorageMap<Address, StorageMap<Address, StorageBool>>,
    /// Prize money that its recipient refused.
    owed: StorageMap<Address, StorageU256>,
    total_owed: StorageU256,
    /// What the renderer named to make the metadata of Miners whose runs are over, or zero.
    shortcut: StorageAddress,
}
