//! Minting and sealing in a beacon game.

use alloy_primitives::{B256, U256};
use dungeon_miners_abi::IDungeonMiners::IDungeonMinersErrors::RoundOverdue;
use dungeon_miners_abi::IDungeonMiners::Sealed;
use dungeon_miners_abi::IDungeonMiners::{roundOfCall, sealRoundCall};
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::beacon::MAX_CARRIED_ROUNDS;

use crate::{Beacon, Block, Error, Notice, Player, Refusal, Result, Round, Sent, Snapshot};

/// One call of `sealRound`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoundSeal {
    /// The round that it carried.
    pub round: u64,
    /// The tokens that got hashes, oldest first. There are none if somebody else was first.
    pub tokens: Vec<(u64, B256)>,
    /// The transaction.
    pub sent: Sent,
}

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

    /// Whether the newest token came through the delayed inbox, and needs a `seal` for its round.
    pub async fn awaits_round_fix(&self, at: &Snapshot) -> Result<bool> {
        Ok(at.arriving > 0 && self.round_of(at.supply, at.block.into()).await? == 0)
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

    /// Pays for a Miner with the due rounds on board, so that a game needs no keeper.
    pub(super) async fn mint_carrying(
        &self,
        beacon: &Beacon,
        calldata: impl Fn(&[Round]) -> Vec<u8>,
        paid: u128,
    ) -> Result<Sent> {
        loop {
            beacon.expect_relay().await?;
            let at = self.game.snapshot().await?;
            let due = match self.game.due_rounds(&at, MAX_CARRIED_ROUNDS).await {
                // A round that is only just due may not be out yet, and the game says if it matters.
                Err(Error::NoRelay { .. }) => Vec::new(),
                due => due?,
            };
            match self.pay(calldata(&due), paid, SEAL_GAS_MARGIN).await {
                Err(error) if is_overdue(&error) && self.seal_through(at.supply).await? => {}
                sent => return sent,
            }
        }
    }

    /// Waits until a relay has the round of token `id`.
    pub(super) async fn await_round(&self, beacon: &Beacon, id: u64) -> Result<()> {
        let mut round = self.round_of(id, Block::Latest).await?;
        if round == 0 {
            self.game.node().notify(Notice::Sent(&self.seal().await?.sent));
            round = self.round_of(id, Block::Latest).await?;
        }
        beacon.await_round(round).await.map(drop)
    }

    async fn round_of(&self, id: u64, block: Block) -> Result<u64> {
        self.game.contract().view(roundOfCall { tokenId: U256::from(id) }, block).await
    }
}

/// Only a trial's refusal counts, as that is known to have cost nothing.
fn is_overdue(error: &Error) -> bool {
    matches!(error, Error::Refused { refusal, .. } if matches!(**refusal, Refusal::Game(RoundOverdue(_))))
}
