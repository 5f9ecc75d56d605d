//! Expeditions and hero training.
//!
//! A game does not know its expansions, so [`Expansions::find`] looks for them. In both, an action
//! is begun, gets its outcome from a later round of the beacon, and is then collected.
//!
//! For an owner of many Miners, [`Standings`] reads them all, a [`StandingWatcher`] follows them,
//! and a [`BatchPlan`] collects them and sends them out again.

mod actions;
mod batches;
mod expeditions;
mod find;
mod items;
mod orders;
mod rests;
mod standings;
mod training;
mod watcher;

pub use dungeon_miners_expansions as rules;

pub use self::actions::Expansion;
pub use self::batches::{Batch, BatchPlan, MinerPlan, NextTask};
pub use self::expeditions::{Action, Activity, Expedition, Expeditions, Reward};
pub use self::find::Expansions;
pub use self::items::Purse;
pub use self::standings::{Standing, Standings};
pub use self::training::{Hero, Prospect, Training};
pub use self::watcher::{FeedUpdate, StandingChange, StandingWatcher};
