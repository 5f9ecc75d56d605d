//! Claiming and sealing unattended.

mod archive;
mod claims;
mod clock;
mod seals;

use std::time::{Duration, Instant};

use dungeon_miners_engine::Entropy;

use self::archive::Archive;
use self::claims::{Claims, Due};
use self::clock::ClockWatch;
use self::seals::Seals;
use crate::expansions::Expansions;
use crate::{Block, Claim, Earlier, Error, Event, Feed, Player, Result, Sent};

/// The pause after a transaction that cost gas and failed, so that a fault cannot drain a wallet.
const PAUSE_AFTER_REVERT: Duration = Duration::from_secs(30);

/// How often it looks for the outcome of a transaction that it has stopped waiting for.
const RECOVERY_INTERVAL: Duration = Duration::from_secs(30);

/// What a keeper did, or failed to.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Chore {
    /// It claimed a prize.
    Claimed(Box<Claim>),
    /// It stored the hash of token `id`, and in a beacon game those of its round before it.
    SealedToken { id: u64, sent: Sent },
    /// It stored the hash of `block` in an expansion.
    SealedAction { expansion: &'static str, block: u64, sent: Sent },
    /// It saved the signature of a round that an open action needs.
    SavedRound { round: u64 },
    /// A transaction that it had stopped waiting for has ended.
    Recovered(Box<Earlier>),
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

/// What one poll brought.
#[derive(Debug)]
#[non_exhaustive]
pub struct Shift {
    /// As [`Feed::poll`] gives them.
    pub events: Result<Vec<Event>>,
    /// They stand even if the events could not be read.
    pub chores: Vec<Chore>,
}

/// Does for a player what is due in a game. A new one does nothing until it is given a duty.
#[derive(Debug)]
pub struct Keeper {
    player: Player,
    claims: Option<Claims>,
    seals: Option<(Seals, Archive)>,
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
            seals: None,
            clock: ClockWatch::default(),
            has_news: true,
            claim_at: now,
            seal_at: now,
            recover_at: now,
        }
    }

    /// Claims the player's prizes, those already waiting too.
    #[must_use]
    pub fn claiming(self) -> Self {
        Self { claims: Some(Claims::new(false)), ..self }
    }

    /// Also has other escapees' owners paid: all in a beacon game, and elsewhere those that have
    /// approved the player.
    #[must_use]
    pub fn paying_everybody(self) -> Self {
        Self { claims: Some(Claims::new(true)), ..self }
    }

    /// Seals what has waited for `patience`, in the game and in `expansions`. The next mint or
    /// action would seal it for nothing. In a beacon game it also saves, in the game's data folder,
    /// the rounds that open actions need.
    #[must_use]
    pub fn sealing(self, patience: Duration, expansions: Expansions) -> Self {
        let archive = Archive::new(&expansions);
        Self { seals: Some((Seals::new(&self.player, patience, expansions), archive)), ..self }
    }

    /// Polls `feed`, and does what is due. Its own questions share the feed's one call, and a prize
    /// that this shows is claimed before anything else is read. After a transaction that reverted,
    /// that duty rests for 30 seconds.
    pub async fn poll(&mut self, feed: &mut Feed) -> Shift {
        // The caller has had the last shift's chores.
        self.player.sender().acknowledge();
        let mut chores = Vec::new();
        let events = self.work(feed, &mut chores).await;
        Shift { events, chores }
    }

    async fn work(&mut self, feed: &mut Feed, chores: &mut Vec<Chore>) -> Result<Vec<Event>> {
        let (game, mut probes) = (self.player.game().clone(), feed.probes());
        probes.extend(self.claims.iter().flat_map(|claims| claims.probes(&self.player)));
        probes.extend(self.seals.iter().flat_map(|(seals, _)| seals.probes(feed.snapshot())));
        let glance = game.node().glance(&probes, Block::Pending).await?;

        let urgent =
            self.claims.as_ref().and_then(|claims| claims.just_escaped(&self.player, &glance));
        if let Some(id) = urgent {
            self.claim(Ok(Some(Due::Own(id))), chores).await;
        }
        let news = feed.advance(&glance).await?;
        if feed.snapshot().mode == Entropy::Beacon {
            // An endpoint that fails here fails the duties below, which tell of it.
            let lag =
                self.clock.look(game.node(), news.is_some().then_some(feed.snapshot().block)).await;
            chores.extend(lag.ok().flatten().map(|seconds| Chore::SlowClock { seconds }));
        }
        self.has_news |= news.is_some();
        let events = news.unwrap_or_default();

        if let Some(claims) = &mut self.claims {
            claims.take_note(&events, feed.snapshot());
            let due = claims.due(&self.player, feed, &glance, self.has_news).await;
            self.has_news &= due.is_err();
            self.claim(due.map(|id| id.filter(|_| urgent.is_none())), chores).await;
        }
        if let Some((seals, archive)) = &mut self.seals {
            if Instant::now() >= self.seal_at {
                let done = seals.tend(feed.snapshot(), &glance).await;
                if done.iter().any(|chore| matches!(chore, Chore::SealFailed { error, .. } if error.is_paid_revert())) {
                    self.seal_at = Instant::now() + PAUSE_AFTER_REVERT;
                }
                chores.extend(done);
            }
            chores.extend(archive.tend(&game, feed.snapshot(), glance.time).await);
        }
        if Instant::now() >= self.recover_at {
            self.recover_at = Instant::now() + RECOVERY_INTERVAL;
            let earlier =
                seals::impatient(&self.player).sender().recover().await.unwrap_or_default();
            let ended = earlier.into_iter().filter(|earlier| earlier.fate.is_some());
            chores.extend(ended.map(|earlier| Chore::Recovered(Box::new(earlier))));
        }
        Ok(events)
    }

    async fn claim(&mut self, due: Result<Option<Due>>, chores: &mut Vec<Chore>) {
        let claim = match due {
            Ok(_) if Instant::now() < self.claim_at => return,
            Ok(Some(Due::Own(id))) => self.player.claim(id).await,
            Ok(Some(Due::Approved(id))) => self.player.claim_for(id).await,
            Ok(None) => return,
            Err(error) => Err(error),
        };
        if claim.as_ref().is_err_and(Error::is_paid_revert) {
            self.claim_at = Instant::now() + PAUSE_AFTER_REVERT;
        }
        chores.push(claim.map_or_else(Chore::ClaimFailed, |claim| Chore::Claimed(Box::new(claim))));
    }
}
