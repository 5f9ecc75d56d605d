//! Sealing what has waited too long.

use std::time::Duration;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::roundOfCall;

use super::DutyOutcome;
use super::archive::RoundArchive;
use crate::earlier::{self, StoredHash, WaitingHashes};
use crate::expansions::{Expansion, Expansions};
use crate::node::{ChainHead, View};
use crate::{Notice, Player, Result, RoundSeal, Sent, Snapshot};

/// A prize may be waiting behind a seal, so one is left to itself after this long.
const RECEIPT_WAIT: Duration = Duration::from_secs(2);

pub(super) fn impatient(player: &Player) -> Player {
    let sender = player.sender().clone().with_receipt_timeout(RECEIPT_WAIT);
    Player::with_sender(player.game().clone(), sender)
}

#[derive(Debug)]
pub(super) struct Seals {
    player: Player,
    patience: Duration,
    expansions: Expansions,
    /// Those that are not yet known to be this game's. Each then goes to one of the next two.
    unchecked: Vec<Expansion>,
    pub archive: RoundArchive,
    on_block_hashes: Vec<Expansion>,
    waiting: WaitingHashes,
}

impl Seals {
    pub fn new(player: &Player, patience: Duration, expansions: Expansions) -> Self {
        Self {
            player: impatient(player),
            patience,
            unchecked: expansions.each(),
            expansions,
            archive: RoundArchive::default(),
            on_block_hashes: Vec::new(),
            waiting: WaitingHashes::default(),
        }
    }

    pub fn views(&self, at: &Snapshot) -> Vec<View> {
        let ends = [at.sealed_supply() + 1, at.supply].into_iter().filter(|_| at.arriving > 0);
        let hashes = self.on_block_hashes.iter().map(|it| earlier::unsealed_view(it.contract()));
        ends.map(|id| self.round_of(id)).chain(hashes).collect()
    }

    pub async fn tend(&mut self, at: &Snapshot, head: &ChainHead) -> Vec<DutyOutcome> {
        let failed = |program| move |error| Some(DutyOutcome::SealFailed { program, error });
        let (game, sender) = (self.player.game().contract().clone(), self.player.sender().clone());
        let sealed = match at.arriving {
            1.. => self.seal_round(at, head).await,
            0 => {
                let stored = self.waiting.store_if_due(&sender, &game, head, self.patience).await;
                outcome_of(stored, |id, sent| DutyOutcome::SealedToken { id, sent })
            }
        };
        let mut outcomes = Vec::from_iter(sealed.unwrap_or_else(failed(game.name())));
        for contract in self.on_block_hashes.iter().map(Expansion::contract) {
            let expansion = contract.name();
            let stored = self.waiting.store_if_due(&sender, contract, head, self.patience).await;
            let told = |block, sent| DutyOutcome::StoredBlockHash { expansion, block, sent };
            outcomes.extend(outcome_of(stored, told).unwrap_or_else(failed(expansion)));
        }
        for expansion in std::mem::take(&mut self.unchecked) {
            match self.uses_block_hashes(&expansion).await {
                Ok(true) => self.on_block_hashes.push(expansion),
                Ok(false) => self.archive.add(expansion),
                Err(error) => {
                    outcomes.extend(failed(expansion.name())(error));
                    self.unchecked.push(expansion);
                }
            }
        }
        outcomes
    }

    async fn seal_round(&self, at: &Snapshot, head: &ChainHead) -> Result<Option<DutyOutcome>> {
        let game = self.player.game();
        if head.number(&self.round_of(at.supply)) == Some(0)
            && self.player.awaits_round_fix(&game.snapshot().await?).await?
        {
            game.node().notify(Notice::Sent(&self.player.fix_rounds().await?));
        }
        let Some(oldest @ 1..) = head.number(&self.round_of(at.sealed_supply() + 1)) else {
            return Ok(None);
        };
        let beacon = game.known_beacon().await?;
        if head.time < beacon.schedule().time_of(oldest).saturating_add(self.patience.as_secs())
            || game.snapshot().await?.sealed_supply() != at.sealed_supply()
        {
            return Ok(None);
        }
        let RoundSeal { tokens, sent, .. } =
            self.player.seal_round(beacon.round(oldest).await?).await?;
        Ok(tokens.last().map(|&(id, _)| DutyOutcome::SealedToken { id, sent }))
    }

    async fn uses_block_hashes(&self, expansion: &Expansion) -> Result<bool> {
        self.expansions.check(expansion).await?;
        expansion.uses_block_hashes().await
    }

    fn round_of(&self, id: u64) -> View {
        self.player.game().contract().view_of(&roundOfCall { tokenId: U256::from(id) })
    }
}

fn outcome_of(
    stored: Result<Option<StoredHash>>,
    tell: impl FnOnce(u64, Sent) -> DutyOutcome,
) -> Result<Option<DutyOutcome>> {
    Ok(stored?.and_then(|it| Some(tell(it.stored?.0, it.sent))))
}
