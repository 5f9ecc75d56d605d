//! Tests of the compiled programs on the devnet.

mod harness;
mod whole_game;
