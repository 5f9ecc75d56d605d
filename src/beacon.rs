//! The beacon game: the same tokens, dungeon and pot, with a mint and a claim that nobody can steer
//! or race.
//!
//! - Each sender has a challenge of its own, so no mint voids another's work.
//! - A mint commits to a drand round that is still to come, and joins a queue of arriving tokens.
//!   Anyone gives the oldest their hashes, with that round's signature.
//! - Prizes are paid in order of escape, by anyone, to each Miner's owner.
//!
//! It is a contract of its own around [`DungeonMiners`], so that the other kinds of game pay for
//! none of its code.
//!
//! | Module | Job |
//! |---|---|
//! | `api` | Its own entry points, and those that it passes on |
//! | `mining` | Turns, and the mint |
//! | `rounds` | Which round a token commits to |
//! | `sealing` | From rounds to hashes |
//! | `prizes` | Prizes in order |

mod api;
mod mining;
mod prizes;
mod rounds;
mod sealing;

use alloc::{vec, vec::Vec};

use alloy_primitives::Address;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageAddress, StorageB256, StorageMap, StorageU64};

pub use self::api::*;
use crate::DungeonMiners;
use crate::keys::Id;

/// The contract's storage.
#[storage]
#[cfg_attr(feature = "beacon-entrypoint", entrypoint)]
pub struct BeaconGame {
    game: DungeonMiners,
    beacon: StorageAddress,
    /// A [`rounds::Clock`].
    clock: StorageB256,
    /// How many times each account has minted.
    turns: StorageMap<Address, StorageU64>,
    /// The round of each group of tokens that came through the delayed inbox.
    late_rounds: StorageMap<Id, StorageU64>,
}
