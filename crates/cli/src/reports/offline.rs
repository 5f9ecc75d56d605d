//! The reports of the commands that need no endpoint.

use std::num::NonZeroUsize;

use alloy_primitives::{Address, B256};
use dungeon_miners_odds::{Odds, Prizes};
use serde::Serialize;

use super::{PayoutRecord, Wei, reports};

reports!(Demo, Devnet, HashRate, Replay, Simulation, Gallery, Completions);

#[derive(Serialize)]
pub struct Demo {
    pub seed: u64,
    pub mints: usize,
    pub hashes: u64,
    pub claim: PayoutRecord,
    pub gift: Wei,
    pub finale: Option<DemoFinale>,
    /// What the contract holds at the end.
    pub balance: Wei,
    pub gas_used: DemoGas,
    pub pictures: Vec<SavedPicture>,
}

#[derive(Serialize)]
pub struct DemoFinale {
    pub winners: Vec<u64>,
    pub prize: Wei,
    /// All that the players were paid in the whole game.
    pub paid_to_players: Wei,
    pub paid_to_treasury: Wei,
}

#[derive(Serialize)]
pub struct DemoGas {
    pub mine: u64,
    pub claim: u64,
    pub get_miner: u64,
}

#[derive(Serialize)]
pub struct SavedPicture {
    pub status: String,
    pub id: u64,
    pub svg: String,
    pub png: String,
    pub gas_used: u64,
}

#[derive(Serialize)]
pub struct Devnet {
    pub rpc: String,
    pub beacon_url: String,
    pub game: Option<Address>,
    pub expeditions: Option<Address>,
    pub training: Option<Address>,
    pub accounts: Vec<Account>,
}

#[derive(Serialize)]
pub struct Account {
    pub address: Address,
    pub key: B256,
}

#[derive(Serialize)]
pub struct HashRate {
    pub kernel: &'static str,
    pub threads: NonZeroUsize,
    pub hashes_per_second: u64,
}

#[derive(Serialize)]
pub struct Replay {
    pub status: String,
    pub looks: [u8; 6],
    pub states: Vec<[u16; 16]>,
}

#[derive(Serialize)]
pub struct Simulation {
    pub class: Option<&'static str>,
    pub item: &'static str,
    pub curve: &'static str,
    pub seed: u64,
    #[serde(flatten)]
    pub odds: OddsRecord,
    pub classes: Vec<ClassOdds>,
    pub survivors: Vec<u32>,
    pub deaths: Vec<Deaths>,
    pub mint_cost_wei: Wei,
    pub prizes: Option<PrizesRecord>,
}

#[derive(Serialize)]
pub struct OddsRecord {
    runs: u32,
    escaped: u32,
    chance: f64,
    interval: (f64, f64),
}

impl From<Odds> for OddsRecord {
    fn from(odds: Odds) -> Self {
        let (runs, escaped) = (odds.runs(), odds.escaped());
        Self { runs, escaped, chance: odds.chance(), interval: odds.interval() }
    }
}

#[derive(Serialize)]
pub struct ClassOdds {
    pub class: &'static str,
    #[serde(flatten)]
    pub odds: OddsRecord,
}

#[derive(Serialize)]
pub struct Deaths {
    pub cause: String,
    pub count: u32,
}

#[derive(Serialize)]
pub struct PrizesRecord {
    smallest_wei: Wei,
    median_wei: Wei,
    mean_wei: Wei,
    ninetieth_percentile_wei: Wei,
    largest_wei: Wei,
    total_wei: Wei,
    per_mint_wei: Wei,
}

impl From<Prizes> for PrizesRecord {
    fn from(prizes: Prizes) -> Self {
        Self {
            smallest_wei: prizes.smallest.into(),
            median_wei: prizes.median.into(),
            mean_wei: prizes.mean.into(),
            ninetieth_percentile_wei: prizes.ninetieth_percentile.into(),
            largest_wei: prizes.largest.into(),
            total_wei: prizes.total.into(),
            per_mint_wei: prizes.per_mint.into(),
        }
    }
}

#[derive(Serialize)]
pub struct Gallery {
    pub sheets: Vec<SavedSheet>,
}

#[derive(Serialize)]
pub struct SavedSheet {
    pub name: &'static str,
    pub path: String,
    pub width: u32,
    pub height: u32,
}

#[derive(Serialize)]
pub struct Completions {
    pub shell: String,
    pub script: String,
}
