//! Minting and sealing in a beacon game.

use alloy_primitives::{B256, U256};
use dungeon_miners_abi::IBeaconGame::IBeaconGameErrors::RoundOverdue;
use dungeon_miners_abi::IBeaconGame::{roundOfCall, sealAndMineAtCall, sealRoundCall};
use dungeon_miners_abi::IDungeonMiners::Sealed;
use dungeon_miners_abi::SEAL_GAS_MARGIN;
use dungeon_miners_engine::Choices;

use crate::{Beacon, Block, Error, Notice, Player, Refusal, Result, Round, Sent};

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
    /// Seals the oldest round that a beacon game's tokens wait on, if that is published.
    ///
    /// # Errors
    ///
    /// `NoRelay`, or as [`Player::send`].
    pub async fn seal_round(&self) -> Result<Option<RoundSeal>> {
        let rounds = self.game.due_rounds(&self.game.snapshot().await?).await?;
        let Some(Round { number: round, signature, .. }) = rounds.into_iter().next() else {
            return Ok(None);
        };
        let sent = self.send(self.game.contract(), sealRoundCall { round, signature }, 0).await?;
        let sealed = sent.events::<Sealed>(self.game.address());
        let tokens = sealed.map(|event| (event.tokenId.saturating_to(), event.hash)).collect();
        Ok(Some(RoundSeal { round, tokens, sent }))
    }

    /// Whether the newest token came through the delayed inbox, and needs a `seal` for its round.
    pub async fn awaits_round_fix(&self) -> Result<bool> {
        let at = self.game.snapshot().await?;
        Ok(at.arriving > 0 && self.round_of(at.supply).await? == 0)
    }

    /// Seals published rounds until token `id` has its hash, and says whether it sent anything.
    pub(crate) async fn seal_through(&self, id: u64) -> Result<bool> {
        let mut has_sealed = false;
        while self.game.snapshot().await?.sealed_supply() < id
            && let Some(seal) = self.seal_round().await?
        {
            self.game.node().notify(Notice::RoundSealed(&seal));
            has_sealed = true;
            // An endpoint that lags would have this pay for the same round again and again.
            if seal.tokens.is_empty() {
                break;
            }
        }
        Ok(has_sealed)
    }

    /// Pays for a Miner with the due rounds on board, so that a game needs no keeper.
    pub(super) async fn mint_at(
        &self,
        beacon: &Beacon,
        (turn, nonce): (U256, U256),
        Choices { class, gender, item }: Choices,
        paid: u128,
    ) -> Result<Sent> {
        let game = self.game.contract();
        loop {
            beacon.expect_relay().await?;
            let at = self.game.snapshot().await?;
            let due = match self.game.due_rounds(&at).await {
                // A round that is only just due may not be out yet, and the game says if it matters.
                Err(Error::NoRelay { .. }) => Vec::new(),
                due => due?,
            };
            let (rounds, signatures) =
                due.into_iter().map(|round| (round.number, round.signature)).unzip();
            let (class_id, gender, item) = (class.id(), gender.id(), item.id());
            let call = sealAndMineAtCall {
                rounds,
                signatures,
                turn,
                nonce,
                classId: class_id,
                gender,
                item,
            };
            match self
                .submit(game, game.request(&call).value(U256::from(paid)), SEAL_GAS_MARGIN)
                .await
            {
                Err(error) if is_overdue(&error) && self.seal_through(at.supply).await? => {}
                sent => return sent,
            }
        }
    }

    /// Waits until a relay has the round of token `id`.
    pub(super) async fn await_round(&self, beacon: &Beacon, id: u64) -> Result<()> {
        if self.round_of(id).await? == 0 {
            self.game.node().notify(Notice::Sent(&self.seal().await?.sent));
        }
        beacon.await_round(self.round_of(id).await?).await.map(drop)
    }

    async fn round_of(&self, id: u64) -> Result<u64> {
        self.game.contract().view(roundOfCall { tokenId: U256::from(id) }, Block::Latest).await
    }
}

/// Only a trial's refusal counts, as that is known to have cost nothing.
fn is_overdue(error: &Error) -> bool {
    matches!(error, Error::Refused { refusal, .. } if matches!(**refusal, Refusal::BeaconGame(RoundOverdue(_))))
}
