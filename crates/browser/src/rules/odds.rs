//! Chances of escape.

use std::num::NonZeroU32;

use dungeon_miners_engine::{Class, Curve, Item, Miner};
use dungeon_miners_odds::{CHANCE_RUNS, Simulation, escape_chance, starting_odds};
use serde::Serialize;

/// One seed for all, so that a figure doesn't change with a reload.
const SEED: u64 = 0;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct EscapeChance {
    escaped: u32,
    runs: u32,
}

/// `None` once the run is over.
pub fn chance(miner: &Miner, curve: Curve) -> Option<EscapeChance> {
    let odds = escape_chance(miner, curve, CHANCE_RUNS, SEED);
    odds.map(|odds| EscapeChance { escaped: odds.escaped(), runs: odds.runs() })
}

pub fn by_class_and_item(curve: Curve) -> Vec<Vec<f64>> {
    let by_item = |class| Item::ALL.map(|item| starting_odds(class, item, curve).chance()).into();
    Class::ALL.map(by_item).into()
}

/// The share alive at the spawn and after each chamber, with no starting item.
pub fn survival(curve: Curve, class: Class, runs: NonZeroU32) -> Vec<f64> {
    let simulation = Simulation { runs, class: Some(class), item: Item::None, curve, seed: SEED };
    let survivors = simulation.play(|_| {}).survivors();
    survivors.iter().map(|&alive| f64::from(alive) / f64::from(runs.get())).collect()
}
