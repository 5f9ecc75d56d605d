//! What each token has won, can collect, and could still win.

pub(crate) mod awards;

use std::collections::BTreeMap;

use dungeon_miners_abi::IDungeonMiners::claimableCall;
use dungeon_miners_decisions::stakes::{Awarded, Escapes, Stakes, Win};
use dungeon_miners_engine::outlook::season_index;
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{LAST_CHAMBER, Status};

use self::awards::Award;
use crate::store::Store;
use crate::{Contract, Result, Snapshot, Tokens};

/// One token's part in the pot, in wei.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stake {
    /// The season that it plays in, if the game has any.
    pub season: Option<u32>,
    /// What its owner is paid for it: its prize, second prizes and refund.
    pub for_owner: u128,
    /// What the game's `claimable` gives. Without seasons that is a whole prize, with the tenth that
    /// goes to another token, and where claims race with the earlier escapees' prizes.
    pub claimable: u128,
    /// With seasons, its own part of the prize that it won, whether or not that has been collected.
    pub won: Option<u128>,
    /// While it lives, the most that this part can come to, unless more gifts come.
    pub up_to: Option<u128>,
}

/// The prizes at one block, with those that published rounds decide.
#[derive(Clone, Debug)]
pub struct Prizes {
    stakes: Stakes,
    /// `None` in a game without seasons.
    closes: Option<Vec<Close>>,
}

impl Prizes {
    /// `tokens` must have all from [`Prizes::first_needed`] on.
    pub(crate) async fn read(
        game: &Contract,
        at: &Snapshot,
        tokens: &Tokens,
        folder: &Store,
    ) -> Result<Self> {
        let Some(ahead) = &tokens.ahead else {
            let escapes = Escapes {
                supply: at.supply,
                sealed: at.sealed_supply(),
                last_claimed: at.last_claimed,
                escapees: tokens.escapees(at.last_claimed).map(|token| token.id).collect(),
                is_race: !at.rules.reserves_prizes,
            };
            return Ok(Self { stakes: Stakes::without_seasons(at.price, &escapes), closes: None });
        };
        let (mut wins, mut held) = (Vec::new(), BTreeMap::new());
        for Award { win, claimable } in awards::all(game, at, folder).await? {
            let sums = claimable.map(|wei| wei.saturating_to::<u128>());
            held.extend([win.id, win.second_id].into_iter().zip(sums));
            wins.push(win);
        }
        if at.is_shut_down() {
            let ids = Vec::from_iter(at.books.funds.cut_off + 1..=at.supply);
            let sums = game.view_each(|id| claimableCall { tokenId: id }, &ids, at.block).await?;
            for (id, wei) in ids.into_iter().zip(sums) {
                held.insert(id, wei.ok_or_else(|| game.unrecognised())?.saturating_to());
            }
        }
        let chain = Awarded { counts: at.books.counts, pot: at.pot().saturating_to(), wins, held };
        let stakes = Stakes::with_seasons(chain, &ahead.outlook);
        Ok(Self { stakes, closes: Some(tokens.closes().to_vec()) })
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
        let (holding, lives) =
            (self.stakes.holding(id), matches!(status, Status::Exploring | Status::Arriving));
        Stake {
            season: self.closes.as_ref().map(|closes| season_index(closes, id) as u32 + 1),
            for_owner: holding.for_owner,
            claimable: holding.claimable,
            won: self.win_of(id).map(|win| win.first),
            up_to: self.stakes.up_to(id).filter(|_| lives),
        }
    }

    /// As [`Stake::claimable`].
    pub fn claimable(&self, id: u64) -> u128 {
        self.stakes.holding(id).claimable
    }

    /// Whose the whole pot is.
    pub fn stakes(&self) -> &Stakes {
        &self.stakes
    }

    /// Every win of a game with seasons, oldest first.
    pub fn wins(&self) -> &[Win] {
        &self.stakes.wins
    }

    /// What Miner `id` won, in such a game.
    pub fn win_of(&self, id: u64) -> Option<Win> {
        self.stakes.win_of(id)
    }

    /// The tokens that have something to collect. Winners come first, as their claims deliver the
    /// second prizes.
    pub fn holders(&self) -> Vec<u64> {
        let mut ids = Vec::from_iter(self.stakes.holdings.iter().map(|holding| holding.id));
        ids.sort_by_cached_key(|&id| !self.has_own_prize(id));
        ids
    }

    /// Whether what token `id` can collect includes a prize that its own Miner won.
    pub fn has_own_prize(&self, id: u64) -> bool {
        match self.win_of(id) {
            Some(win) => !win.is_claimed,
            None => self.closes.is_none() && self.claimable(id) > 0,
        }
    }
}
