//! Sealing what has waited too long.

use std::time::Duration;

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{awaitedRoundCall, roundOfCall};

use super::DutyOutcome;
use super::archive::RoundArchive;
use super::turn::Turn;
use crate::earlier::{self, StoredHash, WaitingHashes};
use crate::expansions::{Expansion, Expansions};
use crate::node::{ChainHead, View};
use crate::{Game, Notice, Player, Result, RoundSeal, Sent, Snapshot};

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
    turn: Turn,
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
            turn: Turn::default(),
        }
    }

    pub fn views(&self, at: &Snapshot) -> Vec<View> {
        let hashes = self.on_block_hashes.iter().map(|it| earlier::unsealed_view(it.contract()));
        at.has_queue().then(|| self.oldest_round(at)).into_iter().chain(hashes).collect()
    }

    pub async fn tend(&mut self, at: &Snapshot, head: &ChainHead) -> Vec<DutyOutcome> {
        let failed = |program| move |error| Some(DutyOutcome::SealFailed { program, error });
        let (game, sender) = (self.player.game().contract().clone(), self.player.sender().clone());
        let mut outcomes = if at.has_queue() {
            self.seal_rounds(at, head)
                .await
                .unwrap_or_else(|error| Vec::from_iter(failed(game.name())(error)))
        } else {
            let stored = self.waiting.store_if_due(&sender, &game, head, self.patience).await;
            let sealed = outcome_of(stored, |id, sent| DutyOutcome::SealedToken { id, sent });
            Vec::from_iter(sealed.unwrap_or_else(failed(game.name())))
        };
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

    /// It works from the head of the queue, as nothing behind a round that is 60 days old gets one.
    async fn seal_rounds(&mut self, at: &Snapshot, head: &ChainHead) -> Result<Vec<DutyOutcome>> {
        let game = self.player.game();
        let Some(oldest) = head.number(&self.oldest_round(at)) else { return Ok(Vec::new()) };
        let (beacon, patience) = (game.known_beacon().await?, self.patience.as_secs());
        let waited = patience.div_ceil(beacon.schedule().period.get().into());
        let last_round = beacon.newest_round(head.time).await?.saturating_sub(waited);
        if oldest > last_round || !self.turn.has_come(oldest) {
            return Ok(Vec::new());
        }
        let at = game.snapshot().await?;
        if oldest == 0 && game.queue(&at).await?.first().is_some_and(|entry| entry.round == 0) {
            game.node().notify(Notice::Sent(&self.player.fix_rounds().await?));
        }
        let seal = match self.player.seal_rounds(&at, last_round).await {
            Ok(None) => return Ok(Vec::new()),
            Ok(seal) => seal.filter(|seal| !seal.tokens.is_empty() || !seal.finales.is_empty()),
            Err(error) if error.is_paid_revert() && has_moved_on(game, &at).await? => None,
            Err(error) => return Err(error),
        };
        let Some(RoundSeal { tokens, finales, sent, .. }) = seal else {
            // It paid for nothing, since somebody else was quicker.
            self.turn.stand_by();
            return Ok(Vec::new());
        };
        self.turn.lead();
        let token =
            tokens.last().map(|&(id, _)| DutyOutcome::SealedToken { id, sent: sent.clone() });
        let finale = |season| DutyOutcome::SealedFinale { season, sent: sent.clone() };
        Ok(token.into_iter().chain(finales.into_iter().map(finale)).collect())
    }

    async fn uses_block_hashes(&self, expansion: &Expansion) -> Result<bool> {
        self.expansions.check(expansion).await?;
        expansion.uses_block_hashes().await
    }

    fn oldest_round(&self, at: &Snapshot) -> View {
        let game = self.player.game().contract();
        match at.rules.has_seasons {
            true => game.view_of(&awaitedRoundCall),
            false => game.view_of(&roundOfCall { tokenId: U256::from(at.sealed_supply() + 1) }),
        }
    }
}

async fn has_moved_on(game: &Game, since: &Snapshot) -> Result<bool> {
    Ok(game.snapshot().await?.books.counts.oldest_place() > since.books.counts.oldest_place())
}

fn outcome_of(
    stored: Result<Option<StoredHash>>,
    tell: impl FnOnce(u64, Sent) -> DutyOutcome,
) -> Result<Option<DutyOutcome>> {
    Ok(stored?.and_then(|it| Some(tell(it.stored?.0, it.sent))))
}
