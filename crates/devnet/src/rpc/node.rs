//! A chain as a node keeps it: with transactions that wait for a block, and recent states.

use alloy_eips::{BlockId, BlockNumberOrTag};
use alloy_primitives::{Address, B256, Bytes};
use imbl::Vector;
use revm::context::TxEnv;

use super::error::{Answer, Error};
use crate::{chain::Chain, context::At, ledger::tx_hash, tx::Status, world::World};

const STATES_KEPT: usize = 1024;
const MAX_WAITING: usize = 1024;

#[derive(Clone)]
pub(super) struct Waiting {
    pub hash: B256,
    pub env: TxEnv,
    pub raw: Option<Bytes>,
}

/// The state at the end of a block.
#[derive(Clone)]
struct Past {
    number: u64,
    hash: B256,
    world: World,
}

/// Cheap to clone, so that a read can work on a copy and hold no lock.
#[derive(Clone)]
pub(super) struct Node {
    pub chain: Chain,
    /// Whether each transaction gets a block at once.
    pub automine: bool,
    pub waiting: Vector<Waiting>,
    /// The chain as it would be with the waiting transactions in a new block, if there are any.
    preview: Option<Chain>,
    past: Vector<Past>,
}

impl Node {
    pub fn new(chain: Chain) -> Self {
        let (waiting, past) = (Vector::new(), Vector::new());
        let mut node = Self { chain, automine: true, waiting, preview: None, past };
        node.remember();
        node
    }

    /// Changes the chain directly. A waiting transaction that this makes invalid is dropped.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Chain) -> T) -> T {
        let result = change(&mut self.chain);
        self.remember();
        self.preview = None;
        for tx in std::mem::take(&mut self.waiting) {
            self.enqueue(tx).ok();
        }
        result
    }

    pub fn submit(&mut self, env: TxEnv, raw: Option<Bytes>) -> Answer<B256> {
        let hash = tx_hash(&env, raw.as_ref());
        if self.automine {
            self.change(|chain| include(chain, env, raw, chain.next_block()))?;
        } else if self.waiting.iter().any(|tx| tx.hash == hash) {
            return Err(Error::refused("already known"));
        } else if self.waiting.len() == MAX_WAITING {
            return Err(Error::over_limit(format_args!("{MAX_WAITING} transactions are waiting")));
        } else {
            self.enqueue(Waiting { hash, env, raw })?;
        }
        Ok(hash)
    }

    /// Makes one block, with all the transactions that wait.
    pub fn mine_block(&mut self) {
        self.chain.mine(1);
        if self.preview.take().is_some() {
            // They run again, now that the block's time is known.
            for Waiting { env, raw, .. } in std::mem::take(&mut self.waiting) {
                self.chain.include(env, raw, self.chain.newest_block());
            }
            self.remember();
        }
    }

    /// The chain after the transactions that wait.
    pub fn preview(&self) -> &Chain {
        self.preview.as_ref().unwrap_or(&self.chain)
    }

    pub fn next_nonce(&self, address: Address) -> u64 {
        self.preview().nonce(address)
    }

    /// The number of a block that exists. Every block is final at once, and `pending` has no
    /// block of its own.
    pub fn find(&self, block: BlockId) -> Option<u64> {
        match block {
            BlockId::Hash(hash) => self.chain.ledger.number_of(hash.block_hash),
            BlockId::Number(tag) => {
                Some(self.number(tag)).filter(|&number| number <= self.chain.block_number())
            }
        }
    }

    pub fn number(&self, tag: BlockNumberOrTag) -> u64 {
        match tag {
            BlockNumberOrTag::Number(number) => number,
            BlockNumberOrTag::Earliest => 0,
            _ => self.chain.block_number(),
        }
    }

    /// The chain with a block's state, and the context in which calls at that block run.
    pub fn state(&self, block: BlockId) -> Answer<(Chain, At)> {
        let mut chain = self.chain.clone();
        if block.is_pending() {
            return Ok((chain, self.chain.pending_block()));
        }
        let number = self.find(block).ok_or_else(|| Error::refused("header not found"))?;
        if number < chain.block_number() {
            chain.world = self.world_at(number).cloned().ok_or_else(|| {
                Error::refused(format_args!("historical state for block {number} is not available"))
            })?;
        }
        let span = chain.ledger.span(number).expect("the block was found");
        let at = At::block(number, span.timestamp, span.coinbase);
        Ok((chain, at))
    }

    /// A remembered state holds until the next transaction.
    fn world_at(&self, number: u64) -> Option<&World> {
        let ledger = &self.chain.ledger;
        let past = self.past.iter().rev().find(|past| past.number <= number)?;
        let is_unchanged = ledger.spans(past.number + 1, number).all(|span| span.txs.is_empty());
        (is_unchanged && ledger.hash(past.number) == Some(past.hash)).then_some(&past.world)
    }

    fn remember(&mut self) {
        let head = self.chain.ledger.head();
        while self.past.back().is_some_and(|past| past.number >= head.last) {
            self.past.pop_back();
        }
        if self.past.len() == STATES_KEPT {
            self.past.pop_front();
        }
        let world = self.chain.world.clone();
        self.past.push_back(Past { number: head.last, hash: head.hash(head.last), world });
    }

    fn enqueue(&mut self, tx: Waiting) -> Answer<()> {
        let mut preview = self.preview().clone();
        let at = if self.preview.is_some() { preview.newest_block() } else { preview.next_block() };
        include(&mut preview, tx.env.clone(), tx.raw.clone(), at)?;
        self.preview = Some(preview);
        self.waiting.push_back(tx);
        Ok(())
    }
}

fn include(chain: &mut Chain, env: TxEnv, raw: Option<Bytes>, at: At) -> Answer<()> {
    match chain.include(env, raw, at).status {
        Status::Rejected(reason) => Err(Error::refused(reason)),
        _ => Ok(()),
    }
}
