//! What `--json` prints. `docs/json.md` explains each key.
//!
//! Programs depend on these, so a key may be added but never renamed or dropped. Each report has a
//! snapshot in `tests/it/reports`.

pub mod deploy;
pub mod doctor;
pub mod expedition;
pub mod game;
pub mod keeper;
mod miner;
pub mod offline;
pub mod seasons;
pub mod statement;
pub mod training;
pub mod watch;

use alloy_primitives::{Address, B256, Bytes, U256};
use dungeon_miners_client::{Deployment, FoundClaim, Payout, Sent};
use dungeon_miners_expansions::{Goods, Resource};
use serde::{Serialize, Serializer};

pub use self::miner::{MinerRecord, StandingRecord};

/// A line of JSON. Only the types of this module can be printed, so no untyped value slips out.
pub trait Report: Serialize {}

macro_rules! reports {
    ($($name:ty),+) => { $(impl super::Report for $name {})+ };
}
use reports;

impl Report for Deployment {}

/// The transaction that `--cast` leaves to a wallet.
#[derive(Serialize)]
pub struct Cast {
    pub cast: String,
    pub from: Address,
    pub to: Address,
    pub value: Wei,
    pub data: Bytes,
    pub gas_limit: u64,
}

impl Report for Cast {}

/// An amount of ETH, as a decimal string of wei, which no parser rounds.
#[derive(Clone, Copy)]
pub struct Wei(U256);

impl From<U256> for Wei {
    fn from(wei: U256) -> Self {
        Self(wei)
    }
}

impl From<u128> for Wei {
    fn from(wei: u128) -> Self {
        Self(U256::from(wei))
    }
}

impl Serialize for Wei {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// The keys of every line about a transaction.
#[derive(Serialize)]
pub struct Receipt {
    transaction: B256,
    block: u64,
    gas_used: u64,
}

impl From<&Sent> for Receipt {
    fn from(&Sent { transaction, block, gas_used, .. }: &Sent) -> Self {
        Self { transaction, block, gas_used }
    }
}

impl From<&FoundClaim> for Receipt {
    fn from(&FoundClaim { transaction, block, gas_used, .. }: &FoundClaim) -> Self {
        Self { transaction, block, gas_used }
    }
}

/// A report of what a transaction did, with its receipt's keys beside its own.
#[derive(Serialize)]
pub struct Transacted<R> {
    #[serde(flatten)]
    report: R,
    #[serde(flatten)]
    receipt: Receipt,
}

impl<R: Report> Report for Transacted<R> {}

pub fn transacted<R: Report>(sent: impl Into<Receipt>, report: R) -> Transacted<R> {
    Transacted { report, receipt: sent.into() }
}

/// A claim, in every command's JSON.
#[derive(Serialize)]
pub struct PayoutRecord {
    id: u64,
    winner: Address,
    first: Wei,
    /// Null, as the next is, for a token that had no prize of its own.
    second_id: Option<u64>,
    second_winner: Option<Address>,
    second: Wei,
    second_prizes: Wei,
    refund: Wei,
}

impl From<Payout> for PayoutRecord {
    fn from(payout: Payout) -> Self {
        Self {
            id: payout.id,
            winner: payout.winner,
            first: payout.first.into(),
            second_id: payout.has_prize().then_some(payout.second_id),
            second_winner: payout.has_prize().then_some(payout.second_winner),
            second: payout.second.into(),
            second_prizes: payout.second_prizes.into(),
            refund: payout.refund.into(),
        }
    }
}

/// A figure for each resource. Amounts are in hundredths.
#[derive(Serialize)]
pub struct ByResource<T = u32> {
    iron: T,
    silver: T,
    gold: T,
    mysterious_gem: T,
}

impl<T> ByResource<T> {
    fn new(figure: impl Fn(Resource) -> T) -> Self {
        let [iron, silver, gold, mysterious_gem] = Resource::ALL.map(figure);
        Self { iron, silver, gold, mysterious_gem }
    }
}

impl From<Goods> for ByResource {
    fn from(goods: Goods) -> Self {
        Self::new(|resource| goods.0[usize::from(resource.id())])
    }
}

/// A name as a JSON key: "skin_tone".
fn key(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}
