//! The chain as one transaction sees it.

use std::{convert::Infallible, sync::Arc};

use alloy_primitives::{Address, B256, U256, keccak256};
use dungeon_miners_chain::HISTORY;
use revm::{
    Context, Database, Journal,
    context::{BlockEnv, CfgEnv, JournalTr, TxEnv},
    interpreter::InstructionResult,
    state::{AccountInfo, Bytecode},
};

use crate::{
    ledger::Ledger,
    settings::{HISTORY_WINDOW, l1_number},
    wasm::{Pages, Program, RecentPrograms},
    world::World,
};

pub(crate) type Ctx<'a> = Context<BlockEnv, TxEnv, CfgEnv, Db<'a>, Journal<Db<'a>>, Scratch>;

/// What ArbOS keeps during a transaction, outside the journal: a revert doesn't undo it.
#[derive(Default)]
pub(crate) struct Scratch {
    pub pages: Pages,
    pub recent: RecentPrograms,
    pub activated: Vec<Arc<Program>>,
    /// Why the outermost frame halted, where `revm` has no word for it.
    pub fault: Option<String>,
}

/// Ends the current frame with all its gas. The reason reaches the receipt if it is the outermost.
pub(crate) fn halt(ctx: &mut Ctx<'_>, reason: String) -> InstructionResult {
    if ctx.journaled_state.depth() == 1 {
        ctx.chain.fault = Some(reason);
    }
    InstructionResult::PrecompileError
}

/// The block that a transaction runs in.
#[derive(Clone, Copy)]
pub(crate) struct At {
    pub number: u64,
    pub timestamp: u64,
    pub coinbase: Address,
    /// The history contract has been given the hashes of the blocks below this one.
    pub history_end: u64,
}

impl At {
    pub fn block(number: u64, timestamp: u64, coinbase: Address) -> Self {
        Self { number, timestamp, coinbase, history_end: number }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Db<'a> {
    pub world: &'a World,
    pub ledger: &'a Ledger,
    pub at: At,
}

impl Db<'_> {
    pub fn word(&self, address: Address, slot: U256) -> U256 {
        let ring = (address == HISTORY).then(|| self.history_slot(slot)).flatten();
        ring.unwrap_or_else(|| self.world.storage(address, slot))
    }

    /// What the history contract's ring would hold if every block wrote its parent's hash there.
    fn history_slot(&self, slot: U256) -> Option<U256> {
        let slot = u64::try_from(slot).ok().filter(|&slot| slot < HISTORY_WINDOW)?;
        let laps = self.at.history_end.checked_sub(slot + 1)? / HISTORY_WINDOW;
        self.ledger.hash(slot + laps * HISTORY_WINDOW).map(Into::into)
    }
}

impl Database for Db<'_> {
    type Error = Infallible;

    fn basic(&mut self, address: Address) -> Result<Option<AccountInfo>, Infallible> {
        Ok(self.world.info(address).cloned())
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
        let hash = self.ledger.newest_hash_where(|span| l1_number(span.timestamp) <= number);
        Ok(keccak256([hash.as_slice(), &number.to_be_bytes()].concat()))
    }
}
