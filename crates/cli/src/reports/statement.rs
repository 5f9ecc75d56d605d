//! The reports of `statement`. Each amount is a decimal string of wei, negative if it left the game.

use alloy_primitives::{Address, B256, I256};
use dungeon_miners_client::statement::{Movement, Statement, Totals};
use serde::Serialize;

use super::{Wei, reports};

reports!(MovementRecord, TotalsRecord);

#[derive(Serialize)]
pub struct MovementRecord {
    time: u64,
    block: u64,
    transaction: B256,
    kind: &'static str,
    token: Option<u64>,
    account: Address,
    to: Option<Address>,
    amount: I256,
}

impl From<&Movement> for MovementRecord {
    fn from(movement: &Movement) -> Self {
        let &Movement { time, block, transaction, kind, token, account, to, amount, .. } = movement;
        Self { time, block, transaction, kind: kind.name(), token, account, to, amount }
    }
}

#[derive(Serialize)]
pub struct TotalsRecord {
    movements: usize,
    opening: I256,
    income: I256,
    prizes: I256,
    refunds: I256,
    treasury: I256,
    deferred: I256,
    closing: I256,
    /// The last three are of the whole game, whatever the period.
    block: u64,
    balance: Wei,
    forced_in: Wei,
}

impl TotalsRecord {
    pub fn new(statement: &Statement, movements: &[Movement], totals: &Totals) -> Self {
        Self {
            movements: movements.len(),
            opening: totals.opening,
            income: totals.income,
            prizes: totals.prizes,
            refunds: totals.refunds,
            treasury: totals.treasury,
            deferred: totals.deferred,
            closing: totals.closing,
            block: statement.block,
            balance: statement.balance.into(),
            forced_in: statement.forced_in.into(),
        }
    }
}
