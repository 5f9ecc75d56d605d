//! The contract's logic, natively, under the Stylus TestVM.
//!
//! The game, its beacon and the expeditions are mocks here, and nothing is rolled back. Calls, reverts
//! and gas are proven on the compiled program, in `crates/programs/tests`.

mod constructor;
mod rounds;
mod support;
mod trainings;
mod views;
