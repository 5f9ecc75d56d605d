//! Expeditions and hero training, beside a `sealed` game.
//!
//! Block hashes change with every build of the programs, so a test that needs an outcome steers
//! the block to it.

mod actions;
pub mod batches;
mod constructor;
mod entry_points;
mod erc1155;
mod fairness;
mod fixture;
mod flows;
mod gas;
mod model;
mod programs;
mod reentry;
mod refusals;
mod sealing;
mod views;
