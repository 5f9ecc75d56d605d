//! The odds of Dungeon Miners, measured by playing runs on the game's own engine.
//!
//! - [`starting_odds`] looks up a new Miner's chance in a table.
//! - [`escape_chance`] estimates a living Miner's chance from where it stands.
//! - [`Simulation`] plays a whole game, and reports escapes, deaths and prizes.
//! - [`Seasons`] gives a mint's return by its place in a season.
//!
//! All of them assume that nobody can steer the token hashes. A seed fixes a result on every
//! platform and for any number of threads.
//!
//! ```
//! use dungeon_miners_engine::{Choices, Curve, Miner};
//! use dungeon_miners_odds::{CHANCE_RUNS, escape_chance};
//!
//! let miner = Miner::spawn(&[0; 32], Choices::default());
//! let odds = escape_chance(&miner, Curve::Standard, CHANCE_RUNS, 0).expect("it is exploring");
//! assert!(odds.chance() < 0.01, "the worst rolls and no gear: {odds}");
//! ```
#![forbid(unsafe_code)]

mod chance;
mod escapes;
mod fate;
mod odds;
mod prizes;
mod report;
mod season;
mod simulation;

pub use chance::{CHANCE_RUNS, escape_chance, starting_odds};
pub use fate::Cause;
pub use odds::Odds;
pub use prizes::Prizes;
pub use report::Report;
pub use season::{MintReturn, Seasons};
pub use simulation::Simulation;
