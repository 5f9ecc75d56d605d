//! L2 block numbers and hashes.
//!
//! Stylus has no hostio for them, and its `block_number` is the parent chain's, so they come from
//! calls. A failed call always reverts: were it to fall back on another source, a caller could
//! pick the source by starving the call of gas.

use alloy_primitives::{Address, B256, U256, address};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IDungeonMiners::BlockReadFailed;
use dungeon_miners_engine::Hash;
use dungeon_miners_engine::hashes::{ARBSYS_BLOCKS, HISTORY_BLOCKS};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::revert::Result;

const ARBSYS: Address = Address::with_last_byte(0x64);

/// Arbitrum's EIP-2935 contract. Its calldata is a bare block number.
pub(crate) const HISTORY: Address = address!("0x0000F90827F1C53a10cb7A02335B175320002935");

sol! {
    function arbBlockNumber() returns (uint256);
    function arbBlockHash(uint256 number) returns (bytes32);
}

impl DungeonMiners {
    /// Never 0.
    pub(crate) fn current_block(&self) -> Result<u64> {
        let word = self.read_word(ARBSYS, &arbBlockNumberCall::SELECTOR)?;
        Ok(u64::try_from(U256::from_be_bytes(word)).or(Err(BlockReadFailed { source: ARBSYS }))?)
    }

    /// What seals a token minted in `block`, or `None` if that is the current one.
    pub(crate) fn block_entropy(&self, block: u64) -> Result<Option<Hash>> {
        let call = arbBlockHashCall { number: U256::from(block) }.abi_encode();
        let entropy = match self.current_block()?.saturating_sub(block) {
            0 => return Ok(None),
            ..=ARBSYS_BLOCKS => self.read_word(ARBSYS, &call)?,
            ..=HISTORY_BLOCKS => self.read_word(HISTORY, &call[4..])?,
            // The chain has forgotten the block. Going on without it keeps the pot from sticking.
            _ => Hash::default(),
        };
        Ok(Some(entropy))
    }

    fn read_word(&self, source: Address, calldata: &[u8]) -> Result<Hash> {
        let answer = static_call(self.vm(), Call::new(), source, calldata).unwrap_or_default();
        match B256::try_from(answer.as_slice()) {
            Ok(word) if !word.is_zero() => Ok(word.0),
            _ => Err(BlockReadFailed { source }.into()),
        }
    }
}
