//! Sealing tokens with their rounds.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::{Sealed, roundOfCall, sealCall, sealRoundCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;

use crate::{Block, Notice, Player, Result, Round, RoundSeal, Sent, Snapshot};

impl Player {
    /// Seals with one of [`Game::due_rounds`](crate::Game::due_rounds). Only the oldest does anything.
    pub async fn seal_round(
        &self,
        Round { number: round, signature, .. }: Round,
    ) -> Result<RoundSeal> {
        let sent = self.send(self.game.contract(), sealRoundCall { round, signature }, 0).await?;
        let sealed = sent.events::<Sealed>(self.game.address());
        let tokens = sealed.map(|event| (event.tokenId.saturating_to(), event.hash)).collect();
        Ok(RoundSeal { round, tokens, sent })
    }

    /// Whether the newest token came through the delayed inbox, and still has no round.
    pub async fn awaits_round_fix(&self, at: &Snapshot) -> Result<bool> {
        Ok(at.arriving > 0 && self.round_of(at.supply, at.block.into()).await? == 0)
    }

    /// Gives a round to each token that has none. The game's function for that is called `seal`.
    pub async fn fix_rounds(&self) -> Result<Sent> {
        self.send(self.game.contract(), sealCall, SEAL_GAS_MARGIN).await
    }

    /// Seals published rounds until token `id` has its hash, and says whether it sent anything.
    pub(crate) async fn seal_through(&self, id: u64) -> Result<bool> {
        let mut has_sealed = false;
        while let at = self.game.snapshot().await?
            && at.sealed_supply() < id
            && let Some(round) = self.game.due_rounds(&at, 1).await?.pop()
        {
            self.game.node().notify(Notice::RoundSealed(&self.seal_round(round).await?));
            has_sealed = true;
        }
        Ok(has_sealed)
    }

    /// Waits until a relay has the round of token `id`.
    pub(super) async fn await_round_of(&self, id: u64) -> Result<()> {
        let mut round = self.round_of(id, Block::Latest).await?;
        if round == 0 {
            self.game.node().notify(Notice::Sent(&self.fix_rounds().await?));
            round = self.round_of(id, Block::Latest).await?;
        }
        self.game.known_beacon().await?.await_round(round).await.map(drop)
    }

    async fn round_of(&self, id: u64, block: Block) -> Result<u64> {
        self.game.contract().view(roundOfCall { tokenId: U256::from(id) }, block).await
    }
}
