//! The chain as one transaction sees it.

use std::convert::Infallible;

use alloy_primitives::{Address, B256, U256, keccak256};
use revm::{
    Database,
    state::{AccountInfo, Bytecode},
};

use crate::{Chain, HISTORY, HISTORY_WINDOW};

/// The block that a transaction runs in.
#[derive(Clone, Copy)]
pub(crate) struct At {
    pub number: u64,
    pub timestamp: u64,
    /// The history contract has been given the hashes of the blocks below this one.
    pub history_end: u64,
}

impl At {
    pub fn block(number: u64, timestamp: u64) -> Self {
        Self { number, timestamp, history_end: number }
    }
}

/// On Arbitrum `block.number` is Ethereum's. This stands in for it, with a block every 12 seconds.
pub(crate) fn l1_number(timestamp: u64) -> u64 {
    timestamp / 12
}

#[derive(Clone, Copy)]
pub(crate) struct Db<'a> {
    pub chain: &'a Chain,
    pub at: At,
}

impl<'a> Db<'a> {
    pub fn new(chain: &'a Chain, at: At) -> Self {
        Self { chain, at }
    }

    pub fn word(&self, address: Address, slot: U256) -> U256 {
        let ring = (address == HISTORY).then(|| self.history_slot(slot)).flatten();
        ring.unwrap_or_else(|| self.chain.world.storage(address, slot))
    }

    /// What the history contract's ring would hold if every block wrote its parent's hash there.
    fn history_slot(&self, slot: U256) -> Option<U256> {
        let slot = u64::try_from(slot).ok().filter(|&slot| slot < HISTORY_WINDOW)?;
        let laps = self.at.history_end.checked_sub(slot + 1)? / HISTORY_WINDOW;
        self.chain.block_hash(slot + laps * HISTORY_WINDOW).map(Into::into)
    }
}

impl Database for Db<'_> {
    type Error = Infallible;

    fn basic(&mut self, address: Address) -> Result<Option<AccountInfo>, Infallible> {
        Ok(self.chain.world.info(address).cloned())
    }

    /// Only ever asked for empty code: an account with any comes with it.
    fn code_by_hash(&mut self, _: B256) -> Result<Bytecode, Infallible> {
        Ok(Bytecode::default())
    }

    fn storage(&mut self, address: Address, slot: U256) -> Result<U256, Infallible> {
        Ok(self.word(address, slot))
    }

    /// `blockhash` takes an L1 number, and gives a value derived from an L2 block of that time.
    fn block_hash(&mut self, number: u64) -> Result<B256, Infallible> {
        let hash = self.chain.ledger.newest_hash_where(|span| l1_number(span.timestamp) <= number);
        Ok(keccak256([hash.as_slice(), &number.to_be_bytes()].concat()))
    }
}
