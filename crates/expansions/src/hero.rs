//! Hero training: eight pieces of equipment, and the dungeons in which to better them.
//!
//! A [`Dungeon`]'s state lays out its [`Hoard`], one piece for each slot. A training shuffles the
//! hero's [`Attributes`] with that hoard, and an [`Appraisal`] counts the rolls that would succeed.

mod appraisal;
mod attributes;
mod dungeon;
mod piece;
mod shuffle;

pub use appraisal::{Appraisal, Grade};
pub use attributes::{Attributes, SUPER_BONUS_PERCENT, Slot, miner_power};
pub use dungeon::Dungeon;
pub use piece::{Piece, Rarity};
pub use shuffle::{DIE_FACES, Hoard};
