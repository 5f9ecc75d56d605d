//! Runs the real binary, as a player would.

mod command;
mod replay;
mod simulate;
mod usage;
