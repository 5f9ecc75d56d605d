//! Books in memory.

use alloc::collections::BTreeMap;

use super::{Books, Counts, Funds, Purse, Runs, Win};
use crate::Item;
use crate::prize::Price;

/// Books for a simulation, or for a client that seals published rounds ahead of the chain. Such a
/// client needs only the counts, the funds, the queue's gifts and the seasons' last ids.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is what the method of `Books` with its name gives")]
pub struct Memory<R> {
    pub runs: R,
    pub price: Price,
    pub counts: Counts,
    pub funds: Funds,
    pub gifts: BTreeMap<u64, u128>,
    pub last_ids: BTreeMap<u32, u64>,
    pub purses: BTreeMap<u64, Purse>,
    pub wins: BTreeMap<u64, Win>,
}

impl<R> Memory<R> {
    /// The books of a new game.
    pub fn new(runs: R, price: Price) -> Self {
        Self {
            runs,
            price,
            counts: Counts::default(),
            funds: Funds::default(),
            gifts: BTreeMap::new(),
            last_ids: BTreeMap::new(),
            purses: BTreeMap::new(),
            wins: BTreeMap::new(),
        }
    }
}

impl<R: Runs> Runs for Memory<R> {
    const CHAMBERS: u8 = R::CHAMBERS;

    fn item(&self, id: u64) -> Item {
        self.runs.item(id)
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        self.runs.chambers_cleared(id)
    }

    fn second_winner(&self, id: u64, newest: u64) -> u64 {
        self.runs.second_winner(id, newest)
    }
}

impl<R: Runs> Books for Memory<R> {
    fn price(&self) -> Price {
        self.price
    }

    fn counts(&self) -> Counts {
        self.counts
    }

    fn set_counts(&mut self, counts: &Counts) {
        self.counts = *counts;
    }

    fn funds(&self) -> Funds {
        self.funds
    }

    fn set_funds(&mut self, funds: &Funds) {
        self.funds = *funds;
    }

    fn gift(&self, place: u64) -> u128 {
        self.gifts.get(&place).copied().unwrap_or(0)
    }

    fn set_gift(&mut self, place: u64, amount: u128) {
        self.gifts.insert(place, amount);
    }

    fn last_id(&self, season: u32) -> u64 {
        self.last_ids.get(&season).copied().unwrap_or(0)
    }

    fn set_last_id(&mut self, season: u32, id: u64) {
        self.last_ids.insert(season, id);
    }

    fn purse(&self, id: u64) -> Purse {
        self.purses.get(&id).copied().unwrap_or_default()
    }

    fn set_purse(&mut self, id: u64, purse: &Purse) {
        self.purses.insert(id, *purse);
    }

    fn win(&self, number: u64) -> Win {
        self.wins[&number]
    }

    fn set_win(&mut self, number: u64, win: &Win) {
        self.wins.insert(number, *win);
    }
}
