//! Claiming and sealing unattended.

mod clock;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use alloy_primitives::Address;
use dungeon_miners_engine::{LAST_CHAMBER, Mode};

use self::clock::ClockWatch;
use crate::expansions::{Expansion, Expansions};
use crate::{Error, Notice, Player, Result, RoundSeal, Sent, Snapshot};

/// The pause after a transaction that cost gas and failed, so that a fault cannot drain a wallet.
const PAUSE_AFTER_REVERT: Duration = Duration::from_secs(30);

/// What a keeper did, or failed to.
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Chore {
    /// It claimed the prize of Miner `id`.
    Claimed { id: u64, sent: Sent },
    /// It stored the hash of token `id`, and in a beacon game those of its round before it.
    SealedToken { id: u64, sent: Sent },
    /// It stored the hash of `block` in an expansion.
    SealedAction { expansion: &'static str, block: u64, sent: Sent },
    /// A new block was this much older than this computer's clock, so a beacon game's rounds can be
    /// foreseen. It is told once, until the clock has recovered.
    SlowClock { seconds: u64 },
    /// It could not claim, and will try again.
    ClaimFailed(Error),
    /// It could not seal in the contract of `program`, and will try again.
    SealFailed { program: &'static str, error: Error },
}

/// Does for a player what is due in a game. A new one does nothing until it is given a duty.
#[derive(Debug)]
pub struct Keeper {
    player: Player,
    claims: bool,
    pays_everybody: bool,
    clock: ClockWatch,
    sealing: Option<(Duration, Expansions)>,
    /// Everybody's Miners with a prize, since any of them could be transferred to the player.
    escapees: Vec<u64>,
    /// Every token up to this one has been looked at since its run ended.
    judged: u64,
    /// For each program, its unsealed block and when that was first seen.
    waiting: HashMap<&'static str, (u64, Instant)>,
    /// The expansions that are known to be this game's.
    checked: Vec<Address>,
    resume_at: Instant,
}

impl Keeper {
    /// Sends as `player`.
    pub fn new(player: Player) -> Self {
        Self {
            player,
            claims: false,
            pays_everybody: false,
            clock: ClockWatch::default(),
            sealing: None,
            escapees: Vec::new(),
            judged: 0,
            waiting: HashMap::new(),
            checked: Vec::new(),
            resume_at: Instant::now(),
        }
    }

    /// Claims the player's prizes, those already waiting too.
    #[must_use]
    pub fn claiming(self) -> Self {
        Self { claims: true, ..self }
    }

    /// Also has every other escapee's owner paid, which only a beacon game allows.
    #[must_use]
    pub fn paying_everybody(self) -> Self {
        Self { claims: true, pays_everybody: true, ..self }
    }

    /// Seals what has waited for `patience`, in the game and in `expansions`. The next mint or
    /// action would seal it for nothing.
    #[must_use]
    pub fn sealing(self, patience: Duration, expansions: Expansions) -> Self {
        Self { sealing: Some((patience, expansions)), ..self }
    }

    /// Does what is due as of a snapshot, such as a [`Feed`](crate::Feed)'s. For 30 seconds after
    /// a transaction that reverted, it does nothing and gives `None`.
    pub async fn tend(&mut self, at: &Snapshot) -> Option<Vec<Chore>> {
        if Instant::now() < self.resume_at {
            return None;
        }
        let mut chores = Vec::new();
        if at.mode == Mode::Beacon {
            // An endpoint that fails here fails the duties below, which tell of it.
            let lag = self.clock.look(self.player.game().node(), at.block).await.ok().flatten();
            chores.extend(lag.map(|seconds| Chore::SlowClock { seconds }));
        }
        if self.claims {
            chores.extend(self.claim(at).await.unwrap_or_else(|e| Some(Chore::ClaimFailed(e))));
        }
        if let Some((patience, expansions)) = self.sealing.clone() {
            let failed = |program| move |error| Some(Chore::SealFailed { program, error });
            let game = self.player.game().contract().name();
            chores.extend(self.seal_token(at, patience).await.unwrap_or_else(failed(game)));
            for expansion in expansions.each() {
                let sealed = self.seal_action(&expansions, &expansion, patience).await;
                chores.extend(sealed.unwrap_or_else(failed(expansion.name())));
            }
        }
        let cost_gas = |chore: &Chore| match chore {
            Chore::ClaimFailed(error) | Chore::SealFailed { error, .. } => error.is_paid_revert(),
            _ => false,
        };
        if chores.iter().any(cost_gas) {
            self.resume_at = Instant::now() + PAUSE_AFTER_REVERT;
        }
        Some(chores)
    }

    async fn claim(&mut self, at: &Snapshot) -> Result<Option<Chore>> {
        let game = self.player.game();
        if self.judged > at.supply.saturating_sub(LAST_CHAMBER.into()) {
            // The chain has started again.
            (self.judged, self.escapees) = (0, Vec::new());
        }
        let (escapees, judged) = game.escapees(at, self.judged.max(at.last_claimed)).await?;
        self.escapees.extend(escapees.iter().map(|token| token.id));
        self.escapees.retain(|&id| id > at.last_claimed);
        self.judged = judged;

        // Claiming for the newest escapee settles all before it.
        for &id in self.escapees.iter().rev() {
            let is_own = game.owner(id).await? == self.player.address();
            if is_own || (self.pays_everybody && at.mode == Mode::Beacon) {
                if is_own {
                    game.node().notify(Notice::Claiming { id });
                }
                let sent = self.player.claim(id).await?.sent;
                self.escapees.retain(|&later| later > id);
                return Ok(Some(Chore::Claimed { id, sent }));
            }
        }
        Ok(None)
    }

    async fn seal_token(&mut self, at: &Snapshot, patience: Duration) -> Result<Option<Chore>> {
        if at.arriving > 0 {
            return self.seal_round(at, patience).await;
        }
        let (name, Some(block)) = (self.player.game().contract().name(), at.unsealed_block) else {
            return Ok(None);
        };
        // A claim just now may have sealed it, so look again before paying.
        if self.waited(name, block) < patience
            || self.player.game().snapshot().await?.unsealed_block != Some(block)
        {
            return Ok(None);
        }
        let sent = self.player.seal().await?.sent;
        self.waiting.remove(name);
        Ok(Some(Chore::SealedToken { id: at.supply, sent }))
    }

    async fn seal_round(&self, at: &Snapshot, patience: Duration) -> Result<Option<Chore>> {
        let game = self.player.game();
        let (Some(beacon), Some(oldest)) =
            (game.beacon().await?, game.due_rounds(at).await?.into_iter().next())
        else {
            if self.player.awaits_round_fix().await? {
                game.node().notify(Notice::Sent(&self.player.seal().await?.sent));
            }
            return Ok(None);
        };
        let age =
            game.node().time().await?.saturating_sub(beacon.schedule().time_of(oldest.number));
        if age < patience.as_secs() {
            return Ok(None);
        }
        let Some(RoundSeal { tokens, sent, .. }) = self.player.seal_round().await? else {
            return Ok(None);
        };
        Ok(tokens.last().map(|&(id, _)| Chore::SealedToken { id, sent }))
    }

    async fn seal_action(
        &mut self,
        all: &Expansions,
        expansion: &Expansion,
        patience: Duration,
    ) -> Result<Option<Chore>> {
        if !self.checked.contains(&expansion.address()) {
            all.check(expansion).await?;
            self.checked.push(expansion.address());
        }
        let (name, Some(block)) = (expansion.name(), expansion.unsealed_block().await?) else {
            return Ok(None);
        };
        if self.waited(name, block) < patience {
            return Ok(None);
        }
        let sent = expansion.seal(&self.player).await?.sent;
        self.waiting.remove(name);
        Ok(Some(Chore::SealedAction { expansion: name, block, sent }))
    }

    /// For how long `block` has been seen waiting in a program.
    fn waited(&mut self, program: &'static str, block: u64) -> Duration {
        let seen = self.waiting.entry(program).or_insert((block, Instant::now()));
        if seen.0 != block {
            *seen = (block, Instant::now());
        }
        seen.1.elapsed()
    }
}
