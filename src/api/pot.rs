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

    /// The whole prize that a Miner could claim now, second prize included, or 0.
    fn claimable(&self, token_id: U256) -> Result<U256, Revert>;

    /// Pays an escaped Miner's prize: nine tenths to its owner, a tenth to a drawn token's.
    ///
    /// # Errors
    /// `ReentrantCall`, `ERC721IncorrectOwner`, `NotEscaped`, `PrizeTaken`, `InsufficientGas`.
    fn claim(&mut self, token_id: U256) -> Result<(), Revert>;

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

    fn claimable(&self, token_id: U256) -> Result<U256, Revert> {
        let (id, _) = self.find(token_id)?;
        let escaped = self.may_claim(token_id, &self.miner(token_id)?).is_ok();
        Ok(U256::from(if escaped { self.prize_of(id)? } else { 0 }))
    }

    fn claim(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| game.pay_prize(token_id, false))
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
