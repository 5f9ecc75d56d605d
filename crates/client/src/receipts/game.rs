//! What a claim or a seal did in the game.

use alloy_primitives::{Address, B256};
use dungeon_miners_abi::IDungeonMiners::{Claimed, FinalePlayed, Sealed};
pub use dungeon_miners_decisions::job::Payout;
use dungeon_miners_decisions::job::Step;

use crate::{Result, Sent};

/// One transaction that sealed rounds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RoundSeal {
    /// The newest round that it carried.
    pub round: u64,
    /// The tokens that got hashes, oldest first. There are none if somebody else was first.
    pub tokens: Vec<(u64, B256)>,
    /// The seasons whose finales it played.
    pub finales: Vec<u32>,
    /// The transaction.
    pub sent: Sent,
}

impl RoundSeal {
    pub(crate) fn new(game: Address, step: &Step, sent: Sent) -> Self {
        let round = step.rounds.last().copied().unwrap_or(0);
        let tokens = sent.events::<Sealed>(game).map(|it| (it.tokenId.saturating_to(), it.hash));
        Self { round, tokens: tokens.collect(), finales: sent.finales(game), sent }
    }
}

impl Sent {
    pub(crate) fn finales(&self, game: Address) -> Vec<u32> {
        self.events::<FinalePlayed>(game).map(|played| played.season as u32).collect()
    }
}

/// A token's money that was claimed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// Who won what.
    pub payout: Payout,
    /// The transaction.
    pub sent: Sent,
}

impl Claim {
    /// What a transaction paid out for token `id`.
    pub(crate) fn of(game: Address, id: u64, sent: Sent) -> Result<Self> {
        let payout = sent.outcome(Address::ZERO, game, &[id]).claims.pop();
        Ok(Self { payout: payout.ok_or_else(|| sent.lacks::<Claimed>())?, sent })
    }
}
