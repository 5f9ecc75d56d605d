//! The odds, against rates that were measured apart from this engine.

mod chance;
mod odds;
mod season;
mod simulation;
mod table;

use dungeon_miners_engine::{Curve, Item};
use dungeon_miners_odds::{Odds, Simulation};

/// Escapes in percent for each item, from an independent model of the rules: the standard curve,
/// classes drawn evenly, four million runs each.
const ITEM_RATES: [f64; 8] = [2.22, 2.58, 2.65, 4.01, 2.81, 3.27, 4.75, 6.99];
/// Likewise for each class with no item, from a million runs each.
const CLASS_RATES: [f64; 4] = [1.98, 2.00, 2.39, 2.50];
/// Likewise for the classic curve with no item.
const CLASSIC_RATE: f64 = 0.98;

fn simulation(runs: u32) -> Simulation {
    let runs = runs.try_into().unwrap();
    Simulation { runs, class: None, item: Item::None, curve: Curve::Standard, seed: 1 }
}

/// Allows three standard errors, and the reference's own margin. All seeds are fixed.
#[track_caller]
fn assert_near(odds: Odds, percent: f64) {
    let rate = percent / 100.0;
    let allowed = 3.0 * (rate * (1.0 - rate) / f64::from(odds.runs())).sqrt() + 0.0003;
    assert!((odds.chance() - rate).abs() <= allowed, "{odds} is far from {percent}%");
}
