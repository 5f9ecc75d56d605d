//! Views of other contracts.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;

impl DungeonMiners {
    /// `None` if it reverts or says nothing, as an address with no code does.
    pub(crate) fn ask(&self, contract: Address, calldata: &[u8]) -> Option<Vec<u8>> {
        let answer = static_call(self.vm(), Call::new(), contract, calldata).ok()?;
        (!answer.is_empty()).then_some(answer)
    }

    /// A view that takes nothing, and gives one word.
    pub(crate) fn ask_word(&self, contract: Address, selector: [u8; 4]) -> Option<B256> {
        B256::try_from(self.ask(contract, &selector)?.as_slice()).ok()
    }

    /// A view that takes nothing, and gives a number below 2^64.
    pub(crate) fn ask_number(&self, contract: Address, selector: [u8; 4]) -> Option<u64> {
        self.ask_word(contract, selector).map(|word| u64::from_be_bytes(word.as_chunks().0[3]))
    }
}
