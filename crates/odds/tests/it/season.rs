use dungeon_miners_engine::{Item, prize::Price};
use dungeon_miners_odds::{MintReturn, Report, Seasons, Simulation};

use crate::simulation;

const SHARE: u128 = 60_000_000_000_000_000;

fn blessed() -> Report {
    Simulation { item: Item::AncientBlessing, ..simulation(2_000) }.play(|_| {})
}

fn play(miners: &[&Report], count: u32) -> Vec<MintReturn> {
    Seasons { miners, count: count.try_into().unwrap(), price: Price::STANDARD, seed: 1 }.play()
}

#[test]
fn a_season_of_any_length_returns_all_its_shares() {
    let report = blessed();
    for length in [0, 1, 45, 46, 47, 48, 200] {
        let returned: u128 = play(&vec![&report; length], 1).iter().map(|mint| mint.total()).sum();
        assert_eq!(returned, SHARE * length as u128);
    }
    assert_eq!(play(&[&report], 7), [MintReturn { own: SHARE / 10 * 9, second: SHARE / 10 }]);
}

#[test]
fn the_first_mints_of_a_long_season_return_what_the_formula_says() {
    let report = blessed();
    let (escape, returns) = (report.odds().chance(), play(&[&report; 80], 40_000));
    for place in [1, 10, 30] {
        // It takes its own share, that of each Miner back to the last escapee, and 46 if it is the first.
        let is_first = (1.0 - escape).powi(place - 1);
        let shares = (1.0 - is_first * (1.0 - escape)) / escape + 46.0 * is_first;
        let expected = 0.9 * escape * shares * SHARE as f64;
        let ratio = returns[place as usize - 1].own as f64 / expected;
        assert!((0.92..1.08).contains(&ratio), "place {place}: {ratio}");
    }
}

#[test]
fn a_finalist_that_gets_further_wins_more() {
    let (blessed, plain) = (blessed(), simulation(2_000).play(|_| {}));
    let returns = play(&[&plain, &blessed, &plain], 10_000);
    assert!(returns[1].own > returns[0].own.max(returns[2].own) / 2 * 3, "{returns:?}");
}
