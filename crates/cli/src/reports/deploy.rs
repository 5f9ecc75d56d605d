//! The report of a `deploy` that sends nothing.

use alloy_primitives::{Address, B256};
use dungeon_miners_client::deploy::InactiveCode;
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
    pub warnings: Vec<String>,
    pub to_activate: Vec<Code>,
}

#[derive(Serialize)]
pub struct Code {
    program: &'static str,
    address: Address,
    code_hash: B256,
}

impl From<&InactiveCode> for Code {
    fn from(&InactiveCode { program, address, code_hash, .. }: &InactiveCode) -> Self {
        Self { program, address, code_hash }
    }
}
