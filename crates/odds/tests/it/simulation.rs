use std::{
    collections::BTreeMap,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use dungeon_miners_engine::{Choices, Class, Curve, Hash, Item, Log, Status, hashes, prize::Price};
use dungeon_miners_odds::{Cause, Simulation};
use rayon::ThreadPoolBuilder;
use sha3::{Digest, Keccak256};

use crate::{CLASS_RATES, CLASSIC_RATE, ITEM_RATES, assert_near, simulation};

/// The game of `simulation(runs)`, replayed one token at a time as a client would.
fn logs(runs: u32) -> Vec<Log> {
    let keccak = |bytes: &[u8]| -> Hash { Keccak256::digest(bytes).into() };
    let hash = |id| hashes::token_hash(&keccak, &1_u64.to_be_bytes(), id);
    let replay = |(id, class)| {
        let choices = Choices { class, ..Choices::default() };
        Log::replay(keccak, hash(id), choices, Curve::Standard, (id + 1..).map(hash))
    };
    (1..=runs.into()).zip(Class::ALL.into_iter().cycle()).map(replay).collect()
}

#[test]
fn a_report_agrees_with_replaying_each_token() {
    let runs = 2500;
    let (report, logs) = (simulation(runs).play(|_| {}), logs(runs));

    for (chamber, alive) in (0..).zip(report.survivors()) {
        let cleared = logs.iter().filter(|log| log.miner().chambers_cleared() >= chamber);
        assert_eq!(alive as usize, cleared.count(), "after chamber {chamber}");
    }

    let mut deaths = BTreeMap::new();
    for log in logs.iter().filter(|log| log.miner().status == Status::Dead) {
        let last = log.chambers.last().unwrap();
        let cause =
            if last.was_met() { Cause::Encounter(last.encounter) } else { Cause::LingeringCurse };
        *deaths.entry(cause).or_default() += 1;
    }
    assert!(deaths.contains_key(&Cause::LingeringCurse));
    assert_eq!(BTreeMap::from_iter(report.deaths()), deaths);
    assert!(report.deaths().is_sorted_by(|a, b| a.1 >= b.1));

    let escapees: Vec<u64> = (1..)
        .zip(&logs)
        .filter(|(_, log)| log.miner().status == Status::Escaped)
        .map(|(id, _)| id)
        .collect();
    let prizes = report.prizes(Price::STANDARD).unwrap();
    assert_eq!(report.odds().escaped() as usize, escapees.len());
    assert_eq!(prizes.total, Price::STANDARD.shares(escapees.last().unwrap() + 46));
    assert_eq!(prizes.total + prizes.finale, Price::STANDARD.shares(u64::from(runs) + 46));
}

#[test]
fn escapes_match_the_reference_rates() {
    let report = simulation(60_000).play(|_| {});
    assert_near(report.odds(), ITEM_RATES[0]);
    assert_eq!(report.odds_by_class().count(), CLASS_RATES.len());
    for ((_, odds), rate) in report.odds_by_class().zip(CLASS_RATES) {
        assert_eq!(odds.runs(), 15_000);
        assert_near(odds, rate);
    }
}

#[test]
fn the_item_and_the_curve_move_the_odds_to_their_reference_rates() {
    let blessed = Simulation { item: Item::AncientBlessing, ..simulation(10_000) };
    assert_near(blessed.play(|_| {}).odds(), ITEM_RATES[7]);
    let classic = Simulation { curve: Curve::Classic, ..simulation(10_000) };
    assert_near(classic.play(|_| {}).odds(), CLASSIC_RATE);
}

#[test]
fn a_chosen_class_plays_every_run() {
    let report = Simulation { class: Some(Class::Mage), ..simulation(100) }.play(|_| {});
    assert_eq!(Vec::from_iter(report.odds_by_class()), [(Class::Mage, report.odds())]);
}

/// The threads matter with the `parallel` feature, which a build of the whole workspace turns on.
#[test]
fn the_seed_decides_the_report_and_the_thread_count_does_not() {
    let play = |seed, threads| {
        let pool = ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Simulation { seed, ..simulation(7000) }.play(|_| {}))
    };
    let report = play(1, 1);
    assert_eq!(report, play(1, 5));
    assert_ne!(report, play(2, 1));
}

#[test]
fn every_run_is_played_and_reported_once() {
    for runs in [1, 2047, 2048, 2049] {
        let reported = AtomicU32::new(0);
        let report = simulation(runs).play(|count| _ = reported.fetch_add(count, Relaxed));
        assert_eq!([report.odds().runs(), reported.into_inner()], [runs; 2]);
    }
}
