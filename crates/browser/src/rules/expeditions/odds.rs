//! What a Miner's tools make of each task, and of the lottery.

use std::num::NonZeroU32;

use dungeon_miners_expansions::expedition::{
    self, Item, MILLION, Outfit, Prize, Relic, Task, UPGRADE_PERCENT,
};
use serde::Serialize;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ExpeditionOdds {
    power: u32,
    /// By task.
    forecasts: Vec<Forecast>,
    lottery: LotteryOdds,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Forecast {
    seconds: u32,
    yields: Vec<Yield>,
    ticket_chance: f64,
    worth: f64,
}

/// A resource that a task may bring, in hundredths.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Yield {
    id: u64,
    amount: u32,
    chance: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct LotteryOdds {
    upgrade: Option<UpgradeChance>,
    /// One relic of each kind.
    relics: Vec<RelicChance>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct UpgradeChance {
    asset: u8,
    chance: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RelicChance {
    id: u64,
    chance: f64,
}

pub fn odds(outfit: Outfit) -> ExpeditionOdds {
    ExpeditionOdds {
        power: outfit.power(),
        forecasts: Task::ALL.map(|task| forecast(&task.forecast(outfit))).into(),
        lottery: lottery(outfit),
    }
}

fn forecast(forecast: &expedition::Forecast) -> Forecast {
    let yields = forecast.amounts.iter().map(|(resource, amount)| {
        let weight = forecast.weights[usize::from(resource.id())];
        let chance = f64::from(weight) / f64::from(forecast.total_weight());
        Yield { id: Item::Resource(resource).id(), amount, chance }
    });
    Forecast {
        seconds: forecast.seconds,
        yields: yields.collect(),
        ticket_chance: f64::from(forecast.ticket_chance) / f64::from(MILLION),
        worth: forecast.worth() as f64 / f64::from(MILLION),
    }
}

fn lottery(outfit: Outfit) -> LotteryOdds {
    // The lowest roll wins an upgrade, if there is one left to win.
    let (upgrade, relic_percent) = match Prize::draw(outfit, &[0; 32]) {
        Prize::Upgrade(asset) => {
            let chance = f64::from(UPGRADE_PERCENT) / 100.0;
            (Some(UpgradeChance { asset: asset.id(), chance }), 100 - UPGRADE_PERCENT)
        }
        Prize::Relic(_) => (None, 100),
    };
    let relic = |relic: Relic| RelicChance {
        id: Item::Relic { relic, draw: NonZeroU32::MIN }.id(),
        chance: f64::from(relic.percent() * relic_percent) / 10_000.0,
    };
    LotteryOdds { upgrade, relics: Relic::ALL.map(relic).into() }
}
