//! Claiming, sealing and closing unattended.

mod archive;
mod claims;
mod clock;
mod closes;
mod holders;
mod seals;
mod turn;

use std::time::{Duration, Instant};

use alloy_primitives::Address;

use self::claims::{Claims, Due};
use self::clock::ClockWatch;
use self::closes::Closes;
use self::holders::Holders;
use self::seals::Seals;
use self::turn::Turn;
use crate::expansions::Expansions;
use crate::{
    Block, Claim, ClosedSeason, EarlierTransaction, Error, Event, Feed, Player, Result, Sent,
    Snapshot,
};

/// The pause after a transaction that cost gas and failed, so that a fault cannot drain a wallet.
const PAUSE_AFTER_REVERT: Duration = Duration::from_secs(30);

/// How often it looks for the outcome of a transaction that it has stopped waiting for.
const RECOVERY_INTERVAL: Duration = Duration::from_secs(30);

/// What a keeper did, or failed to.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum DutyOutcome {
    /// It claimed what a token held.
    Claimed(Box<Claim>),
    /// It leaves the money of token `id` with it, since its `owner` is a contract that must claim.
    /// It looks again once the token has another.
    LeftToOwner { id: u64, owner: Address },
    /// It closed a season.
    Closed(Box<ClosedSeason>),
    /// It played a season's finale, with a seal or a claim.
    SealedFinale { season: u32, sent: Sent },
    /// It could not close the season, and will try again.
    CloseFailed(Error),
    /// It stored the hash of token `id`, and those of its round before it.
    SealedToken { id: u64, sent: Sent },
    /// It stored the hash of `block` in an [earlier](crate::earlier) expansion.
    StoredBlockHash { expansion: &'static str, block: u64, sent: Sent },
    /// It saved the signature of a round that an open action needs.
    SavedRound { round: u64 },
    /// A transaction that it had stopped waiting for has ended.
    Recovered(Box<EarlierTransaction>),
    /// A new block was this much older than this computer's clock, so a beacon game's rounds can be
    /// foreseen. It is told once, until the clock has recovered.
    SlowClock { seconds: u64 },
    /// It could not claim, and will try again.
    ClaimFailed(Error),
    /// It could not seal in the contract of `program`, and will try again.
    SealFailed { program: &'static str, error: Error },
    /// It could not save a round, and will try again.
    SaveFailed(Error),
}

/// When a duty that had these outcomes may next be done.
fn rest_after(outcomes: &[DutyOutcome]) -> Instant {
    use DutyOutcome::{ClaimFailed, CloseFailed, SealFailed};
    let has_reverted = outcomes.iter().any(|outcome| match outcome {
        ClaimFailed(error) | CloseFailed(error) | SealFailed { error, .. } => {
            error.is_paid_revert()
        }
        _ => false,
    });
    Instant::now() + if has_reverted { PAUSE_AFTER_REVERT } else { Duration::ZERO }
}

/// What one poll brought.
#[derive(Debug)]
#[non_exhaustive]
pub struct KeeperPoll {
    /// As [`Feed::poll`] gives them.
    pub events: Result<Vec<Event>>,
    /// They stand even if the events could not be read.
    pub outcomes: Vec<DutyOutcome>,
}

/// Does for a player what is due in a game. A new one does nothing until it is given a duty.
///
/// Once another is quicker at a duty, it waits up to 45 seconds before it next does that duty itself.
/// It never waits where claims race.
#[derive(Debug)]
pub struct Keeper {
    player: Player,
    claims: Option<Claims>,
    /// In place of `claims`, in a game with seasons.
    holders: Option<Holders>,
    seals: Option<Seals>,
    closes: Option<Closes>,
    /// For `claims`, in a game where a prize can wait.
    claim_turn: Turn,
    clock: ClockWatch,
    /// Whether the duties have yet to take in the feed's last news.
    has_news: bool,
    claim_at: Instant,
    seal_at: Instant,
    recover_at: Instant,
}

impl Keeper {
    /// Sends as `player`.
    pub fn new(player: Player) -> Self {
        let now = Instant::now();
        Self {
            player,
            claims: None,
            holders: None,
            seals: None,
            closes: None,
            claim_turn: Turn::default(),
            clock: ClockWatch::default(),
            has_news: true,
            claim_at: now,
            seal_at: now,
            recover_at: now,
        }
    }

    /// Claims all that the player's tokens hold, what is already waiting too.
    #[must_use]
    pub fn claiming(self) -> Self {
        Self { claims: Some(Claims::new(false)), holders: Some(Holders::new(false)), ..self }
    }

    /// Also has other owners paid: all that the game lets it pay, or in an `instant` game those that
    /// have approved the player.
    #[must_use]
    pub fn paying_everybody(self) -> Self {
        Self { claims: Some(Claims::new(true)), holders: Some(Holders::new(true)), ..self }
    }

    /// Closes each season as soon as its lull has passed. It never shuts a game down.
    #[must_use]
    pub fn closing(self) -> Self {
        Self { closes: Some(Closes::default()), ..self }
    }

    /// Seals the tokens and finales whose round has been out for `patience`. The next mint would seal them for
    /// nothing. It also saves, in the game's data folder, the rounds that open actions in
    /// `expansions` need, and stores the block hashes that [earlier](crate::earlier) contracts wait on.
    #[must_use]
    pub fn sealing(self, patience: Duration, expansions: Expansions) -> Self {
        Self { seals: Some(Seals::new(&self.player, patience, expansions)), ..self }
    }

    /// Polls `feed`, and does what is due. Its own questions share the feed's one call, and a prize
    /// that this shows is claimed before anything else is read. After a transaction that reverted,
    /// that duty rests for 30 seconds.
    pub async fn poll(&mut self, feed: &mut Feed) -> KeeperPoll {
        // The caller has had the last poll's outcomes.
        self.player.sender().acknowledge();
        let mut outcomes = Vec::new();
        let events = self.work(feed, &mut outcomes).await;
        KeeperPoll { events, outcomes }
    }

    async fn work(
        &mut self,
        feed: &mut Feed,
        outcomes: &mut Vec<DutyOutcome>,
    ) -> Result<Vec<Event>> {
        let (game, mut views) = (self.player.game().clone(), feed.views());
        views.extend(self.claims.iter().flat_map(|claims| claims.views(&self.player)));
        views.extend(self.holders.iter().flat_map(|holders| holders.views(&game)));
        views.extend(self.seals.iter().flat_map(|seals| seals.views(feed.snapshot())));
        let head = game.node().read_head(&views, Block::Pending).await?;

        let rules = feed.snapshot().rules;
        let urgent =
            self.claims.as_ref().and_then(|claims| claims.just_escaped(&self.player, &head));
        if let Some(id) = urgent {
            self.claim(feed.snapshot(), Ok(Some(Due::Own(id))), outcomes).await;
        }
        let news = feed.advance(&head).await?;
        if rules.has_rounds {
            // An endpoint that fails here fails the duties below, which tell of it.
            let lag =
                self.clock.look(game.node(), news.is_some().then_some(feed.snapshot().block)).await;
            outcomes.extend(lag.ok().flatten().map(|seconds| DutyOutcome::SlowClock { seconds }));
        }
        self.has_news |= news.is_some();
        let events = news.unwrap_or_default();

        if rules.has_seasons {
            if let Some(holders) = &mut self.holders {
                holders.take_note(&events, feed.snapshot(), &head, &game);
                if Instant::now() >= self.claim_at {
                    let done = holders.pay_next(&self.player, feed).await;
                    self.claim_at = rest_after(&done);
                    outcomes.extend(done);
                }
            }
            if let Some(closes) = &mut self.closes {
                outcomes.extend(closes.tend(&self.player, feed.snapshot(), head.time).await);
            }
        } else if let Some(claims) = &mut self.claims {
            claims.take_note(&events, feed.snapshot());
            let due = claims.due(&self.player, feed, &head, self.has_news).await;
            self.has_news &= due.is_err();
            self.claim(feed.snapshot(), due.map(|id| id.filter(|_| urgent.is_none())), outcomes)
                .await;
        }
        if let Some(seals) = &mut self.seals {
            if Instant::now() >= self.seal_at {
                let done = seals.tend(feed.snapshot(), &head).await;
                self.seal_at = rest_after(&done);
                outcomes.extend(done);
            }
            outcomes.extend(seals.archive.tend(&game, feed.snapshot(), head.time).await);
        }
        if Instant::now() >= self.recover_at {
            self.recover_at = Instant::now() + RECOVERY_INTERVAL;
            let left_open =
                seals::impatient(&self.player).sender().recover().await.unwrap_or_default();
            let ended = left_open.into_iter().filter(|earlier| earlier.fate.is_some());
            outcomes.extend(ended.map(|earlier| DutyOutcome::Recovered(Box::new(earlier))));
        }
        Ok(events)
    }

    async fn claim(
        &mut self,
        &Snapshot { rules, last_claimed, .. }: &Snapshot,
        due: Result<Option<Due>>,
        outcomes: &mut Vec<DutyOutcome>,
    ) {
        let claim = match due {
            Ok(_) if Instant::now() < self.claim_at => return,
            Ok(Some(_)) if rules.reserves_prizes && !self.claim_turn.has_come(last_claimed) => {
                return;
            }
            Ok(Some(Due::Own(id))) => self.player.claim_under(rules, id).await,
            Ok(Some(Due::Approved(id))) => self.player.claim_for(id).await,
            Ok(None) => return,
            Err(error) => Err(error),
        };
        match &claim {
            Ok(_) => self.claim_turn.lead(),
            Err(Error::AlreadyPaid { .. } | Error::TransactionReverted { .. }) => {
                self.claim_turn.stand_by()
            }
            Err(_) => {}
        }
        if claim.as_ref().is_err_and(Error::is_paid_revert) {
            self.claim_at = Instant::now() + PAUSE_AFTER_REVERT;
        }
        outcomes.push(
            claim.map_or_else(DutyOutcome::ClaimFailed, |claim| {
                DutyOutcome::Claimed(Box::new(claim))
            }),
        );
    }
}
