//! L2 block numbers and hashes.
//!
//! Stylus has no hostio for them, and its `block_number` is the parent chain's, so they come from
//! calls. A failed call always reverts, with `BlockReadFailed`: were it to fall back on another
//! source, a caller could pick the source by starving the call of gas.

use alloy_primitives::{Address, B256, U256, address};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_engine::Hash;
use dungeon_miners_engine::hashes::{ARBSYS_BLOCKS, HISTORY_BLOCKS};
use dungeon_miners_game_abi::IDungeonMiners::{BlockReadFailed, HistoryUnavailable};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::Result;

const ARBSYS: Address = Address::with_last_byte(0x64);

/// Arbitrum's EIP-2935 contract. Its calldata is a bare block number.
const HISTORY: Address = address!("0x0000F90827F1C53a10cb7A02335B175320002935");

sol! {
    interface ArbSys {
        function arbBlockNumber() returns (uint256);
        function arbBlockHash(uint256 number) returns (bytes32);
    }
}

/// What the chain can say of a block's hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockHash {
    /// The block is still being made.
    Pending,
    /// Its hash, which is never zero.
    Known(Hash),
    /// The block is older than the history contract's window.
    Forgotten,
}

/// Reverts with `HistoryUnavailable` on a chain where [`hash`] would fail for older blocks.
pub fn require_history(vm: &impl Host) -> Result {
    if vm.code_size(HISTORY) == 0 {
        return Err(HistoryUnavailable { history: HISTORY }.into());
    }
    Ok(())
}

/// The number of the block being made, which is never 0.
pub fn current(vm: &impl Host) -> Result<u64> {
    let word = read_word(vm, ARBSYS, &ArbSys::arbBlockNumberCall::SELECTOR)?;
    Ok(u64::try_from(U256::from_be_bytes(word)).or(Err(BlockReadFailed { source: ARBSYS }))?)
}

/// The hash of `block`. Its age alone picks the source.
pub fn hash(vm: &impl Host, block: u64) -> Result<BlockHash> {
    hash_at(vm, block, current(vm)?)
}

/// As [`hash`], for a caller that has the [`current`] block already. Asking again costs 900 gas.
pub fn hash_at(vm: &impl Host, block: u64, current: u64) -> Result<BlockHash> {
    let call = ArbSys::arbBlockHashCall { number: U256::from(block) }.abi_encode();
    Ok(match current.saturating_sub(block) {
        0 => BlockHash::Pending,
        ..=ARBSYS_BLOCKS => BlockHash::Known(read_word(vm, ARBSYS, &call)?),
        ..=HISTORY_BLOCKS => BlockHash::Known(read_word(vm, HISTORY, &call[4..])?),
        _ => BlockHash::Forgotten,
    })
}

fn read_word(vm: &impl Host, source: Address, calldata: &[u8]) -> Result<Hash> {
    let answer = static_call(vm, Call::new(), source, calldata).unwrap_or_default();
    match B256::try_from(answer.as_slice()) {
        Ok(word) if !word.is_zero() => Ok(word.0),
        _ => Err(BlockReadFailed { source }.into()),
    }
}
