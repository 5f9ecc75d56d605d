//! Transactions, and what comes of them.

use std::fmt;

use alloy_primitives::{Address, Bytes, Log, TxKind, U256};

/// An unsigned transaction. Any address may send one, a contract's too.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Tx {
    pub(crate) from: Address,
    pub(crate) to: TxKind,
    pub(crate) data: Bytes,
    pub(crate) value: U256,
    pub(crate) gas: u64,
    pub(crate) gas_price: u128,
}

impl Tx {
    /// Calls `to`. Unless changed, it is free, sends no ETH and has all the gas that is allowed.
    pub fn call(from: Address, to: Address, data: impl Into<Bytes>) -> Self {
        Self { to: TxKind::Call(to), ..Self::create(from, data) }
    }

    /// Creates a contract by running `init_code`.
    pub fn create(from: Address, init_code: impl Into<Bytes>) -> Self {
        let data = init_code.into();
        Self { from, to: TxKind::Create, data, value: U256::ZERO, gas: u64::MAX, gas_price: 0 }
    }

    /// Sends `value` wei with no calldata.
    pub fn transfer(from: Address, to: Address, value: U256) -> Self {
        Self::call(from, to, Bytes::new()).value(value)
    }

    /// Sets the wei sent along.
    pub fn value(self, value: U256) -> Self {
        Self { value, ..self }
    }

    /// Sets the gas limit. A transaction gets at most 32,000,000, and a call 50,000,000.
    pub fn gas(self, gas: u64) -> Self {
        Self { gas, ..self }
    }

    /// Sets the most wei to pay for a gas. At 0 the transaction is free. Otherwise it pays
    /// the base fee and never a tip, as on Arbitrum.
    pub fn gas_price(self, gas_price: u128) -> Self {
        Self { gas_price, ..self }
    }
}

/// How a transaction ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// It ran to its end, and its changes stand.
    Success,
    /// It reverted, or a program trapped. Unused gas is returned.
    Revert,
    /// It ran out of gas.
    OutOfGas,
    /// It stopped for this reason, such as an expired program, and used all its gas.
    Halt(String),
    /// It was invalid for this reason, such as too little ETH, and is in no block.
    Rejected(String),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Success => "success",
            Self::Revert => "execution reverted",
            Self::OutOfGas => "out of gas",
            Self::Halt(reason) | Self::Rejected(reason) => reason,
        })
    }
}

/// The result of a transaction or a call.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// How it ended.
    pub status: Status,
    /// What it returned, or reverted with.
    pub output: Bytes,
    /// The whole transaction's gas, with the 21,000 and after refunds.
    pub gas_used: u64,
    /// Its events. One that failed has none.
    pub logs: Vec<Log>,
    /// The contract that a [`Tx::create`] made.
    pub created: Option<Address>,
}

impl Receipt {
    /// Whether it ran to its end.
    pub fn is_success(&self) -> bool {
        self.status == Status::Success
    }

    pub(crate) fn empty(status: Status, gas_used: u64) -> Self {
        Self { status, output: Bytes::new(), gas_used, logs: Vec::new(), created: None }
    }
}
