//! The Dungeon Miners game contract.
//!
//! A player mines a proof of work to mint a Miner, which gets its hash from a drand round that is
//! still to come. Each later hash moves every living Miner one chamber on, and one that escapes wins
//! the pot. After a lull anyone closes the season, and its last Miners share what is left in a finale.
//! No run is stored: the contract keeps an 8-byte seed for each token, and replays a run
//! with [`dungeon_miners_engine`] when someone asks.
//!
//! Nobody has power over it: it has no pause switch and no upgrade path. The entry points are all in
//! [`api`], and each hands over to the module that does the job:
//!
//! | Module | Job |
//! |---|---|
//! | `settings` | What the constructor fixes for good |
//! | `mining` | The proof-of-work mint |
//! | `rounds`, `sealing` | Which round a token or a finale waits for, and how that becomes its hashes |
//! | `seasons` | Closes, gifts and the shutdown |
//! | `seeds` | Where the hashes are stored |
//! | `runs`, `metadata` | Replays, and the views built on them |
//! | `books` | The storage of [the ledger](dungeon_miners_engine::ledger), which says whose each wei is |
//! | `claims`, `payments` | Claims, and every way in which ETH leaves |
//! | `lists` | The views of the queue, the seasons and the prizes |
//! | `instant` | The three points at which the 2022 rules differ |
//! | `erc721` | Ownership and transfers |
//! | `calls` | Views of other contracts |
//! | `packed`, `keys` | The layout of the storage words that hold several fields, and where they are |
//!
//! This is a library so that tests can link it. `contracts/game` is the deployable program.
#![cfg_attr(not(any(test, feature = "export-abi")), no_std)]
#![allow(missing_docs, reason = "the SDK's macros add public items without any")]

extern crate alloc;

pub mod api;
mod books;
mod calls;
mod claims;
mod erc721;
mod instant;
mod keys;
mod lists;
mod metadata;
mod mining;
mod packed;
mod payments;
mod rounds;
mod runs;
mod sealing;
mod seasons;
mod seeds;
mod settings;

use alloc::{vec, vec::Vec};

use alloy_primitives::Address;
use dungeon_miners_base::keccak;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{
    StorageAddress, StorageB256, StorageBool, StorageMap, StorageU64, StorageU256,
};

pub use dungeon_miners_base::Revert;

use self::keys::Id;

/// The contract's storage.
#[storage]
#[entrypoint]
pub struct DungeonMiners {
    /// A [`packed::State`].
    state: StorageB256,
    /// A [`packed::Terms`].
    terms: StorageB256,
    /// A [`packed::Clock`].
    clock: StorageB256,
    treasury: StorageAddress,
    beacon: StorageAddress,
    renderer: StorageAddress,
    /// The renderer's own, which makes the metadata of Miners whose runs are over.
    portraits: StorageAddress,
    /// A [`packed::Record`] for each token id.
    records: StorageMap<Id, StorageB256>,
    /// Four seeds to a word, so that a replay reads a quarter as many.
    seeds: StorageMap<Id, StorageB256>,
    accounts: StorageMap<Address, Account>,
    /// The round of each group of mints and closes that came through the delayed inbox.
    late_rounds: StorageMap<Id, StorageU64>,
    /// A [`packed::Season`] for each that has been closed.
    seasons: StorageMap<Id, StorageB256>,
    /// The ledger's `Funds`, in two words.
    prize_funds: StorageB256,
    gift_funds: StorageB256,
    /// By the place in the queue of the token or the finale that they go with.
    gifts: StorageMap<Id, StorageU256>,
    /// The ledger's `Purse` for each token id.
    purses: StorageMap<Id, StorageB256>,
    /// The ledger's `Win`s, from 1.
    wins: StorageMap<Id, StorageB256>,
    /// A [`packed::LastClaim`].
    last_claim: StorageB256,
    approvals: StorageMap<Id, StorageAddress>,
    operators: StorageMap<Address, StorageMap<Address, StorageBool>>,
    /// Prize money that its recipient refused.
    owed: StorageMap<Address, StorageU256>,
    total_owed: StorageU256,
}

/// One word, as a mint changes both.
#[storage]
struct Account {
    /// How many tokens it holds.
    balance: StorageU64,
    /// How many times it has minted.
    turns: StorageU64,
}
