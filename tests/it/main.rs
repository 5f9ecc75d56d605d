//! The contract's logic, natively, under the Stylus TestVM.
//!
//! The TestVM moves no ETH, runs no other contract and rolls nothing back. Money, calls and gas
//! are proven on the compiled program, in `crates/programs/tests`.

mod claims;
mod constructor;
mod erc721;
mod finales;
mod gifts;
mod instant;
mod metadata;
mod mining;
mod pot;
mod rounds;
mod runs;
mod seasons;
mod shutdown;
mod support;
