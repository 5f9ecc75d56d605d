//! The money that claims moved, from the game's logs.

use alloy_primitives::{Address, Log, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IDungeonMiners::{Claimed, PaymentDeferred, Refunded, SecondPrizesPaid};
use serde::{Deserialize, Serialize};

/// What one claim paid. For a token whose Miner had no prize of its own, `first` and all that tells
/// of the second prize are zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobPayout"))]
pub struct Payout {
    /// The token.
    pub id: u64,
    /// Its owner.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub winner: Address,
    /// The winner's part, in wei.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub first: U256,
    /// The second prizes that the token had drawn, and still held.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub second_prizes: U256,
    /// What a shutdown gave it back.
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub refund: U256,
    /// Whether its owner refused those three, so that the game keeps that for them to withdraw.
    pub is_first_owed: bool,
    /// The Miner that drew the second prize.
    pub second_id: u64,
    /// Its owner.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub second_winner: Address,
    /// The wei that the claim delivered to that Miner. It is 0 if they stay with its token, or have
    /// been collected.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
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
                    second_id: claimed.secondTokenId.saturating_to(),
                    second_winner: claimed.secondWinner,
                    second: claimed.second,
                    ..Self::default()
                });
            } else if let Ok(paid) = SecondPrizesPaid::decode_log_data(log) {
                Self::of_token(&mut payouts, paid.tokenId, paid.owner).second_prizes += paid.amount;
            } else if let Ok(paid) = Refunded::decode_log_data(log) {
                Self::of_token(&mut payouts, paid.tokenId, paid.owner).refund += paid.amount;
            } else if let (Ok(owed), Some(last)) =
                (PaymentDeferred::decode_log_data(log), payouts.last_mut())
            {
                last.is_first_owed |= (owed.account, owed.amount) == (last.winner, last.total());
                last.is_second_owed |=
                    (owed.account, owed.amount) == (last.second_winner, last.second);
            }
        }
        payouts
    }

    /// All the wei for the token's owner.
    pub fn total(&self) -> U256 {
        self.first + self.second_prizes + self.refund
    }

    /// Whether the token's own Miner had won a prize.
    pub fn has_prize(&self) -> bool {
        self.second_id != 0
    }

    /// The last of `payouts`, which is begun unless it is this token's.
    fn of_token(payouts: &mut Vec<Self>, id: U256, winner: Address) -> &mut Self {
        let id = id.saturating_to();
        if payouts.last().is_none_or(|last| last.id != id) {
            payouts.push(Self { id, winner, ..Self::default() });
        }
        payouts.last_mut().expect("it has one")
    }

    /// Each recipient that refused its wei.
    pub fn deferred(&self) -> impl Iterator<Item = (Address, U256)> + use<> {
        let first = self.is_first_owed.then_some((self.winner, self.total()));
        first.into_iter().chain(self.is_second_owed.then_some((self.second_winner, self.second)))
    }
}
