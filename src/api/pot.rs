use alloc::vec::Vec;

use alloy_primitives::{Address, U256};
use stylus_sdk::prelude::*;

use crate::{DungeonMiners, Revert};

/// Prizes and withdrawals.
#[public]
pub trait PotApi {
    /// All the prize money that is still to be won or claimed.
    fn prize_pot(&self) -> Result<U256, Revert>;

    /// The id of the last Miner that claimed, or 0.
    fn last_claimed(&self) -> U256;

    /// The L2 block of the last claim, or 0. Each claim logs the block of the one before.
    fn last_claim_block(&self) -> u64;

    /// The whole prize that a Miner could claim now, second prize included, or 0.
    fn claimable(&self, token_id: U256) -> Result<U256, Revert>;

    /// Pays an escaped Miner's prize: nine tenths to its owner, a tenth to a drawn token's.
    ///
    /// # Errors
    /// `ReentrantCall`, `ERC721IncorrectOwner`, `NotEscaped`, `PrizeTaken`, `EarlierPrizeUnpaid`,
    /// `InsufficientGas`, `BlockReadFailed`.
    fn claim(&mut self, token_id: U256) -> Result<(), Revert>;

    /// As [`Self::claim`], by anyone. The prize goes to the Miner's owner.
    ///
    /// # Errors
    /// Those of [`Self::claim`], but for `ERC721IncorrectOwner`. In an instant game,
    /// `ERC721InsufficientApproval` for a caller that could not transfer the token.
    fn claim_for(&mut self, token_id: U256) -> Result<(), Revert>;

    /// The prize money that `account` refused, and can withdraw.
    fn owed(&self, account: Address) -> U256;

    /// The sum of all that is owed.
    fn total_owed(&self) -> U256;

    /// Sends all that the caller is owed to `to`.
    ///
    /// # Errors
    /// `ReentrantCall`, `InvalidRecipient`, `NothingOwed`, `PaymentFailed`.
    fn withdraw(&mut self, to: Address) -> Result<(), Revert>;

    /// Sends the treasury all that is neither in the pot nor owed. Anyone may call it.
    ///
    /// # Errors
    /// `ReentrantCall`, `NotConstructed`, `PaymentFailed`.
    fn withdraw_treasury(&mut self) -> Result<(), Revert>;
}

#[public]
impl PotApi for DungeonMiners {
    fn prize_pot(&self) -> Result<U256, Revert> {
        self.pot()
    }

    fn last_claimed(&self) -> U256 {
        U256::from(self.state().last_claimed)
    }

    fn last_claim_block(&self) -> u64 {
        self.state().claim_block
    }

    fn claimable(&self, token_id: U256) -> Result<U256, Revert> {
        self.prize_of(token_id).map(U256::from)
    }

    fn claim(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| {
            game.require_owner(token_id)?;
            game.pay_prize(token_id)
        })
    }

    fn claim_for(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| game.pay_prize(token_id))
    }

    fn owed(&self, account: Address) -> U256 {
        self.owed.get(account)
    }

    fn total_owed(&self) -> U256 {
        self.total_owed.get()
    }

    fn withdraw(&mut self, to: Address) -> Result<(), Revert> {
        self.paying(|game| game.pay_owed(to))
    }

    fn withdraw_treasury(&mut self) -> Result<(), Revert> {
        self.paying(Self::pay_treasury)
    }
}
