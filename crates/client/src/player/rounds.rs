//! Sealing tokens and finales with their rounds.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{roundOfCall, sealCall, sealRoundCall, sealRoundsCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::ledger::Entry;

use crate::{Block, Notice, Player, Result, RoundSeal, Sent, Snapshot};

impl Player {
    /// Seals [`Game::due_rounds`](crate::Game::due_rounds) in one transaction, if there are any.
    ///
    /// # Errors
    ///
    /// As that, and as [`Player::send`].
    pub async fn seal_rounds(&self, at: &Snapshot, last_round: u64) -> Result<Option<RoundSeal>> {
        let (game, due) = (self.game.contract(), self.game.due_rounds(at, last_round).await?);
        let (Some(oldest), Some(last)) = (due.rounds.first(), due.last()) else { return Ok(None) };
        let (round, sent) = if at.rules.has_seasons {
            let (rounds, signatures) = due.arguments();
            (last, self.send(game, sealRoundsCall { rounds, signatures }, due.gas_margin).await?)
        } else {
            let (round, signature) = (oldest.number, oldest.signature.clone());
            (round, self.send(game, sealRoundCall { round, signature }, 0).await?)
        };
        Ok(Some(RoundSeal::new(game.address(), round, sent)))
    }

    /// Whether any token or finale has no round, as one from the delayed inbox has not.
    pub async fn awaits_round_fix(&self, at: &Snapshot) -> Result<bool> {
        Ok(self.game.queue(at).await?.last().is_some_and(|newest| newest.round == 0))
    }

    /// Gives a round to all that have none. The game's function for that is called `seal`. It does
    /// nothing behind a round that is 60 days old, so seal the published rounds first.
    pub async fn fix_rounds(&self) -> Result<Sent> {
        self.send(self.game.contract(), sealCall, SEAL_GAS_MARGIN).await
    }

    /// Seals published rounds until token `id` has its hash, and says whether it sent anything.
    pub(crate) async fn seal_through(&self, id: u64) -> Result<bool> {
        let mut has_sealed = false;
        while let at = self.game.snapshot().await?
            && at.sealed_supply() < id
            && self.seal_and_tell(&at, u64::MAX).await?
        {
            has_sealed = true;
        }
        Ok(has_sealed)
    }

    pub(super) async fn seal_and_tell(&self, at: &Snapshot, last_round: u64) -> Result<bool> {
        let seal = self.seal_rounds(at, last_round).await?;
        Ok(seal.inspect(|seal| self.game.node().notify(Notice::RoundSealed(seal))).is_some())
    }

    /// Waits until a relay has the round of a token or a finale, and gives its number.
    pub(super) async fn await_round_of(&self, entry: Entry) -> Result<u64> {
        let mut round = self.round_of(entry).await?;
        if round == 0 {
            self.seal_through(self.game.snapshot().await?.supply + 1).await?;
            self.game.node().notify(Notice::Sent(&self.fix_rounds().await?));
            round = self.round_of(entry).await?;
        }
        self.game.known_beacon().await?.await_round(round).await.map(|_| round)
    }

    async fn round_of(&self, entry: Entry) -> Result<u64> {
        match entry {
            Entry::Token(id) => {
                self.game
                    .contract()
                    .view(roundOfCall { tokenId: U256::from(id) }, Block::Latest)
                    .await
            }
            Entry::Finale(season) => {
                let seasons = self.game.seasons(&self.game.snapshot().await?).await?;
                Ok(seasons.get(season as usize - 1).map_or(0, |season| season.round))
            }
        }
    }
}
