//! Sealing what has waited too long.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::roundOfCall;
use dungeon_miners_abi::IExpansion::unsealedBlockCall;
use dungeon_miners_engine::hashes::HISTORY_BLOCKS;

use super::Chore;
use crate::expansions::{Expansion, Expansions};
use crate::node::{Glance, Probe};
use crate::{Notice, Player, Result, RoundSeal, Snapshot};

/// A prize may be waiting behind a seal, so one is left to itself after this long.
const RECEIPT_WAIT: Duration = Duration::from_secs(2);

/// However patient the keeper is, it seals a hash that the chain will forget in a quarter of its time.
const MAX_BLOCKS: u64 = HISTORY_BLOCKS * 3 / 4;

pub(super) fn impatient(player: &Player) -> Player {
    let sender = player.sender().clone().with_receipt_timeout(RECEIPT_WAIT);
    Player::with_sender(player.game().clone(), sender)
}

#[derive(Debug)]
pub(super) struct Seals {
    player: Player,
    patience: Duration,
    expansions: Expansions,
    /// For each program, its unsealed block.
    waiting: HashMap<&'static str, Waiting>,
    /// The expansions that are known to be this game's.
    checked: Vec<Address>,
}

#[derive(Debug)]
struct Waiting {
    block: u64,
    /// The block's, so that a restart forgets nothing.
    time: u64,
    /// The chain's clock has whole seconds, which is too coarse for a short patience.
    seen: Instant,
}

impl Seals {
    pub fn new(player: &Player, patience: Duration, expansions: Expansions) -> Self {
        Self {
            player: impatient(player),
            patience,
            expansions,
            waiting: HashMap::new(),
            checked: Vec::new(),
        }
    }

    pub fn probes(&self, at: &Snapshot) -> Vec<Probe> {
        let mut probes: Vec<_> = self.expansions.each().iter().map(unsealed_block).collect();
        if at.arriving > 0 {
            probes.extend([at.sealed_supply() + 1, at.supply].map(|id| self.round_of(id)));
        }
        probes
    }

    pub async fn tend(&mut self, at: &Snapshot, glance: &Glance) -> Vec<Chore> {
        let failed = |program| move |error| Some(Chore::SealFailed { program, error });
        let sealed = match at.arriving {
            0 => self.seal_token(at, glance).await,
            _ => self.seal_round(at, glance).await,
        };
        let mut chores =
            Vec::from_iter(sealed.unwrap_or_else(failed(self.player.game().contract().name())));
        for expansion in self.expansions.each() {
            let sealed = self.seal_action(&expansion, glance).await;
            chores.extend(sealed.unwrap_or_else(failed(expansion.name())));
        }
        chores
    }

    async fn seal_token(&mut self, at: &Snapshot, glance: &Glance) -> Result<Option<Chore>> {
        let (name, Some(block)) = (self.player.game().contract().name(), at.unsealed_block) else {
            return Ok(None);
        };
        // A claim just now may have sealed it, so look again before paying.
        if !self.has_waited(name, block, glance).await?
            || self.player.game().snapshot().await?.unsealed_block != Some(block)
        {
            return Ok(None);
        }
        Ok(Some(Chore::SealedToken { id: at.supply, sent: self.player.seal().await?.sent }))
    }

    async fn seal_round(&self, at: &Snapshot, glance: &Glance) -> Result<Option<Chore>> {
        let game = self.player.game();
        if glance.number(&self.round_of(at.supply)) == Some(0)
            && self.player.awaits_round_fix(&game.snapshot().await?).await?
        {
            game.node().notify(Notice::Sent(&self.player.seal().await?.sent));
        }
        let oldest = glance.number(&self.round_of(at.sealed_supply() + 1));
        let (Some(beacon), Some(oldest @ 1..)) = (game.beacon().await?, oldest) else {
            return Ok(None);
        };
        if glance.time < beacon.schedule().time_of(oldest).saturating_add(self.patience.as_secs())
            || game.snapshot().await?.sealed_supply() != at.sealed_supply()
        {
            return Ok(None);
        }
        let RoundSeal { tokens, sent, .. } =
            self.player.seal_round(beacon.round(oldest).await?).await?;
        Ok(tokens.last().map(|&(id, _)| Chore::SealedToken { id, sent }))
    }

    async fn seal_action(
        &mut self,
        expansion: &Expansion,
        glance: &Glance,
    ) -> Result<Option<Chore>> {
        if !self.checked.contains(&expansion.address()) {
            self.expansions.check(expansion).await?;
            self.checked.push(expansion.address());
        }
        let block = match glance.number(&unsealed_block(expansion)) {
            Some(block) => block,
            // This tells why it failed.
            None => expansion.unsealed_block().await?.unwrap_or(0),
        };
        let name = expansion.name();
        if block == 0
            || !self.has_waited(name, block, glance).await?
            || expansion.unsealed_block().await? != Some(block)
        {
            return Ok(None);
        }
        Ok(Some(Chore::SealedAction {
            expansion: name,
            block,
            sent: expansion.seal(&self.player).await?.sent,
        }))
    }

    /// Whether `block` has waited in a program for long enough.
    async fn has_waited(
        &mut self,
        program: &'static str,
        block: u64,
        now: &Glance,
    ) -> Result<bool> {
        if self.waiting.get(program).is_none_or(|waiting| waiting.block != block) {
            let header = self.player.game().node().header(block).await?;
            let time = header.map_or(now.time, |header| header.timestamp.to());
            self.waiting.insert(program, Waiting { block, time, seen: Instant::now() });
        }
        let Waiting { time, seen, .. } = self.waiting[program];
        let age = Duration::from_secs(now.time.saturating_sub(time + 1)).max(seen.elapsed());
        Ok(age >= self.patience || now.block.saturating_sub(block) > MAX_BLOCKS)
    }

    fn round_of(&self, id: u64) -> Probe {
        self.player.game().contract().probe(&roundOfCall { tokenId: U256::from(id) })
    }
}

fn unsealed_block(expansion: &Expansion) -> Probe {
    expansion.contract().probe(&unsealedBlockCall)
}
