//! Whole seasons, paid by the ledger that the contract links.

use std::{cell::RefCell, num::NonZeroU32};

use dungeon_miners_engine::{
    Item,
    ledger::{self, Entry, Memory, Runs},
    prize::{self, Price},
};
use fastrand::Rng;

use crate::Report;

/// One season, played many times over as the first of a game with no gifts.
///
/// No two Miners meet the same encounter hash, so their fates are independent. Each is therefore
/// drawn from those that a [`Report`] counted, which is far quicker than playing its run.
#[derive(Clone, Copy, Debug)]
pub struct Seasons<'a> {
    /// For each mint in turn, a report on the kind of Miner that it makes.
    pub miners: &'a [&'a Report],
    /// How many times it is played.
    pub count: NonZeroU32,
    /// The game's price.
    pub price: Price,
    /// Picks the fates and the draws.
    pub seed: u64,
}

/// What a mint wins on average, in wei.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MintReturn {
    /// Its nine tenths of its own prize, from an escape or the finale.
    pub own: u128,
    /// The season's second prizes. Later seasons' draws would add to them.
    pub second: u128,
}

impl MintReturn {
    /// Both together.
    pub fn total(self) -> u128 {
        self.own + self.second
    }
}

impl Seasons<'_> {
    /// The return of each mint in turn.
    pub fn play(&self) -> Vec<MintReturn> {
        let survivors: Vec<_> = self.miners.iter().map(|report| report.survivors()).collect();
        let rng = RefCell::new(Rng::with_seed(self.seed));
        let mut sums = vec![MintReturn::default(); self.miners.len()];
        for _ in 0..self.count.get() {
            let mut books = Memory::new(Drawn { survivors: &survivors, rng: &rng }, self.price);
            self.miners.iter().for_each(|_| mint_and_seal(&mut books));
            // A season with no mint can't be closed.
            if let Ok(season) = ledger::close(&mut books, 0, u64::MAX) {
                ledger::seal(&mut books, Entry::Finale(season));
            }
            for win in books.wins.values() {
                let (own, second) = prize::split(win.prize);
                sums[win.id as usize - 1].own += own;
                sums[win.second_id as usize - 1].second += second;
            }
        }
        let count = u128::from(self.count.get());
        let mean =
            |sum: MintReturn| MintReturn { own: sum.own / count, second: sum.second / count };
        sums.into_iter().map(mean).collect()
    }
}

/// An item changes no prize, so none is paid for.
pub(crate) fn mint_and_seal(books: &mut Memory<impl Runs>) {
    let id = ledger::mint(books, Item::None, 0).expect("nothing shuts a simulation down");
    ledger::seal(books, Entry::Token(id));
}

/// Fates that are drawn when the ledger asks for them, which is once for each Miner.
struct Drawn<'a, const STAGES: usize> {
    survivors: &'a [[u32; STAGES]],
    rng: &'a RefCell<Rng>,
}

impl<const STAGES: usize> Runs for Drawn<'_, STAGES> {
    fn item(&self, _: u64) -> Item {
        Item::None
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        let survivors = &self.survivors[id as usize - 1];
        let rank = self.rng.borrow_mut().u32(..survivors[0]);
        survivors[1..].partition_point(|&alive| alive > rank) as u8
    }

    fn second_winner(&self, _: u64, newest: u64) -> u64 {
        self.rng.borrow_mut().u64(1..=newest)
    }
}
