//! What the ledger keeps, and what it needs to know of the runs.

use super::Entry;
use crate::prize::Price;
use crate::{Item, LAST_CHAMBER};

/// How far the queue has come at either end. Tokens and seasons count from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts {
    /// How many tokens there are.
    pub supply: u64,
    /// How many of them have hashes. The newer ones are arriving.
    pub sealed: u64,
    /// How many seasons have been closed.
    pub closed: u32,
    /// How many of them have had their finales.
    pub finales: u32,
    /// The time of the open season's newest mint, or 0 while it has none.
    pub last_mint: u64,
    /// What the arriving tokens paid for their items, in thirty-seconds of the price.
    pub arriving_extras: u64,
    /// Whether the game has ended for good.
    pub is_shut_down: bool,
}

impl Counts {
    /// The season that a mint would join.
    pub const fn open_season(&self) -> u32 {
        self.closed + 1
    }

    /// The first time at which the open season can be closed, unless it is empty.
    pub fn closes_from(&self, lull: u32) -> Option<u64> {
        (self.last_mint != 0).then(|| self.last_mint.saturating_add(lull.into()))
    }

    /// The place of the oldest entry. Every entry that has ever joined the queue has one, from 1.
    pub fn oldest_place(&self) -> u64 {
        self.sealed + u64::from(self.finales) + 1
    }

    /// The place of the next entry to join.
    pub fn next_place(&self) -> u64 {
        self.supply + u64::from(self.closed) + 1
    }

    /// Where the queue stands once its oldest entry has left.
    pub const fn after(self, oldest: Entry) -> Self {
        match oldest {
            Entry::Token(sealed) => Self { sealed, ..self },
            Entry::Finale(finales) => Self { finales, ..self },
        }
    }
}

/// The sums that don't follow from the [`Counts`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Funds {
    /// The newest token whose share has been won.
    pub cut_off: u64,
    /// How many prizes have been won.
    pub wins: u64,
    /// All that tokens hold.
    pub held: u128,
    /// All the gifts that nobody has won.
    pub gifts: u128,
    /// Those of them whose entries are sealed.
    pub sealed_gifts: u128,
}

impl Funds {
    /// What a win would take once the tokens up to `sealed` have their hashes.
    pub fn sealed_pot(&self, price: Price, sealed: u64) -> u128 {
        price.shares(sealed - self.cut_off) + self.sealed_gifts
    }
}

/// A prize that a Miner won, by its escape or in a finale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Win {
    /// The Miner.
    pub id: u64,
    /// The whole prize, second prize included. A finalist's may be 0.
    pub prize: u128,
    /// The token that drew the second prize.
    pub second_id: u64,
}

/// What is kept of one token's money.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Purse {
    /// The number of its [`Win`], from 1, or 0.
    pub win: u64,
    /// The second prizes that it has drawn and not collected.
    pub second_prizes: u128,
    /// Whether its own prize has been collected, or was 0.
    pub is_claimed: bool,
    /// Whether its refund has been collected.
    pub is_refunded: bool,
}

/// The tokens, and their fates.
pub trait Runs {
    /// How many chambers an escapee clears. Only a model of the game has fewer.
    const CHAMBERS: u8 = LAST_CHAMBER;

    /// The item that token `id` was minted with.
    fn item(&self, id: u64) -> Item;

    /// How many chambers Miner `id` cleared. It is asked only of a run that is over.
    fn chambers_cleared(&self, id: u64) -> u8;

    /// The token from 1 to `newest` that draws the second prize of Miner `id`. For an escapee
    /// `newest` is its last chamber's token, and for a finalist its season's last.
    fn second_winner(&self, id: u64, newest: u64) -> u64;
}

/// Where the ledger is kept: a contract's storage, or [`Memory`](super::Memory). What has never been
/// set is zero.
#[expect(missing_docs, reason = "each pair reads and writes the type that it names")]
pub trait Books: Runs {
    fn price(&self) -> Price;

    fn counts(&self) -> Counts;
    fn set_counts(&mut self, counts: &Counts);

    fn funds(&self) -> Funds;
    fn set_funds(&mut self, funds: &Funds);

    /// The gifts that go with the entry at this place in the queue. It is asked only of one that is not sealed.
    fn gift(&self, place: u64) -> u128;
    fn set_gift(&mut self, place: u64, amount: u128);

    /// The newest token of a closed season.
    fn last_id(&self, season: u32) -> u64;
    fn set_last_id(&mut self, season: u32, id: u64);

    fn purse(&self, id: u64) -> Purse;
    fn set_purse(&mut self, id: u64, purse: &Purse);

    /// Wins count from 1, in the order in which they were decided. Each is set once.
    fn win(&self, number: u64) -> Win;
    fn set_win(&mut self, number: u64, win: &Win);
}
