//! Expeditions and hero training.
//!
//! A game does not know its expansions, so [`Expansions::find`] looks for them. In both, an action
//! is begun, gets its outcome from a later hash, and is then collected.

mod actions;
mod expeditions;
mod find;
mod items;
mod training;

pub use dungeon_miners_expansions as rules;

pub use self::actions::{BlockSeal, Expansion, Keeping};
pub use self::expeditions::{Action, Expedition, Expeditions, Reward};
pub use self::find::Expansions;
pub use self::items::Purse;
pub use self::training::{Hero, Prospect, Training};
