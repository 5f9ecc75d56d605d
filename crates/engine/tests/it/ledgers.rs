//! Seasons that are too long for the model checker, and too unlikely for real hashes.

use dungeon_miners_engine::Item;
use dungeon_miners_engine::ledger::{self, Entry, Memory, Runs};
use dungeon_miners_engine::prize::Price;

const SHARE: u128 = 60_000_000_000_000_000;

/// How many chambers each Miner clears. Token 1 draws every second prize.
struct Fates(fn(u64) -> u8);

impl Runs for Fates {
    fn item(&self, _: u64) -> Item {
        Item::None
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        self.0(id)
    }

    fn second_winner(&self, _: u64, _: u64) -> u64 {
        1
    }
}

fn sealed(mints: u64, fates: Fates) -> Memory<Fates> {
    let mut books = Memory::new(fates, Price::STANDARD);
    for _ in 0..mints {
        let id = ledger::mint(&mut books, Item::None, 1).unwrap();
        ledger::seal(&mut books, Entry::Token(id));
    }
    books
}

#[test]
fn all_46_finalists_can_tie_and_the_oldest_takes_every_odd_wei() {
    // Miners 1 to 46 get further, but they are no finalists.
    let mut books = sealed(92, Fates(|id| if id <= 46 { 45 } else { 0 }));
    ledger::sponsor(&mut books, 45).unwrap();
    let season = ledger::close(&mut books, 60, 61).unwrap();
    ledger::seal(&mut books, Entry::Finale(season));

    let paid = Vec::from_iter((1..=92).map(|id| ledger::claim(&mut books, id).total()));
    let (each, tenth) = (2 * SHARE / 10 * 9, 2 * SHARE / 10);
    assert_eq!(paid, [vec![46 * tenth + 4], vec![0; 45], vec![each + 41], vec![each; 45]].concat());
    assert_eq!(ledger::reserved(&books), 0);
}

#[test]
fn an_escapee_after_10_000_deaths_takes_all_their_shares() {
    let mut books = sealed(10_047, Fates(|id| if id == 10_001 { 46 } else { 45 }));
    assert_eq!(ledger::claim(&mut books, 10_001).total(), 10_047 * SHARE / 10 * 9);
    assert_eq!(ledger::pot(&books), 10_047 * SHARE / 10);
}
