//! The contract's logic, natively, under the Stylus TestVM.
//!
//! The game, ArbSys and the expeditions are mocks here, and nothing is rolled back. Calls, reverts
//! and gas are proven on the compiled program, in `crates/suite/tests`.

mod constructor;
mod rounds;
mod support;
mod trainings;
mod views;
