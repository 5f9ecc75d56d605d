//! The report of a `deploy` that sends nothing.

use alloy_primitives::Address;
use serde::Serialize;

use super::{Wei, reports};

reports!(Estimate);

#[derive(Serialize)]
pub struct Estimate {
    /// cargo-stylus's is not known beforehand.
    pub game: Option<Address>,
    pub cost: Wei,
    pub needed: Wei,
    pub gas: u64,
    pub transactions: Vec<String>,
    pub files: Vec<String>,
}
