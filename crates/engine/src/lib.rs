//! The rules of Dungeon Miners: from hashes to a Miner's fate.
//!
//! Nothing about a run is stored anywhere. A Miner's token hash and its player's [`Choices`] give
//! its spawn, and each token hash minted after it opens one more chamber. The contract, the
//! command and the site all replay runs with this crate, so they cannot disagree.
//!
//! The crate knows no chain and no picture, and brings no Keccak of its own: every function that
//! hashes takes a [`Keccak`], which on Stylus is the host's.
//!
//! ```
//! use dungeon_miners_engine::{Choices, Curve, Hash, Log, Status};
//!
//! let keccak = |bytes: &[u8]| -> Hash { alloy_primitives::keccak256(bytes).0 };
//! let later = [keccak(b"second mint"), keccak(b"third mint")];
//! let log = Log::replay(keccak, keccak(b"first mint"), Choices::default(), Curve::Standard, later);
//!
//! assert_eq!(log.miner().chamber, 2);
//! assert_eq!(log.miner().status, Status::Exploring);
//! ```
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod battle;
pub mod beacon;
mod chamber;
mod choices;
mod encounter;
mod event;
mod gear;
mod gear_table;
pub mod hashes;
pub mod ledger;
mod log;
mod looks;
mod miner;
pub mod mining;
// Public only for `named_enum!`, which the expansions' rules use too.
#[doc(hidden)]
pub mod named;
pub mod outlook;
pub mod prize;
mod roll;
mod run;
pub mod season;
mod standing;
mod stats;
mod story;
mod word;

pub use battle::{Curve, Monster};
pub use choices::{Choices, Class, Gender, Item, Skill};
pub use encounter::Encounter;
pub use event::{Event, Fighter, Strike};
pub use gear::{Gear, Rarity, Slot, Tier};
pub use hashes::Entropy;
pub use log::{Chamber, Log};
pub use looks::Looks;
pub use miner::{Miner, Status};
pub use named::UnknownName;
pub use run::Run;
pub use standing::{Standing, Wait};
pub use stats::Stats;

/// A Keccak-256 digest, or any other 32-byte big-endian word.
pub type Hash = [u8; 32];

/// The number of encounter chambers. A Miner that is alive after the last has escaped.
pub const LAST_CHAMBER: u8 = 46;

/// A Keccak-256 implementation. Any `Fn(&[u8]) -> Hash` is one.
pub trait Keccak {
    /// Hashes `bytes`.
    fn hash(&self, bytes: &[u8]) -> Hash;
}

impl<F: Fn(&[u8]) -> Hash> Keccak for F {
    fn hash(&self, bytes: &[u8]) -> Hash {
        self(bytes)
    }
}
