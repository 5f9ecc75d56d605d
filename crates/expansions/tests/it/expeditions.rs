//! Tasks, outfits, the lottery and item ids.

use std::num::NonZeroU32;

use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::expedition::Rarity::{Common, Legendary, Rare};
use dungeon_miners_expansions::expedition::*;
use dungeon_miners_expansions::{Goods, Resource, roll};

use crate::{assert_sampled, keccak, rolls};

/// The worth of ten tasks with three like tools in a Common mine, and the days that they take.
const WORTH_OF_TEN: [(Task, Rarity, &str, &str); 6] = [
    (Task::BasicExtraction, Common, "1824.7", "1.58"),
    (Task::BasicExtraction, Rare, "5690.6", "1.37"),
    (Task::BasicExtraction, Legendary, "11940.6", "1.13"),
    (Task::TreasureHunt, Common, "3077.3", "4.75"),
    (Task::TreasureHunt, Rare, "9639.3", "4.10"),
    (Task::TreasureHunt, Legendary, "20329.3", "3.40"),
];

fn tools(rarity: Rarity) -> Outfit {
    Outfit([rarity, rarity, rarity, Common])
}

/// The roll whose first two 8-byte numbers are these.
fn roll_of(first: u32, second: u32) -> Hash {
    let mut roll = Hash::default();
    roll[4..8].copy_from_slice(&first.to_be_bytes());
    roll[12..16].copy_from_slice(&second.to_be_bytes());
    roll
}

#[test]
fn forecasts_give_the_table_of_worth_to_the_digit() {
    for (task, rarity, worth, days) in WORTH_OF_TEN {
        let forecast = task.forecast(tools(rarity));
        assert_eq!(format!("{:.1}", forecast.worth() as f64 * 10.0 / f64::from(MILLION)), worth);
        assert_eq!(format!("{:.2}", f64::from(forecast.seconds) * 10.0 / 86_400.0), days);
    }
}

#[test]
fn sampled_hauls_give_the_table_of_worth() {
    const SAMPLES: usize = 200_000;
    for (task, rarity, worth, _) in WORTH_OF_TEN {
        let forecast = task.forecast(tools(rarity));
        let hauls: Vec<_> = rolls(1).take(SAMPLES).map(|roll| forecast.haul(&roll)).collect();
        let total: u64 = hauls.iter().map(|h| u64::from(h.amount * h.resource.worth())).sum();
        let of_ten = total as f64 / 10.0 / SAMPLES as f64;
        assert!((of_ten / worth.parse::<f64>().unwrap() - 1.0).abs() < 0.005, "{task}: {of_ten}");
        let tickets = hauls.iter().filter(|haul| haul.ticket).count();
        assert_sampled(tickets, SAMPLES, f64::from(forecast.ticket_chance) / f64::from(MILLION));
    }
}

#[test]
fn each_task_has_its_hours_amounts_weights_and_ticket_chance() {
    // Power 3, with 5% of each boost.
    let rows = [
        (13_680, [76_000, 21_000, 0, 0], [300, 300, 0, 0], 0),
        (20_520, [57_000, 36_750, 4_725, 0], [330, 240, 60, 0], 5_250),
        (27_360, [47_500, 42_000, 9_975, 0], [360, 225, 90, 0], 5_250),
        (41_040, [38_000, 36_100, 15_750, 5_250], [390, 300, 90, 75], 10_500),
    ];
    for (task, row) in Task::ALL.into_iter().zip(rows) {
        let Forecast { seconds, weights, amounts, ticket_chance, .. } = task.forecast(Outfit::NEW);
        assert_eq!((seconds, weights, amounts.0, ticket_chance), row, "{task}");
    }
}

#[test]
fn each_asset_gives_its_own_boost() {
    let figures = |o: Outfit| (o.power(), o.ticket_luck(), o.time_boost(), o.resource_luck());
    let rare = Asset::ALL.map(|asset| figures(Outfit::NEW.upgraded(asset).unwrap()));
    assert_eq!(rare, [(5, 18, 5, 5), (5, 5, 18, 5), (5, 5, 5, 18), (3, 5, 5, 10)]);
    assert_eq!(figures(Outfit([Legendary; 4])), (18, 32, 32, 42));
    assert_eq!(Outfit([Legendary; 4]).upgraded(Asset::Mine), None);
    assert_eq!(Outfit::from_ids([0, 1, 2, 0]), Some(Outfit([Common, Rare, Legendary, Common])));
    assert_eq!(Outfit::from_ids([0, 0, 0, 3]), None);
    assert_eq!(Outfit([Rare, Common, Legendary, Rare]).ids(), [1, 0, 2, 1]);
}

