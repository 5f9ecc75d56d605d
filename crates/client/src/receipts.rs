//! A transaction, and what came of it.

mod game;

use std::sync::Arc;

use alloy_primitives::{Address, B256, Bytes, Log, U256};
use alloy_rpc_types_eth::TransactionReceipt;
use alloy_sol_types::SolEvent;
use dungeon_miners_decisions::job::{Outcome, Receipts};
use serde::{Deserialize, Serialize};

pub use self::game::{Claim, Payout, RoundSeal};
use crate::{Error, Result};

/// A signed transaction.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub transaction: B256,
    pub nonce: u64,
    pub to: Address,
    pub value: U256,
    pub input: Bytes,
    pub raw: Bytes,
    /// The newest block that had been seen when it was signed.
    pub block: u64,
    /// When that was, in Unix time.
    pub time: u64,
    /// Whether it was read from a file, and so is an earlier run's.
    #[serde(skip_serializing, default = "yes")]
    pub is_inherited: bool,
}

fn yes() -> bool {
    true
}

/// A transaction that succeeded.
#[derive(Clone, Debug)]
pub struct Sent {
    /// Its hash. If it was sped up, that of the faster one.
    pub transaction: B256,
    /// The block that it is in.
    pub block: u64,
    /// The gas that it was charged.
    pub gas_used: u64,
    /// Its gas and the value that it carried, in wei.
    pub cost: U256,
    /// That block's hash, by which a reorg is noticed.
    pub block_hash: Option<B256>,
    pub(crate) record: Arc<Record>,
    logs: Vec<Log>,
}

impl Sent {
    /// All that `contract` logged.
    pub fn logs(&self, contract: Address) -> impl Iterator<Item = &Log> {
        self.logs.iter().filter(move |log| log.address == contract)
    }

    /// The events of one kind that `contract` logged.
    pub fn events<E: SolEvent>(&self, contract: Address) -> impl Iterator<Item = E> {
        self.logs(contract).filter_map(|log| E::decode_log_data(log).ok())
    }

    /// What it did in `contract`, for `account` and for these Miners.
    pub fn outcome(&self, account: Address, contract: Address, miners: &[u64]) -> Outcome {
        let (contracts, miners, logs) = (vec![contract], miners.to_vec(), self.logs.clone());
        Receipts { account, contracts, miners, logs }.outcome()
    }

    /// The event that such a transaction always logs.
    pub(crate) fn event<E: SolEvent>(&self, contract: Address) -> Result<E> {
        self.events(contract).next().ok_or_else(|| self.lacks::<E>())
    }

    pub(crate) fn lacks<E: SolEvent>(&self) -> Error {
        Error::MissingEvent { transaction: self.transaction, event: E::SIGNATURE }
    }
}

/// How a transaction ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Fate {
    /// It, or a faster one with the same call, did what it was to.
    Succeeded(Sent),
    /// This transaction cost its gas, and did nothing.
    Reverted(B256),
    /// This transaction, which calls nothing, was sent to take its nonce.
    Cancelled(B256),
    /// Some other call took its nonce, so it cost nothing and can never run.
    Displaced,
}

/// A transaction that an earlier run, or an earlier call, left with its outcome unknown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EarlierTransaction {
    /// Its hash, as it was signed.
    pub transaction: B256,
    /// The contract that it calls.
    pub to: Address,
    /// Its calldata.
    pub input: Bytes,
    /// The wei that it carries.
    pub value: U256,
    /// `None` if it is not on the chain. The next transaction then takes its nonce.
    pub fate: Option<Fate>,
}

impl EarlierTransaction {
    pub(crate) fn new(
        Record { transaction, to, input, value, .. }: Record,
        fate: Option<Fate>,
    ) -> Self {
        Self { transaction, to, input, value, fate }
    }
}

pub(crate) fn fate_of(record: &Record, receipt: &TransactionReceipt) -> Fate {
    let (transaction, block) = (receipt.transaction_hash, receipt.block_number.unwrap_or_default());
    if !receipt.status() {
        return Fate::Reverted(transaction);
    }
    Fate::Succeeded(Sent {
        transaction,
        block,
        gas_used: receipt.gas_used,
        cost: record.value + U256::from(receipt.gas_used) * U256::from(receipt.effective_gas_price),
        block_hash: receipt.block_hash,
        record: Arc::new(record.clone()),
        logs: receipt.logs().iter().map(|log| log.inner.clone()).collect(),
    })
}
