//! The Solidity interfaces of the Dungeon Miners contracts, as Rust types.
//!
//! The contracts take their structs, events and errors from here, clients take their calls from
//! here, and the files in `abi/` are generated from here.
#![cfg_attr(not(feature = "export-abi"), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod beacon;
mod convert;
mod expansions;
#[cfg(feature = "export-abi")]
mod export;
mod game;
mod load;
#[cfg(feature = "stylus")]
mod reply;

use alloy_primitives::{Address, address};

pub use self::convert::InvalidMiner;
#[cfg(feature = "export-abi")]
pub use self::export::export_abi;
#[cfg(feature = "stylus")]
pub use self::reply::EncodedString;
pub use self::{beacon::*, expansions::*, game::*, load::*};

/// The coinbase of a sequencer's block. A delayed message's is its aliased sender.
pub const SEQUENCER: Address = address!("0xA4b000000000000000000073657175656e636572");

/// The most that one page of tokens, rounds, seasons or wins holds.
pub const MAX_TOKENS_PAGE: u16 = 1_000;

/// The most Miners that one `getMiners` call returns.
pub const MAX_MINERS_PAGE: u16 = 100;

/// The gas that a client adds to a claim's estimate, since a transfer or a win in between can add a
/// payment to it.
pub const CLAIM_GAS_MARGIN: u64 = 60_000;

/// The gas that a client adds to the estimate of a mint, a seal or a call of an expansion. Each costs
/// more when it also gives earlier ones their round, which an estimate can't foresee.
pub const SEAL_GAS_MARGIN: u64 = 60_000;

/// More than verifying one round costs. A client adds it for each round that a call carries, since
/// an estimate prices nothing for one that is not yet the oldest.
pub const ROUND_GAS_MARGIN: u64 = 300_000;

/// Likewise, for each token that those rounds may seal.
pub const TOKEN_GAS_MARGIN: u64 = 12_000;

/// The `round` of an action that has none yet.
pub const NO_ROUND_YET: u64 = u64::MAX;

/// The task in a `collectAndStart` for a Miner that is only to be collected.
pub const NO_TASK: u8 = u8::MAX;

/// The most Miners that a client puts in one `collectAndStart`. The contract sets no limit.
pub const MAX_BATCH: u16 = 40;

/// The most ids that one `relicsReceived` call returns.
pub const MAX_RELICS_PAGE: u16 = 500;

/// The percentage that a client adds to every gas estimate, whose L1 part moves with L1's prices.
pub const GAS_HEADROOM_PERCENT: u64 = 20;

impl Expedition {
    /// The `action` of a Miner with nothing open.
    pub const IDLE: u8 = 0;
    /// The `action` of a Miner on a task.
    pub const TASK: u8 = 1;
    /// The `action` of a Miner in a lottery draw.
    pub const DRAW: u8 = 2;
}

impl Outcome {
    /// The `kind` of an action whose block hash was lost, which only earlier releases give.
    pub const NOTHING: u8 = 0;
    /// The `kind` that gives a resource.
    pub const RESOURCE: u8 = 1;
    /// The `kind` that gives a relic.
    pub const RELIC: u8 = 2;
    /// The `kind` that gives an upgrade.
    pub const UPGRADE: u8 = 3;
}
