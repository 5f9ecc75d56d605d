//! The contract's logic, natively, under the Stylus TestVM.
//!
//! The game, its beacon and receivers are mocks here, and nothing is rolled back. Calls, reverts and
//! gas are proven on the compiled program, in `crates/programs/tests`.

mod erc1155;
mod importing;
mod rounds;
mod spending;
mod support;
mod tasks;
