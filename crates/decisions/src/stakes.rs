//! What each Miner has won, can collect and may still win, with all that published rounds decide.

mod wei;

use std::collections::BTreeMap;

use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::ledger::{self, Counts};
use dungeon_miners_engine::outlook::Outlook;
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Keccak, LAST_CHAMBER};
use serde::{Deserialize, Serialize};

/// A prize that a Miner won in a game with seasons, by its escape or in a finale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "StakesWin"))]
#[serde(rename_all = "camelCase")]
pub struct Win {
    /// The Miner.
    pub id: u64,
    /// Its own part, in wei.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub first: u128,
    /// The token that drew the second prize.
    pub second_id: u64,
    /// The second prize, in wei.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub second: u128,
    /// Whether its own part has been collected, or is 0.
    pub is_claimed: bool,
}

impl From<&ledger::Win> for Win {
    fn from(&ledger::Win { id, prize, second_id }: &ledger::Win) -> Self {
        let (first, second) = prize::split(prize);
        Self { id, first, second_id, second, is_claimed: prize == 0 }
    }
}

/// The wei that wait with one token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Holding {
    /// The token.
    pub id: u64,
    /// What its owner is paid. Without seasons, that is if the escapees before it claim first, so
    /// that no wei is shown beside two Miners.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub for_owner: u128,
    /// Without seasons, the tenth that goes to a token which the claim draws.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub for_drawn: u128,
    /// What the game's `claimable` gives. Where claims race, that includes the earlier escapees' prizes.
    #[serde(skip)]
    pub claimable: u128,
}

/// The most that a Miner's owner can win with it if it lives, unless more gifts come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Prospect {
    /// The Miner.
    pub id: u64,
    /// In wei.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub up_to: u128,
}

/// Whose the pot is. Each list is in the order of its ids.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Stakes {
    /// Every win of a game with seasons.
    pub wins: Vec<Win>,
    /// The tokens that have something to collect.
    pub holdings: Vec<Holding>,
    /// For each Miner that is new enough to be alive.
    pub prospects: Vec<Prospect>,
    /// The wei of the pot that no Miner has won yet.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub to_win: u128,
    /// The rest of the pot, which waits to be claimed.
    #[serde(with = "wei")]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub unclaimed: u128,
    #[serde(skip)]
    is_race: bool,
}

/// What a game with seasons has on the chain.
#[derive(Clone, Debug)]
pub struct Awarded {
    /// How far its queue has come.
    pub counts: Counts,
    /// Its `prizePot`.
    pub pot: u128,
    /// Oldest first.
    pub wins: Vec<Win>,
    /// Each token's `claimable`, where that may be any.
    pub held: BTreeMap<u64, u128>,
}

/// A game without seasons, whose prizes follow from its last claim.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Escapes {
    /// How many tokens there are.
    pub supply: u64,
    /// How many have their hashes on the chain.
    pub sealed: u64,
    /// The last Miner that claimed, or 0.
    pub last_claimed: u64,
    /// The later Miners that have escaped, oldest first.
    pub escapees: Vec<u64>,
    /// Whether a claim takes the earlier escapees' prizes too.
    pub is_race: bool,
}

impl Stakes {
    /// Adds the wins that `ahead` has sealed to those of the chain.
    pub fn with_seasons<K: Keccak>(chain: Awarded, ahead: &Outlook<K>) -> Self {
        let Awarded { counts, pot, mut wins, mut held } = chain;
        for win in ahead.wins().map(Win::from) {
            *held.entry(win.id).or_default() += win.first;
            *held.entry(win.second_id).or_default() += win.second;
            wins.push(win);
        }
        let holding = |(id, wei)| Holding { id, for_owner: wei, for_drawn: 0, claimable: wei };
        let holdings = held.into_iter().filter(|&(_, wei)| wei > 0).map(holding).collect();
        let living = may_live(counts.sealed, counts.supply).filter(|_| !counts.is_shut_down);
        let prospects = living.map(|id| Prospect::of(id, ahead.most(id))).collect();
        Self { wins, holdings, prospects, ..Self::default() }.sharing(pot)
    }

