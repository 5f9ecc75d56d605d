//! Paying out what tokens hold, in a game with seasons.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use alloy_primitives::Address;
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors::OwnerMustClaim;

use super::DutyOutcome;
use super::claims::{owner_in, owner_of};
use super::turn::Turn;
use crate::node::{ChainHead, View};
use crate::{Error, Event, Feed, Game, Player, Refusal, Result, Snapshot};

/// The owners of this many tokens are asked for in each poll. All have their turn.
const WATCHED: usize = 16;

/// A claim that keeps failing is tried about this often, so that its trouble stays told.
const LONGEST_REST: Duration = Duration::from_secs(60);

#[derive(Debug, Default)]
pub(super) struct Holders {
    pays_everybody: bool,
    /// Every token that holds money, with its owner, since any could be transferred.
    tokens: Vec<(u64, Address)>,
    /// The wei that tokens held, and how many wins there were, when that list was made.
    listed_at: Option<(u128, u64)>,
    /// Where the next poll's owners begin.
    watched_from: usize,
    /// The tokens that the game will not pay for, while they have these owners.
    left_to_owners: HashSet<(u64, Address)>,
    /// How often each token's claim has failed, and when it may be tried again.
    failures: HashMap<u64, (u32, Instant)>,
    turn: Turn,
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
            let ids = game.prizes_among(at, feed.tokens()).await?.holders();
            self.failures.retain(|id, _| ids.contains(id));
            (self.tokens, self.listed_at) = (game.owners(at, &ids).await?, Some(sums(at)));
        }
        let Some(id) = self.next(player.address()).filter(|&id| self.turn.has_come(id)) else {
            return Ok(Vec::new());
        };

        // Tries alternate, so that a second winner whom the chain will not call holds up nobody.
        let tries = self.failures.get(&id).map_or(0, |&(tries, _)| tries);
        let claim =
            if tries % 2 == 1 { player.claim_alone(id).await } else { player.claim(id).await };
        let error = match claim {
            Ok(claim) => {
                self.turn.lead();
                self.tokens.retain(|&(held, _)| held != id);
                let finales = claim.sent.finales(game.address()).into_iter();
                let finales = finales
                    .map(|season| DutyOutcome::SealedFinale { season, sent: claim.sent.clone() });
                let mut outcomes = Vec::from_iter(finales);
                outcomes.push(DutyOutcome::Claimed(Box::new(claim)));
                return Ok(outcomes);
            }
            Err(error) => error,
        };
        if let Some(Refusal::Game(OwnerMustClaim(refused))) = error.refusal() {
            self.left_to_owners.insert((id, refused.owner));
            return Ok(vec![DutyOutcome::LeftToOwner { id, owner: refused.owner }]);
        } else if matches!(error, Error::Unsigned(_)) {
            // A wallet elsewhere is offered each token in turn.
            self.tokens.sort_by_key(|&(held, _)| held == id);
            return Err(error);
        }
        let rest = Duration::from_secs(2_u64.saturating_pow(tries) - 1).min(LONGEST_REST);
        self.failures.insert(id, (tries + 1, Instant::now() + rest));
        // However the failure is worded, the chain shows whether somebody else was quicker.
        let is_outage = matches!(error, Error::NoAnswer { .. } | Error::NoRelay { .. });
        if !is_outage && is_empty(game, id).await.unwrap_or(false) {
            self.turn.stand_by();
            return Err(Error::AlreadyPaid { id });
        }
        Err(error)
    }

    /// A token that has failed comes after all that have not.
    fn next(&self, account: Address) -> Option<u64> {
        let retry_at = |(id, _): &(u64, Address)| self.failures.get(id).map(|&(_, time)| time);
        let is_due = |token @ &(_, owner): &(u64, Address)| {
            (self.pays_everybody || owner == account)
                && !self.left_to_owners.contains(token)
                && retry_at(token).is_none_or(|time| time <= Instant::now())
        };
        self.tokens.iter().copied().filter(is_due).min_by_key(retry_at).map(|(id, _)| id)
    }
}

async fn is_empty(game: &Game, id: u64) -> Result<bool> {
    Ok(game.prizes(&game.snapshot().await?).await?.claimable(id) == 0)
}

fn sums(at: &Snapshot) -> (u128, u64) {
    (at.books.funds.held, at.books.funds.wins)
}
