//! What every Dungeon Miners client decides alike.
//!
//! These are pure functions of what a client has read. The command calls them directly, and the site
//! through its WASM, so the two can't drift apart. Transport, signing and storage are each client's own.
#![forbid(unsafe_code)]

pub mod endpoint;
pub mod fairness;
pub mod fees;
pub mod freshness;
pub mod heroes;
pub mod job;
pub mod relays;
pub mod stakes;
pub mod steps;
