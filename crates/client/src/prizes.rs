//! What each token has won, can collect, and could still win.

use std::collections::BTreeMap;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{claimableCall, getWinsCall};
use dungeon_miners_engine::{LAST_CHAMBER, Status, ledger, prize};

use crate::{Contract, Result, Snapshot, Tokens};

/// So many wins can be read within a node's usual limits on a call.
const WINS_PER_CALL: u64 = 250;

/// A prize that a Miner won in a game with seasons, by its escape or in a finale.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The Miner.
    pub id: u64,
    /// Its own part, in wei.
    pub first: u128,
    /// The token that drew the second prize.
    pub second_id: u64,
    /// The second prize, in wei.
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

/// One token's part in the pot, in wei. A game without seasons has only `claimable`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stake {
    /// The season that it plays in.
    pub season: Option<u32>,
    /// All that it can collect: its prize, second prizes and refund. Without seasons, its whole prize.
    pub claimable: u128,
    /// Its own part of the prize that it won, whether or not that has been collected.
    pub won: Option<u128>,
    /// While it lives, the most that this part can come to, unless more gifts come.
    pub up_to: Option<u128>,
}

/// The prizes at one block, with those that published rounds decide.
#[derive(Clone, Debug)]
pub struct Prizes {
    at: Snapshot,
    /// None of the tokens themselves, but their seasons and what lies ahead.
    tokens: Tokens,
    wins: Vec<Win>,
    held: BTreeMap<u64, u128>,
}

impl Prizes {
    /// `tokens` must have all from [`Prizes::first_needed`] on.
    pub(crate) async fn read(game: &Contract, at: &Snapshot, tokens: &Tokens) -> Result<Self> {
        let mut prizes = Self::after(game, at, tokens, 0).await?;
        if at.is_shut_down() {
            let ids = Vec::from_iter(at.books.funds.cut_off + 1..=at.supply);
            let held = game.view_each(|id| claimableCall { tokenId: id }, &ids, at.block).await?;
            let held = held.into_iter().map(|wei| wei.unwrap_or_default().saturating_to::<u128>());
            prizes.held.extend(ids.into_iter().zip(held));
        } else if !at.rules.has_seasons {
            let mut previous = at.last_claimed;
            for token in tokens.escapees(at.last_claimed) {
                prizes.held.insert(token.id, prize::prize(at.price, token.id, previous));
                // Where claims race, a prize includes the unclaimed ones before it.
                previous = if at.rules.reserves_prizes { token.id } else { previous };
            }
        }
        Ok(prizes)
    }

    /// Only what the wins after the first `skip` tell.
    pub(crate) async fn after(
        game: &Contract,
        at: &Snapshot,
        tokens: &Tokens,
        skip: u64,
    ) -> Result<Self> {
        let (mut wins, mut held, sealed) = (Vec::new(), BTreeMap::new(), at.books.funds.wins);
        for skip in (skip..sealed).step_by(WINS_PER_CALL as usize) {
            let page = getWinsCall { skip: U256::from(skip), count: U256::from(WINS_PER_CALL) };
            for win in game.view(page, at.block.into()).await? {
                held.insert(win.tokenId, win.claimable.saturating_to());
                held.insert(win.secondTokenId, win.secondClaimable.saturating_to());
                wins.push(Win {
                    id: win.tokenId,
                    first: win.first.saturating_to(),
                    second_id: win.secondTokenId,
                    second: win.second.saturating_to(),
                    is_claimed: win.isClaimed,
                });
            }
        }
        let coming = tokens.coming_wins().iter().skip(skip.saturating_sub(sealed) as usize);
        for win in coming.map(|(win, _)| Win::from(win)) {
            *held.entry(win.id).or_default() += win.first;
            *held.entry(win.second_id).or_default() += win.second;
            wins.push(win);
        }
        let mut tokens = tokens.clone();
        tokens.keep_since(u64::MAX);
        Ok(Self { at: *at, tokens, wins, held })
    }

    /// The oldest token whose run has to be replayed to tell the prizes.
    pub(crate) fn first_needed(at: &Snapshot) -> u64 {
        match at.rules.has_seasons {
            true => at.sealed_supply().saturating_sub(LAST_CHAMBER.into()),
            false => at.last_claimed + 1,
        }
    }

    /// Of token `id`, whose Miner stands so.
    pub fn of(&self, id: u64, status: Status) -> Stake {
        let claimable = self.claimable(id);
        if !self.at.rules.has_seasons {
            return Stake { claimable, ..Stake::default() };
        }
        let lives =
            matches!(status, Status::Exploring | Status::Arriving) && !self.at.is_shut_down();
        let ahead = self.tokens.ahead.as_ref().filter(|_| lives);
        Stake {
            season: Some(self.tokens.season_of(id)),
            claimable,
            won: self.win_of(id).map(|win| win.first),
            up_to: ahead.map(|ahead| prize::split(ahead.outlook.most(id)).0),
        }
    }

    /// As [`Stake::claimable`].
    pub fn claimable(&self, id: u64) -> u128 {
        self.held.get(&id).copied().unwrap_or(0)
    }

    /// Every win of a game with seasons, oldest first.
    pub fn wins(&self) -> &[Win] {
        &self.wins
    }

    /// What Miner `id` won, in such a game.
    pub fn win_of(&self, id: u64) -> Option<Win> {
        // Wins are decided in the order of their Miners.
        self.wins.binary_search_by_key(&id, |win| win.id).ok().map(|place| self.wins[place])
    }

    /// The tokens that have something to collect. Winners come first, as their claims deliver the
    /// second prizes.
    pub fn holders(&self) -> Vec<u64> {
        let held = self.held.iter().filter(|&(_, &wei)| wei > 0);
        let mut ids = Vec::from_iter(held.map(|(&id, _)| id));
        ids.sort_by_cached_key(|&id| !self.has_own_prize(id));
        ids
    }

    /// Whether what token `id` can collect includes a prize that its own Miner won.
    pub fn has_own_prize(&self, id: u64) -> bool {
        match self.win_of(id) {
            Some(win) => !win.is_claimed,
            None => !self.at.rules.has_seasons && self.claimable(id) > 0,
        }
    }
}
