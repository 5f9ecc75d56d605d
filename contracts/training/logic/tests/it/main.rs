//! The contract's logic, natively, under the Stylus TestVM.
//!
//! The game, ArbSys and the expeditions are mocks here, and nothing is rolled back. Calls, reverts
//! and gas are proven on the compiled program, in `crates/suite/tests`.

#[path = "../../../../expeditions/logic/tests/it/bench/mod.rs"]
mod bench;
mod constructor;
mod moves;
mod trainings;
mod views;