    /// Gives each escapee the shares since the one before it.
    pub fn without_seasons(price: Price, game: &Escapes) -> Self {
        let &Escapes { supply, sealed, last_claimed, ref escapees, is_race } = game;
        let own_prize = |id: u64| {
            let earlier = &escapees[..escapees.partition_point(|&escapee| escapee < id)];
            prize::prize(price, id, earlier.last().copied().unwrap_or(last_claimed))
        };
        let holding = |&id: &u64| {
            let (for_owner, for_drawn) = prize::split(own_prize(id));
            let claimable =
                if is_race { prize::prize(price, id, last_claimed) } else { own_prize(id) };
            Holding { id, for_owner, for_drawn, claimable }
        };
        let holdings = escapees.iter().map(holding).collect();
        let prospects =
            may_live(sealed, supply).map(|id| Prospect::of(id, own_prize(id))).collect();
        Self { holdings, prospects, is_race, ..Self::default() }.sharing(prize::pot(
            price,
            supply,
            last_claimed,
        ))
    }

    fn sharing(self, pot: u128) -> Self {
        let unclaimed = self.holdings.iter().map(|it| it.for_owner + it.for_drawn).sum();
        Self { to_win: pot.saturating_sub(unclaimed), unclaimed, ..self }
    }

    /// What Miner `id` won, in a game with seasons.
    pub fn win_of(&self, id: u64) -> Option<Win> {
        find(&self.wins, id, |win| win.id)
    }

    /// What waits with token `id`, which may be nothing.
    pub fn holding(&self, id: u64) -> Holding {
        find(&self.holdings, id, |it| it.id).unwrap_or(Holding { id, ..Holding::default() })
    }

    /// As [`Prospect::up_to`], for a Miner that lives.
    pub fn up_to(&self, id: u64) -> Option<u128> {
        find(&self.prospects, id, |it| it.id).map(|it| it.up_to)
    }

    /// The wei that the owner of these tokens is paid if it claims for them now.
    pub fn collectable(&self, ids: impl IntoIterator<Item = u64>) -> u128 {
        let holdings = ids.into_iter().map(|id| self.holding(id));
        match self.is_race {
            true => prize::split(holdings.map(|it| it.claimable).max().unwrap_or(0)).0,
            false => holdings.map(|it| it.for_owner).sum(),
        }
    }
}

impl Prospect {
    fn of(id: u64, whole_prize: u128) -> Self {
        Self { id, up_to: prize::split(whole_prize).0 }
    }
}

/// It ends with as many arriving tokens as a client can read of the queue.
fn may_live(sealed: u64, supply: u64) -> impl Iterator<Item = u64> {
    let newest = supply.min(sealed.saturating_add(MAX_TOKENS_PAGE.into()));
    sealed.saturating_sub(LAST_CHAMBER.into()).max(1)..=newest
}

fn find<T: Copy>(list: &[T], id: u64, id_of: impl Fn(&T) -> u64) -> Option<T> {
    list.binary_search_by_key(&id, id_of).ok().map(|place| list[place])
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHARE: u128 = 60_000_000_000_000_000;

    fn two_escapees(is_race: bool) -> Stakes {
        let game =
            Escapes { supply: 100, sealed: 100, last_claimed: 0, escapees: vec![10, 30], is_race };
        Stakes::without_seasons(Price::STANDARD, &game)
    }

    #[test]
    fn no_wei_is_shown_beside_two_escapees_and_all_adds_up_to_the_pot() {
        for stakes in [true, false].map(two_escapees) {
            let parts =
                [10, 30].map(|id| stakes.holding(id)).map(|it| (it.for_owner, it.for_drawn));
            assert_eq!(parts, [56, 20].map(|shares| prize::split(shares * SHARE)));
            assert_eq!((stakes.unclaimed, stakes.to_win), (76 * SHARE, 24 * SHARE));
            assert_eq!(stakes.up_to(100), Some(70 * SHARE / 10 * 9));
            assert_eq!(stakes.up_to(53), None);
        }
    }

    #[test]
    fn a_claim_takes_the_earlier_prizes_only_in_a_race_and_never_the_second_prize() {
        let [race, ordered] = [true, false].map(two_escapees);
        assert_eq!([&race, &ordered].map(|it| it.holding(30).claimable), [76 * SHARE, 20 * SHARE]);
        assert_eq!(race.collectable([30]), 76 * SHARE / 10 * 9);
        assert_eq!(ordered.collectable([30]), 20 * SHARE / 10 * 9);
        assert_eq!(race.collectable([10, 20, 30]), ordered.collectable([10, 20, 30]));
    }
}
