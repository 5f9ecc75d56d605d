//! Expeditions and hero training.
//!
//! A test that needs an outcome begins its action at a time whose round gives it.

pub mod actions;
mod batches;
mod constructor;
mod entry_points;
mod erc1155;
mod fairness;
pub mod fixture;
mod flows;
mod model;
mod programs;
mod reentry;
mod refusals;
mod rounds;
pub mod views;
