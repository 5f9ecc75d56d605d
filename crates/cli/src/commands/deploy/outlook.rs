//! What a game's settings would mean in play, and which of them look like mistakes.

use std::time::Duration;

use anyhow::Result;
use dungeon_miners_client::Rig;
use dungeon_miners_client::deploy::Settings;
use dungeon_miners_engine::prize::{self, ETHER, GWEI};
use dungeon_miners_engine::{Class, Entropy, Item};
use dungeon_miners_odds::starting_odds;

use crate::text::format::{self, duration, eth};

/// Hashes a second in a browser with four cores. docs/performance.md measures one at 5.9 million.
const BROWSER_RATE: f64 = 20e6;
const BENCH_TIME: Duration = Duration::from_millis(100);

/// Few visitors keep a tab mining for more seconds than this.
const LONGEST_MINING: f64 = 600.0;
/// About what a mint takes when it also seals the one before.
const MINT_GAS: u128 = 300_000;
/// A chain that charges less for gas, or nothing, is judged as if it charged this many wei.
const LEAST_GAS_PRICE: u128 = GWEI as u128 / 100;
/// With fewer seconds, any short break in the minting ends a season.
const SHORTEST_LULL: u32 = 3_600;

/// The summary's rows on mining and money.
pub fn rows(settings: &Settings) -> Result<[(&'static str, String); 3]> {
    let Rig { threads, kernel } = Rig::default();
    let bench = dungeon_miners_pow::bench(kernel, threads, BENCH_TIME)?;
    let rate = bench.hashes.max(1) as f64 / bench.elapsed.as_secs_f64();
    let [here, in_browser] = [rate, BROWSER_RATE].map(|rate| duration(mining_time(settings, rate)));
    let (price, mints) = (settings.price, mints_for_a_prize(settings));
    let prize = eth(prize::split(price.shares(mints)).0);
    let (income, share) = (eth(price.treasury_part(1, 0)), eth(price.shares(1)));
    Ok([
        ("Mining", format!("about {here} a mint here, and {in_browser} in a laptop's browser")),
        ("Prize", format!("typically {prize} to an escapee, after {mints} mints")),
        ("Income", format!("{income} a mint to the treasury, and {share} to the pot")),
    ])
}

/// A question about each setting that is far from what games use. Gas costs `gas_price` wei.
pub fn doubts(settings: &Settings, gas_price: u128, coin: &str) -> Vec<String> {
    let Settings { price, difficulty, entropy, lull, .. } = *settings;
    let (seconds, gas) =
        (mining_time(settings, BROWSER_RATE), MINT_GAS * gas_price.max(LEAST_GAS_PRICE));
    let mut doubts = Vec::new();
    if seconds > LONGEST_MINING {
        doubts.push(format!(
            "a browser would mine for {} for each mint. Is --difficulty {} meant?",
            duration(seconds),
            format::thousands(difficulty.get())
        ));
    }
    let price = price.wei();
    // Nothing is known of what another coin is worth.
    if coin == "ETH" && price > ETHER.into() {
        doubts.push(format!("few players would pay {} for a mint. Is --price meant?", eth(price)));
    } else if price < gas {
        doubts.push(format!(
            "a mint's gas, about {}, would cost more than its price of {}. Is --price meant?",
            eth(gas),
            eth(price)
        ));
    }
    if entropy == Entropy::Beacon && lull < SHORTEST_LULL {
        let lull = format::period(lull.into());
        doubts.push(format!("a break of {lull} would end a season. Is --lull meant?"));
    }
    doubts
}

fn mining_time(settings: &Settings, hashes_a_second: f64) -> f64 {
    settings.difficulty.get() as f64 / hashes_a_second
}

/// The median number of mints from one escape to the next, if nobody takes an item.
fn mints_for_a_prize(settings: &Settings) -> u64 {
    let chances = Class::ALL.map(|class| starting_odds(class, Item::None, settings.curve).chance());
    let chance = chances.iter().sum::<f64>() / chances.len() as f64;
    0.5_f64.log(1.0 - chance).ceil() as u64
}

#[cfg(test)]
mod tests {
    use alloy_primitives::Address;
    use dungeon_miners_engine::Curve;
    use dungeon_miners_engine::prize::Price;
    use dungeon_miners_odds::Simulation;

    use super::*;

    const USUAL: Settings = Settings::public(Address::ZERO);

    #[test]
    fn the_typical_prize_is_a_simulated_games_median() {
        for curve in Curve::ALL {
            let runs = 20_000.try_into().unwrap();
            let game = Simulation { runs, class: None, item: Item::None, curve, seed: 1 };
            let median = game.play(|_| {}).prizes(USUAL.price).unwrap().median;
            let told = USUAL.price.shares(mints_for_a_prize(&Settings { curve, ..USUAL }));
            assert!((0.75..1.25).contains(&(told as f64 / median as f64)), "{told} {median}");
        }
    }

    #[test]
    fn only_what_is_far_from_usual_is_questioned() {
        let priced =
            |gwei: u64| Settings { price: Price::from_gwei(gwei.try_into().unwrap()), ..USUAL };
        let count = |settings, coin| doubts(&settings, 0, coin).len();
        assert_eq!([USUAL, priced(100_000), priced(GWEI)].map(|it| count(it, "ETH")), [0; 3]);
        assert_eq!([priced(1), priced(80 * GWEI)].map(|it| count(it, "ETH")), [1; 2]);
        assert_eq!([priced(1), priced(80 * GWEI)].map(|it| count(it, "ORE")), [1, 0]);
        assert_eq!(count(Settings { lull: 180, ..USUAL }, "ETH"), 1);
    }
}
