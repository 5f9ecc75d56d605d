//! Expeditions and hero training.
//!
//! A game does not know its expansions, so [`Expansions::find`] looks for them. In both, an action
//! is begun, gets its outcome from a later hash, and is then collected.
//!
//! For an owner of many Miners, [`Standings`] reads them all, a [`Lookout`] follows them, and a
//! [`Dispatch`] collects them and sends them out again.

mod actions;
mod dispatch;
mod expeditions;
mod find;
mod items;
mod lookout;
mod standings;
mod training;

pub use dungeon_miners_expansions as rules;

pub use self::actions::{BlockSeal, Expansion, Keeping};
pub use self::dispatch::{Batch, Dispatch, Errand, Onward};
pub use self::expeditions::{Action, Activity, Expedition, Expeditions, Reward};
pub use self::find::Expansions;
pub use self::items::Purse;
pub use self::lookout::{Lookout, Sighting, Tick};
pub use self::standings::{Standing, Standings};
pub use self::training::{Hero, Prospect, Training};
