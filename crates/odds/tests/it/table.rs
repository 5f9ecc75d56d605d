use dungeon_miners_engine::{Class, Curve, Item, prize::Price};
use dungeon_miners_odds::{Odds, starting_odds};

use crate::{CLASS_RATES, CLASSIC_RATE, ITEM_RATES, assert_near};

/// The classes met the same hashes, so together they count as only one cell's runs.
fn mean_of_classes(item: Item, curve: Curve) -> Odds {
    let cells = Class::ALL.map(|class| starting_odds(class, item, curve));
    assert_eq!(cells.map(Odds::runs), [1_000_000; 4]);
    Odds::new(cells.map(Odds::escaped).iter().sum::<u32>() / 4, cells[0].runs()).unwrap()
}

#[test]
fn the_table_matches_the_reference_rates() {
    for (item, rate) in Item::ALL.into_iter().zip(ITEM_RATES) {
        assert_near(mean_of_classes(item, Curve::Standard), rate);
    }
    for (class, rate) in Class::ALL.into_iter().zip(CLASS_RATES) {
        assert_near(starting_odds(class, Item::None, Curve::Standard), rate);
    }
    assert_near(mean_of_classes(Item::None, Curve::Classic), CLASSIC_RATE);
}

#[test]
fn the_players_page_quotes_the_table() {
    let page = include_str!("../../../../docs/odds.md");
    for (curve, item) in
        Curve::ALL.into_iter().flat_map(|curve| Item::ALL.map(|item| (curve, item)))
    {
        let cost = Price::STANDARD.with_item(item) as f64 / 1e18;
        let percent = |class| format!("{:.2}", 100.0 * starting_odds(class, item, curve).chance());
        let cells = Class::ALL.map(percent).join(" | ");
        let one_in = mean_of_classes(item, curve).one_in().unwrap();
        let row = format!("| {item} | {cost} | {cells} | 1 in {one_in:.0} |");
        assert!(page.contains(&row), "docs/odds.md lacks this row for {curve}:\n{row}");
    }
}
