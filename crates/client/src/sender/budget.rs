//! A cap on spending. A transaction counts at its worst until its receipt says less.

use std::sync::Mutex;

use alloy_primitives::U256;
use serde::{Deserialize, Serialize};

use crate::store::Store;
use crate::{Error, Result, locked, unix_time};

const FILE: &str = "spending.json";
const DAY: u64 = 86_400;

pub(super) struct Budget {
    cap: U256,
    /// For how many seconds a transaction counts.
    period: u64,
    store: Store,
    ledger: Mutex<Ledger>,
}

#[derive(Default, Serialize, Deserialize)]
struct Ledger {
    spends: Vec<Spend>,
}

/// Of the transactions that share a nonce, only one can run.
#[derive(Serialize, Deserialize)]
struct Spend {
    nonce: u64,
    time: u64,
    wei: U256,
}

impl Budget {
    pub fn in_all(cap: U256) -> Self {
        Self { cap, period: u64::MAX, store: Store::default(), ledger: Mutex::default() }
    }

    pub fn daily(cap: U256, store: Store) -> Self {
        let ledger = Mutex::new(store.recall(FILE).unwrap_or_default());
        Self { cap, period: DAY, store, ledger }
    }

    pub fn spent(&self) -> U256 {
        self.sum(&locked(&self.ledger), |_| true)
    }

    /// Checks that `most` more can be spent, in place of any transaction with this `nonce`.
    pub fn allows(&self, nonce: Option<u64>, most: U256) -> Result<()> {
        let spent = self.sum(&locked(&self.ledger), |spend| Some(spend.nonce) != nonce);
        match spent.saturating_add(most) > self.cap {
            true => Err(Error::OverBudget { cap: self.cap, spent, most }),
            false => Ok(()),
        }
    }

    pub fn reserve(&self, nonce: u64, most: U256) -> Result<()> {
        self.allows(Some(nonce), most)?;
        let rival = self.sum(&locked(&self.ledger), |spend| spend.nonce == nonce);
        self.settle(nonce, most.max(rival));
        Ok(())
    }

    /// If it cannot be written, this run still counts it.
    pub fn settle(&self, nonce: u64, wei: U256) {
        let mut ledger = locked(&self.ledger);
        ledger.spends.retain(|spend| spend.nonce != nonce && self.counts(spend));
        ledger.spends.push(Spend { nonce, time: unix_time(), wei });
        self.store.write(FILE, &*ledger).ok();
    }

    fn sum(&self, ledger: &Ledger, is_wanted: impl Fn(&Spend) -> bool) -> U256 {
        let counted = ledger.spends.iter().filter(|spend| self.counts(spend) && is_wanted(spend));
        counted.fold(U256::ZERO, |sum, spend| sum.saturating_add(spend.wei))
    }

    fn counts(&self, spend: &Spend) -> bool {
        unix_time().saturating_sub(spend.time) < self.period
    }
}
