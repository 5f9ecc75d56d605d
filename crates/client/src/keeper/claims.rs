//! Which prize to claim in a game without seasons. It rests on the tokens' hashes and the game's views, and never on logs.

use alloy_primitives::{Address, U256};

use dungeon_miners_abi::IDungeonMiners::{
    claimableCall, getApprovedCall, isApprovedForAllCall, ownerOfCall,
};
use dungeon_miners_engine::{LAST_CHAMBER, Status};

use crate::node::{ChainHead, View};
use crate::{Event, Feed, Game, Player, Result, Snapshot, earlier};

/// Miners this near the exit are watched, since a few mints can come between two polls.
const WATCHED_CHAMBERS: u8 = 6;

/// The owners of this many of the newest escapees are watched. The rest are read with each mint.
const WATCHED_ESCAPEES: usize = 16;

/// A Miner whose prize is to be claimed.
#[derive(Clone, Copy)]
pub(super) enum Due {
    /// The player's, or in a beacon game anybody's.
    Own(u64),
    /// One whose owner has approved the player.
    Approved(u64),
}

#[derive(Debug, Default)]
pub(super) struct Claims {
    pays_everybody: bool,
    /// Everybody's Miners with a prize and their owners, since any could be transferred to the player.
    escapees: Vec<(u64, Address)>,
    /// Those that are about to have one, in a game where claims race.
    contenders: Vec<u64>,
    /// Every token up to this one has been looked at since its run ended.
    judged: u64,
    last_claimed: u64,
}

impl Claims {
    pub fn new(pays_everybody: bool) -> Self {
        Self { pays_everybody, ..Self::default() }
    }

    pub fn views(&self, player: &Player) -> Vec<View> {
        let (game, watched) = (player.game(), self.escapees.iter().rev().take(WATCHED_ESCAPEES));
        let mut views: Vec<_> = watched.clone().map(|&(id, _)| owner_of(game, id)).collect();
        views.extend(
            self.contenders.iter().flat_map(|&id| [owner_of(game, id), claimable(game, id)]),
        );
        if self.pays_everybody && !self.escapees.is_empty() {
            views.push(earlier::claim_for_sign(game.contract()));
            views.extend(watched.flat_map(|&escapee| approvals(player, escapee)));
        }
        views
    }

    /// The player's newest Miner that `head` shows to have got out.
    pub fn just_escaped(&self, player: &Player, head: &ChainHead) -> Option<u64> {
        let game = player.game();
        self.contenders.iter().copied().rfind(|&id| {
            head.get(&claimable(game, id)).is_some_and(|prize| !prize.is_zero())
                && owner_in(head, game, id) == Some(player.address())
        })
    }

    /// Forgets its judgements if the chain has taken back a hash or a claim.
    pub fn take_note(&mut self, events: &[Event], at: &Snapshot) {
        let undoes =
            |event: &Event| matches!(event, Event::Reorganised { .. } | Event::Restarted(_));
        if at.last_claimed < self.last_claimed || events.iter().any(undoes) {
            *self = Self::new(self.pays_everybody);
        }
        self.last_claimed = at.last_claimed;
    }

    /// Claiming for the newest escapee settles all before it. So where that takes their shares, the
    /// owners who trust the player are paid oldest first.
    pub async fn due(
        &mut self,
        player: &Player,
        feed: &Feed,
        head: &ChainHead,
        has_news: bool,
    ) -> Result<Option<Due>> {
        let (game, at) = (player.game(), feed.snapshot());
        self.escapees.retain(|&(id, _)| id > at.last_claimed);
        for (id, owner) in &mut self.escapees {
            match owner_in(head, game, *id) {
                Some(now) => *owner = now,
                None if has_news => *owner = game.owner(*id).await?,
                None => {}
            }
        }
        if has_news {
            self.judge(game, feed).await?;
        }
        let pays_all = self.pays_everybody && at.rules.reserves_prizes;

        let has_claim_for = head.get(&earlier::claim_for_sign(game.contract())).is_some();
        let is_approved = |&&escapee: &&(u64, Address)| {
            let [of_token, of_all] = approvals(player, escapee).map(|view| head.get(&view));
            of_token == Some(player.address().into_word().into()) || of_all == Some(U256::ONE)
        };
        let approved =
            self.escapees.iter().find(is_approved).filter(|_| has_claim_for && !pays_all);
        let own = self.escapees.iter().rfind(|&&(_, owner)| pays_all || owner == player.address());
        Ok(match (approved, own) {
            (Some(&(id, _)), own) if own.is_none_or(|&(own, _)| id < own) => {
                Some(Due::Approved(id))
            }
            (_, own) => own.map(|&(id, _)| Due::Own(id)),
        })
    }

    async fn judge(&mut self, game: &Game, feed: &Feed) -> Result<()> {
        let (at, recent, after) =
            (feed.snapshot(), feed.tokens(), self.judged.max(self.last_claimed));
        let older = match recent.get(after + 1) {
            None if after < at.supply => Some(game.tokens(at, after + 1..=at.supply).await?),
            _ => None,
        };
        let tokens = older.as_ref().unwrap_or(recent);
        self.escapees.extend(tokens.escapees(after).map(|token| (token.id, token.owner)));
        let newest = tokens.all().iter().rfind(|token| token.hash.is_some());
        self.judged =
            newest.map_or(0, |token| token.id.saturating_sub(LAST_CHAMBER.into())).max(after);

        let is_near = |token: &&_| {
            let miner = recent.miner(token);
            !at.rules.reserves_prizes
                && miner.status == Status::Exploring
                && miner.chamber + WATCHED_CHAMBERS >= LAST_CHAMBER
        };
        self.contenders = recent.all().iter().filter(is_near).map(|token| token.id).collect();
        Ok(())
    }
}

pub(super) fn owner_of(game: &Game, id: u64) -> View {
    game.contract().view_of(&ownerOfCall { tokenId: U256::from(id) })
}

fn approvals(player: &Player, (id, owner): (u64, Address)) -> [View; 2] {
    let (game, operator) = (player.game().contract(), player.address());
    let of_token = game.view_of(&getApprovedCall { tokenId: U256::from(id) });
    [of_token, game.view_of(&isApprovedForAllCall { owner, operator })]
}

fn claimable(game: &Game, id: u64) -> View {
    game.contract().view_of(&claimableCall { tokenId: U256::from(id) })
}

pub(super) fn owner_in(head: &ChainHead, game: &Game, id: u64) -> Option<Address> {
    head.get(&owner_of(game, id)).map(|word| Address::from_word(word.into()))
}
