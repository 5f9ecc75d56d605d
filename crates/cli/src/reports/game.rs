//! The reports of the commands that read or play the game itself.

use std::num::NonZeroU64;

use alloy_primitives::{Address, B256};
use dungeon_miners_client::{OutOfDate, PastPayout, Payout};
use serde::Serialize;

use super::seasons::{Seasons, WinRecord};
use super::{MinerRecord, PayoutRecord, StandingRecord, Wei, reports};

reports!(Rehearsal);
reports!(Mint, Nonce, Show, List, Stats, Claim, Withdrawal, Transfer, GameSeal, ExpansionSeal);

#[derive(Serialize)]
pub struct Mint {
    pub id: u64,
    pub paid: Wei,
    /// Whether an earlier run paid for it.
    pub earlier: bool,
    /// Absent if the endpoint failed after the mint.
    pub miner: Option<MinerRecord>,
}

#[derive(Serialize)]
pub struct Rehearsal {
    pub count: u64,
    pub price: Wei,
    pub gas_fee: Wei,
    pub total: Wei,
    pub transactions: u64,
}

#[derive(Serialize)]
pub struct Nonce {
    pub address: Address,
    pub nonce: String,
    pub prev: B256,
    /// Only a beacon game has turns.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turn: Option<u64>,
    pub value: Wei,
    pub hashes: u64,
    pub seconds: f64,
    pub cast: String,
}

/// What rounds have decided, and a report does not show.
#[derive(Serialize)]
pub struct OutOfDateRecord {
    round: Option<u64>,
    entries: u64,
    newest_id: u64,
}

impl From<&OutOfDate> for OutOfDateRecord {
    fn from(&OutOfDate { gap, newest_id, .. }: &OutOfDate) -> Self {
        Self { round: gap.round, entries: gap.entries, newest_id }
    }
}

#[derive(Serialize)]
pub struct Show {
    pub block: u64,
    pub out_of_date: Option<OutOfDateRecord>,
    #[serde(flatten)]
    pub miner: MinerRecord,
    pub escape_chance: Option<f64>,
    pub story: Vec<Chapter>,
    pub files: Vec<String>,
}

#[derive(Serialize)]
pub struct Chapter {
    pub chamber: u8,
    pub encounter: &'static str,
    pub events: Vec<String>,
    pub hp: u16,
    pub ap: u16,
}

#[derive(Serialize)]
pub struct List {
    pub block: u64,
    pub out_of_date: Option<OutOfDateRecord>,
    pub owner: Address,
    pub owed: Wei,
    pub claimable: Wei,
    pub miners: Vec<ListedMiner>,
}

#[derive(Serialize)]
pub struct ListedMiner {
    #[serde(flatten)]
    pub miner: MinerRecord,
    #[serde(flatten)]
    pub standing: StandingRecord,
}

#[derive(Serialize)]
pub struct Stats {
    pub chain_id: u64,
    pub game: Address,
    pub block: u64,
    pub out_of_date: Option<OutOfDateRecord>,
    pub price: Wei,
    pub difficulty: NonZeroU64,
    pub curve: &'static str,
    pub entropy: &'static str,
    pub supply: u64,
    pub pot: Wei,
    pub to_win: Wei,
    pub treasury: Address,
    pub treasury_balance: Wei,
    pub unsealed: Option<u64>,
    pub arriving: u64,
    pub seasons: Option<Seasons>,
    pub leaders: Vec<Leader>,
    pub unclaimed: Vec<MinerRecord>,
    pub wins: Vec<WinRecord>,
    /// Absent if the endpoint will not search the logs.
    pub winners: Option<Vec<Winner>>,
    pub classes: [Survival; 4],
}

#[derive(Serialize)]
pub struct Winner {
    #[serde(flatten)]
    payout: PayoutRecord,
    time: u64,
    block: u64,
    transaction: B256,
}

impl From<PastPayout> for Winner {
    fn from(PastPayout { payout, time, block, transaction, .. }: PastPayout) -> Self {
        Self { payout: payout.into(), time, block, transaction }
    }
}

#[derive(Serialize)]
pub struct Leader {
    pub miner: MinerRecord,
    pub escape_chance: Option<f64>,
}

/// How one class has fared.
#[derive(Serialize)]
pub struct Survival {
    pub class: &'static str,
    pub minted: u64,
    pub exploring: u64,
    pub dead: u64,
    pub escaped: u64,
    /// Over the runs that have ended.
    pub mean_chambers_cleared: Option<f64>,
}

#[derive(Serialize)]
pub struct Claim {
    claim: PayoutRecord,
    deferred: Vec<Deferred>,
}

impl From<Payout> for Claim {
    fn from(payout: Payout) -> Self {
        let deferred =
            payout.deferred().map(|(account, wei)| Deferred { account, amount: wei.into() });
        Self { claim: payout.into(), deferred: deferred.collect() }
    }
}

#[derive(Serialize)]
struct Deferred {
    account: Address,
    amount: Wei,
}

#[derive(Serialize)]
pub struct Withdrawal {
    pub to: Address,
    pub amount: Wei,
}

#[derive(Serialize)]
pub struct Transfer {
    pub id: u64,
    pub from: Address,
    pub to: Address,
}

#[derive(Default, Serialize)]
pub struct GameSeal {
    pub sealed: Option<SealedToken>,
    /// The seasons whose finales it played.
    pub finales: Vec<u32>,
}

#[derive(Serialize)]
pub struct SealedToken {
    pub id: u64,
    pub hash: B256,
}

#[derive(Serialize)]
pub struct ExpansionSeal {
    pub expansion: &'static str,
    pub sealed: Option<SealedBlock>,
}

#[derive(Serialize)]
pub struct SealedBlock {
    pub block: u64,
    pub hash: B256,
}
