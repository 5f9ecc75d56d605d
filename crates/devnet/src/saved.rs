//! A whole chain as plain data, for a file. Whoever writes the file gives it a format version.

use std::{collections::BTreeMap, sync::Arc};

use alloy_primitives::{Address, B256, Bytes, Log, U256};
use dungeon_miners_chain::ProgramError;
use serde::{Deserialize, Serialize};

use crate::{
    chain::Chain,
    ledger::{Ledger, Mined, Span},
    tx::Tx,
    wasm::Program,
    world::World,
};

/// Every account, program, block and receipt of a [`Chain`], and its clock.
#[derive(Serialize, Deserialize)]
pub struct SavedChain {
    clock: u64,
    base_fee: u64,
    stylus_upgrades: u16,
    activation_gas: u64,
    removed_precompiles: Vec<Address>,
    accounts: BTreeMap<Address, Account>,
    /// The WASM of each that has been activated.
    programs: Vec<Bytes>,
    blocks: Vec<Blocks>,
}

/// Why a [`SavedChain`] is no chain.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InvalidSavedChain {
    /// Its blocks do not run on from 0, or their times go back.
    #[error("its blocks are not in order")]
    Blocks,
    /// It holds a program that could not have been activated.
    #[error("one of its programs is damaged: {0}")]
    Program(#[from] ProgramError),
}

#[derive(Serialize, Deserialize)]
struct Account {
    balance: U256,
    nonce: u64,
    code: Bytes,
    storage: BTreeMap<U256, U256>,
}

#[derive(Serialize, Deserialize)]
struct Blocks {
    first: u64,
    last: u64,
    timestamp: u64,
    coinbase: Address,
    base_fee: u64,
    seed: B256,
    transactions: Vec<Transaction>,
}

#[derive(Serialize, Deserialize)]
struct Transaction {
    hash: B256,
    from: Address,
    to: Option<Address>,
    nonce: u64,
    value: U256,
    input: Bytes,
    gas: u64,
    max_fee: U256,
    raw: Option<Bytes>,
    success: bool,
    gas_used: u64,
    logs: Vec<Log>,
    created: Option<Address>,
}

impl From<&Chain> for SavedChain {
    fn from(Chain { world, ledger, clock, .. }: &Chain) -> Self {
        let accounts = world.accounts.iter().map(|(&address, account)| {
            let code = account.info.code.as_ref().map(|code| code.original_bytes());
            let storage = account.storage.iter().map(|(&slot, &word)| (slot, word)).collect();
            let (balance, nonce) = (account.info.balance, account.info.nonce);
            (address, Account { balance, nonce, code: code.unwrap_or_default(), storage })
        });
        Self {
            clock: *clock,
            base_fee: ledger.next_base_fee,
            stylus_upgrades: world.stylus_upgrades,
            activation_gas: world.activation_gas,
            removed_precompiles: world.removed_precompiles.clone(),
            accounts: accounts.collect(),
            programs: world.programs.values().map(|program| program.wasm.clone().into()).collect(),
            blocks: ledger.spans(0, u64::MAX).map(Blocks::from).collect(),
        }
    }
}

impl TryFrom<SavedChain> for Chain {
    type Error = InvalidSavedChain;

    fn try_from(saved: SavedChain) -> Result<Self, InvalidSavedChain> {
        let (mut chain, mut world) = (Self::new(), World::default());
        for (address, Account { balance, nonce, code, storage }) in saved.accounts {
            world.set_balance(address, balance);
            world.set_nonce(address, nonce);
            world.set_code(address, code);
            storage.into_iter().for_each(|(slot, word)| world.set_storage(address, slot, word));
        }
        for wasm in saved.programs {
            let program = Program::new(wasm.into())?;
            world.programs.insert(program.id, Arc::new(program));
        }
        world.stylus_upgrades = saved.stylus_upgrades;
        world.activation_gas = saved.activation_gas;
        world.removed_precompiles = saved.removed_precompiles;

        let spans = saved.blocks.into_iter().map(|blocks| blocks.into_span(&chain)).collect();
        chain.ledger = Ledger::of(spans, saved.base_fee).ok_or(InvalidSavedChain::Blocks)?;
        (chain.world, chain.clock) = (world, chain.timestamp());
        chain.advance_time(saved.clock.saturating_sub(chain.clock));
        Ok(chain)
    }
}

impl From<&Span> for Blocks {
    fn from(&Span { first, last, timestamp, coinbase, base_fee, seed, ref txs }: &Span) -> Self {
        let transactions = txs.iter().map(|tx| Transaction {
            hash: tx.hash,
            from: tx.env.caller,
            to: tx.env.kind.to().copied(),
            nonce: tx.env.nonce,
            value: tx.env.value,
            input: tx.env.data.clone(),
            gas: tx.env.gas_limit,
            max_fee: U256::from(tx.env.gas_price),
            raw: tx.raw.clone(),
            success: tx.success,
            gas_used: tx.gas_used,
            logs: tx.logs.clone(),
            created: tx.created,
        });
        let transactions = transactions.collect();
        Self { first, last, timestamp, coinbase, base_fee, seed, transactions }
    }
}

impl Blocks {
    fn into_span(self, chain: &Chain) -> Span {
        let Self { first, last, timestamp, coinbase, base_fee, seed, transactions } = self;
        let txs = transactions.into_iter().map(|tx| {
            let unsigned = Tx { to: tx.to.into(), ..Tx::create(tx.from, tx.input) };
            let unsigned = unsigned.value(tx.value).gas(tx.gas);
            let mut env = chain.env(unsigned.gas_price(tx.max_fee.saturating_to()));
            env.nonce = tx.nonce;
            let Transaction { hash, raw, success, gas_used, logs, created, .. } = tx;
            Arc::new(Mined { hash, env, raw, success, gas_used, logs, created })
        });
        Span { first, last, timestamp, coinbase, base_fee, seed, txs: txs.collect() }
    }
}
