//! Paying out what tokens hold, in a game with seasons.

use std::collections::{HashSet, VecDeque};

use alloy_primitives::Address;
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors::{NotEscaped, OwnerMustClaim};

use super::DutyOutcome;
use super::claims::{owner_in, owner_of};
use crate::node::{ChainHead, View};
use crate::{Error, Event, Feed, Game, Player, Refusal, Result, Snapshot};

/// The owners of this many tokens are asked for in each poll. All have their turn.
const WATCHED: usize = 16;

#[derive(Debug, Default)]
pub(super) struct Holders {
    pays_everybody: bool,
    /// Every token that holds money, with its owner, since any could be transferred.
    tokens: VecDeque<(u64, Address)>,
    /// The wei that tokens held, and how many wins there were, when that list was made.
    listed_at: Option<(u128, u64)>,
    /// Where the next poll's owners begin.
    watched_from: usize,
    /// The tokens that the game will not pay for, while they have these owners.
    left_to_owners: HashSet<(u64, Address)>,
    /// The tokens whose last claim failed, which may have been for its second prize.
    failed: HashSet<u64>,
}

impl Holders {
    pub fn new(pays_everybody: bool) -> Self {
        Self { pays_everybody, ..Self::default() }
    }

    pub fn views(&self, game: &Game) -> Vec<View> {
        let watched = self.tokens.iter().skip(self.watched_from).take(WATCHED);
        watched.map(|&(id, _)| owner_of(game, id)).collect()
    }

    pub fn take_note(&mut self, events: &[Event], at: &Snapshot, head: &ChainHead, game: &Game) {
        use Event::{Reorganised, Restarted, Won};
        let moves_money =
            |event: &Event| matches!(event, Won(_) | Reorganised { .. } | Restarted(_));
        self.listed_at.take_if(|&mut listed| listed != sums(at) || events.iter().any(moves_money));
        for (id, owner) in &mut self.tokens {
            *owner = owner_in(head, game, *id).unwrap_or(*owner);
        }
        let next = self.watched_from + WATCHED;
        self.watched_from = if next < self.tokens.len() { next } else { 0 };
    }

    pub async fn pay_next(&mut self, player: &Player, feed: &Feed) -> Vec<DutyOutcome> {
        self.try_next(player, feed)
            .await
            .unwrap_or_else(|error| vec![DutyOutcome::ClaimFailed(error)])
    }

    async fn try_next(&mut self, player: &Player, feed: &Feed) -> Result<Vec<DutyOutcome>> {
        let (game, at) = (player.game(), feed.snapshot());
        if self.listed_at.is_none() {
            let mut ids = game.prizes_among(at, feed.tokens()).await?.holders();
            ids.sort_by_key(|id| self.failed.contains(id));
            (self.tokens, self.listed_at) = (game.owners(at, &ids).await?.into(), Some(sums(at)));
        }
        let is_due = |token @ &(_, owner): &(u64, Address)| {
            (self.pays_everybody || owner == player.address())
                && !self.left_to_owners.contains(token)
        };
        let due = self.tokens.iter().position(is_due).and_then(|place| self.tokens.remove(place));
        let Some((id, owner)) = due else { return Ok(Vec::new()) };

        // Tries alternate, so that a second winner whom the chain will not call holds up nobody.
        let is_retry = self.failed.remove(&id);
        let claim = if is_retry { player.claim_alone(id).await } else { player.claim(id).await };
        let error = match claim {
            Ok(claim) => {
                let finales = claim.sent.finales(game.address()).into_iter();
                let finales = finales
                    .map(|season| DutyOutcome::SealedFinale { season, sent: claim.sent.clone() });
                let mut outcomes = Vec::from_iter(finales);
                outcomes.push(DutyOutcome::Claimed(Box::new(claim)));
                return Ok(outcomes);
            }
            Err(error) => error,
        };
        // It goes to the back, so that it holds up no other.
        self.tokens.push_back((id, owner));
        match error.refusal() {
            Some(Refusal::Game(OwnerMustClaim(refused))) => {
                self.left_to_owners.insert((id, refused.owner));
                Ok(vec![DutyOutcome::LeftToOwner { id, owner: refused.owner }])
            }
            // Somebody else was quicker.
            Some(Refusal::Game(NotEscaped(_))) => Err(Error::AlreadyPaid { id }),
            _ => {
                self.failed
                    .extend((!is_retry && !matches!(error, Error::Unsigned(_))).then_some(id));
                Err(error)
            }
        }
    }
}

fn sums(at: &Snapshot) -> (u128, u64) {
    (at.books.funds.held, at.books.funds.wins)
}
