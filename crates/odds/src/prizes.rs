//! What a simulated game pays.

use dungeon_miners_engine::{
    LAST_CHAMBER,
    prize::{self, Price},
};

/// A game's prizes, in wei. Each is a whole prize, before the second prize is split off.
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
    /// All prizes together.
    pub total: u128,
    /// A mint's mean return: `total` over all mints, the 46 after the last run included.
    pub per_mint: u128,
}

impl Prizes {
    /// `escapees` holds token ids in the order that they claim, which is ascending.
    pub(crate) fn claimed_by(escapees: &[u32], runs: u32, price: Price) -> Option<Self> {
        let mut last_claimed = 0;
        let mut prizes = Vec::with_capacity(escapees.len());
        for &id in escapees {
            prizes.push(prize::prize(price, id.into(), last_claimed));
            last_claimed = id.into();
        }
        prizes.sort_unstable();

        let (&smallest, &largest) = (prizes.first()?, prizes.last()?);
        let percentile =
            |tenths: u64| prizes[(prizes.len() as u64 * tenths).div_ceil(10) as usize - 1];
        let total = prizes.iter().sum::<u128>();
        Some(Self {
            smallest,
            median: percentile(5),
            mean: total / prizes.len() as u128,
            ninetieth_percentile: percentile(9),
            largest,
            total,
            per_mint: total / (u128::from(runs) + u128::from(LAST_CHAMBER)),
        })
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
            per_mint: 95 * SHARE / 100,
        };
        assert_eq!(Prizes::claimed_by(&escapees, 54, Price::STANDARD), Some(expected));
    }

    #[test]
    fn a_lone_prize_is_every_percentile() {
        let prizes = Prizes::claimed_by(&[1], 1, Price::STANDARD).unwrap();
        assert_eq!([prizes.median, prizes.ninetieth_percentile], [47 * SHARE; 2]);
    }

    #[test]
    fn no_escape_pays_nothing() {
        assert_eq!(Prizes::claimed_by(&[], 10, Price::STANDARD), None);
    }
}
