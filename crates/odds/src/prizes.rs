//! What a simulated game pays.

use dungeon_miners_engine::{
    Item, LAST_CHAMBER,
    ledger::{Memory, Runs},
    prize::Price,
};

use crate::season::mint_and_seal;

/// The prizes of one long season's escapees, in wei. Each is a whole prize, before the second prize is split off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prizes {
    /// The smallest prize.
    pub smallest: u128,
    /// Half of the prizes are no larger than this.
    pub median: u128,
    /// The mean prize.
    pub mean: u128,
    /// Nine tenths of the prizes are no larger than this.
    pub ninetieth_percentile: u128,
    /// The largest prize.
    pub largest: u128,
    /// All of those prizes together.
    pub total: u128,
    /// What they leave for the season's finale.
    pub finale: u128,
    /// A mint's mean return: `total` and `finale` over all mints, the 46 finalists included.
    pub per_mint: u128,
}

impl Prizes {
    /// `escapees` holds token ids, ascending.
    pub(crate) fn won_by(escapees: &[u32], runs: u32, price: Price) -> Option<Self> {
        let mints = u64::from(runs) + u64::from(LAST_CHAMBER);
        let mut books = Memory::new(NextEscapee(0), price);
        let mut prizes = Vec::with_capacity(escapees.len());
        for _ in 0..mints {
            books.runs = NextEscapee(escapees.get(prizes.len()).map_or(0, |&id| id.into()));
            mint_and_seal(&mut books);
            // A hundred million runs would otherwise fill the memory.
            if let Some((_, win)) = books.wins.pop_last() {
                prizes.push(win.prize);
                books.purses.clear();
            }
        }
        prizes.sort_unstable();

        let (&smallest, &largest) = (prizes.first()?, prizes.last()?);
        let percentile =
            |tenths: u64| prizes[(prizes.len() as u64 * tenths).div_ceil(10) as usize - 1];
        let total = prizes.iter().sum::<u128>();
        let finale = books.funds.sealed_pot(price, mints);
        Some(Self {
            smallest,
            median: percentile(5),
            mean: total / prizes.len() as u128,
            ninetieth_percentile: percentile(9),
            largest,
            total,
            finale,
            per_mint: (total + finale) / u128::from(mints),
        })
    }
}

/// The one Miner that the ledger is told has escaped. Who draws its second prize changes no sum here.
struct NextEscapee(u64);

impl Runs for NextEscapee {
    fn item(&self, _: u64) -> Item {
        Item::None
    }

    fn chambers_cleared(&self, id: u64) -> u8 {
        if id == self.0 { LAST_CHAMBER } else { 0 }
    }

    fn second_winner(&self, id: u64, _: u64) -> u64 {
        id
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHARE: u128 = 60_000_000_000_000_000;

    #[test]
    fn each_escapee_takes_the_shares_since_the_one_before() {
        // The first takes 4 + 46 shares, and the others 1, 2, … 9.
        let escapees = [4, 5, 7, 10, 14, 19, 25, 32, 40, 49];
        let expected = Prizes {
            smallest: SHARE,
            median: 5 * SHARE,
            mean: 95 * SHARE / 10,
            ninetieth_percentile: 9 * SHARE,
            largest: 50 * SHARE,
            total: 95 * SHARE,
            finale: 5 * SHARE,
            per_mint: SHARE,
        };
        assert_eq!(Prizes::won_by(&escapees, 54, Price::STANDARD), Some(expected));
    }

    #[test]
    fn a_lone_prize_is_every_percentile() {
        let prizes = Prizes::won_by(&[1], 1, Price::STANDARD).unwrap();
        assert_eq!([prizes.median, prizes.ninetieth_percentile], [47 * SHARE; 2]);
    }

    #[test]
    fn no_escape_pays_nothing() {
        assert_eq!(Prizes::won_by(&[], 10, Price::STANDARD), None);
    }
}
