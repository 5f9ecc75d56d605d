//! What a claim or a seal did in the game.

use alloy_primitives::{Address, B256, Log, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{Claimed, PaymentDeferred};
use serde::{Deserialize, Serialize};

use crate::Sent;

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

/// A prize that was claimed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim {
    /// Who won what.
    pub payout: Payout,
    /// The transaction.
    pub sent: Sent,
}

/// How a claimed prize was split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Payout {
    /// The Miner that escaped.
    pub id: u64,
    /// Its owner.
    pub winner: Address,
    /// The winner's part, in wei.
    pub first: U256,
    /// Whether the winner refused that, so that the game keeps it for them to withdraw.
    pub is_first_owed: bool,
    /// The Miner that drew the second prize.
    pub second_id: u64,
    /// Its owner.
    pub second_winner: Address,
    /// The second prize, in wei.
    pub second: U256,
    /// Whether that was refused.
    pub is_second_owed: bool,
}

impl Payout {
    /// The claims among one game's logs, oldest first.
    pub fn all_in<'a>(logs: impl IntoIterator<Item = &'a Log>) -> Vec<Self> {
        let mut payouts: Vec<Self> = Vec::new();
        for log in logs {
            if let Ok(claimed) = Claimed::decode_log_data(log) {
                payouts.push(Self {
                    id: claimed.tokenId.saturating_to(),
                    winner: claimed.winner,
                    first: claimed.first,
                    is_first_owed: false,
                    second_id: claimed.secondTokenId.saturating_to(),
                    second_winner: claimed.secondWinner,
                    second: claimed.second,
                    is_second_owed: false,
                });
            } else if let (Ok(owed), Some(last)) =
                (PaymentDeferred::decode_log_data(log), payouts.last_mut())
            {
                last.is_first_owed |= (owed.account, owed.amount) == (last.winner, last.first);
                last.is_second_owed |=
                    (owed.account, owed.amount) == (last.second_winner, last.second);
            }
        }
        payouts
    }

    /// Each recipient that refused its wei.
    pub fn deferred(&self) -> impl Iterator<Item = (Address, U256)> + use<> {
        let first = self.is_first_owed.then_some((self.winner, self.first));
        first.into_iter().chain(self.is_second_owed.then_some((self.second_winner, self.second)))
    }
}