#[test]
fn every_point_of_a_draw_falls_to_exactly_its_weight() {
    for task in Task::ALL {
        let forecast = task.forecast(Outfit([Legendary; 4]));
        let mut counts = [0; 4];
        for point in 0..forecast.total_weight() {
            let haul = forecast.haul(&roll_of(point, 0));
            assert_eq!(haul.amount, forecast.amounts.0[haul.resource as usize]);
            counts[haul.resource as usize] += 1;
        }
        assert_eq!(counts, forecast.weights);
        let tickets = (0..MILLION).filter(|&point| forecast.haul(&roll_of(0, point)).ticket);
        assert_eq!(tickets.count() as u32, forecast.ticket_chance);
    }
}

#[test]
fn every_point_of_the_lottery_falls_to_exactly_its_prize() {
    let outfit = Outfit([Legendary, Rare, Common, Common]);
    let draws = |outfit| {
        let points = (0..100).flat_map(|first| (0..100).map(move |second| roll_of(first, second)));
        points.map(|roll| Prize::draw(outfit, &roll)).collect::<Vec<_>>()
    };
    let count = |prizes: &[Prize], prize| prizes.iter().filter(|&&p| p == prize).count() as u32;
    let (some_left, none_left) = (draws(outfit), draws(Outfit([Legendary; 4])));
    assert_eq!(count(&some_left, Prize::Upgrade(Asset::Gloves)), 3_000);
    for (relic, percent) in Relic::ALL.into_iter().zip([35, 25, 18, 12, 7, 3]) {
        assert_eq!(relic.percent(), percent);
        assert_eq!(count(&some_left, Prize::Relic(relic)), 70 * percent);
        assert_eq!(count(&none_left, Prize::Relic(relic)), 100 * percent);
    }
}

#[test]
fn the_tools_cool_for_a_day_from_the_end_of_every_tenth_task() {
    let cooling: Vec<_> = (0..=30).filter(|&tasks| cools_until(tasks, 1_000) != 0).collect();
    assert_eq!(cooling, [10, 20, 30]);
    assert_eq!(cools_until(10, 1_000), 87_400);
}

#[test]
fn each_item_has_one_id_and_no_other_id_has_an_item() {
    let known: Vec<_> = (0..300).filter(|&id| Item::from_id(id).is_some()).collect();
    assert_eq!(known, [0..5, 100..106, 200..206].into_iter().flatten().collect::<Vec<_>>());
    for id in known {
        assert_eq!(Item::from_id(id).unwrap().id(), id);
    }
    let last = Item::Relic { relic: Relic::Crown, draw: NonZeroU32::MAX };
    assert_eq!(Item::from_id(last.id()), Some(last));
    assert_eq!(Item::from_id(last.id() + 100), None);
    assert_eq!(Item::from_id(3), Some(Item::Resource(Resource::Gem)));
    assert_eq!(Item::from_id(4), Some(Item::Ticket));
    let names = [0, 4, 1_702].map(|id| Item::from_id(id).unwrap().name());
    assert_eq!(names, ["Iron", "Lottery Ticket", "Spiral Fossil"]);
}

#[test]
fn amounts_read_in_whole_units() {
    assert_eq!(Goods([750, 0, 205, 1_200]).to_string(), "7.5 Iron, 2.05 Gold, 12 Mysterious Gem");
    assert_eq!(Goods::default().to_string(), "nothing");
}

#[test]
fn a_roll_hashes_the_block_the_contract_and_the_token() {
    let preimage = [&[1; 32][..], &[2; 20], &[3; 32]].concat();
    assert_eq!(roll(&keccak, &[1; 32], &[2; 20], &[3; 32]), keccak(&preimage));
}
