use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, U256};
use dungeon_miners_engine::ledger;
use stylus_sdk::prelude::*;

use crate::{DungeonMiners, Revert};

/// Prizes and withdrawals.
#[public]
pub trait PotApi {
    /// All the money that is still to be won, or that tokens hold.
    fn prize_pot(&self) -> Result<U256, Revert>;

    /// The id of the last Miner that claimed, or 0.
    fn last_claimed(&self) -> U256;

    /// The L2 block of the last claim, or 0. Each claim logs the block of the one before.
    fn last_claim_block(&self) -> u64;

    /// All that a token can collect now: its prize, its second prizes and its refund. In an instant
    /// game, its whole prize, of which a tenth will go to a drawn token.
    fn claimable(&self, token_id: U256) -> Result<U256, Revert>;

    /// Pays the caller all that its token holds, and delivers the second prize of that token's win.
    ///
    /// # Errors
    /// `ReentrantCall`, `ERC721IncorrectOwner`, `InsufficientGas`, `BlockReadFailed`, and for a token
    /// that holds nothing `NotEscaped` or `PrizeTaken`.
    fn claim(&mut self, token_id: U256) -> Result<(), Revert>;

    /// As [`Self::claim`], by anyone. The money goes to the token's owner.
    ///
    /// # Errors
    /// Those of [`Self::claim`], with `OwnerMustClaim` in place of `ERC721IncorrectOwner`. In an instant
    /// game, `ERC721InsufficientApproval` for a caller that could not transfer the token.
    fn claim_for(&mut self, token_id: U256) -> Result<(), Revert>;

    /// Seals up to 64 rounds, and then claims. Without `with_second` it calls no account but the owner,
    /// so an account that the chain refuses to call can't hold it up.
    ///
    /// # Errors
    /// Those of `sealRounds` and [`Self::claim_for`].
    fn seal_and_claim(
        &mut self,
        rounds: Vec<u64>,
        signatures: Vec<Bytes>,
        token_id: U256,
        with_second: bool,
    ) -> Result<(), Revert>;

    /// The prize money that `account` refused, and can withdraw.
    fn owed(&self, account: Address) -> U256;

    /// The sum of all that is owed.
    fn total_owed(&self) -> U256;

    /// Sends all that the caller is owed to `to`.
    ///
    /// # Errors
    /// `ReentrantCall`, `InvalidRecipient`, `NothingOwed`, `PaymentFailed`.
    fn withdraw(&mut self, to: Address) -> Result<(), Revert>;

    /// Sends the treasury all that no token, account or refund can come to need. Anyone may call it.
    ///
    /// # Errors
    /// `ReentrantCall`, `NotConstructed`, `PaymentFailed`.
    fn withdraw_treasury(&mut self) -> Result<(), Revert>;
}

#[public]
impl PotApi for DungeonMiners {
    fn prize_pot(&self) -> Result<U256, Revert> {
        self.terms()?;
        Ok(U256::from(if self.state().is_instant {
            self.instant_pot()?
        } else {
            ledger::pot(self)
        }))
    }

    fn last_claimed(&self) -> U256 {
        U256::from(self.last_claim().id)
    }

    fn last_claim_block(&self) -> u64 {
        self.last_claim().block
    }

    fn claimable(&self, token_id: U256) -> Result<U256, Revert> {
        let (id, _) = self.find(token_id)?;
        Ok(U256::from(if self.state().is_instant {
            self.instant_prize(id, self.miner(token_id)?.status)?
        } else {
            ledger::holding(self, id).total()
        }))
    }

    fn claim(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| {
            game.require_owner(token_id)?;
            game.pay_token(token_id, true)
        })
    }

    fn claim_for(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| game.pay_token(token_id, true))
    }

    fn seal_and_claim(
        &mut self,
        rounds: Vec<u64>,
        signatures: Vec<Bytes>,
        token_id: U256,
        with_second: bool,
    ) -> Result<(), Revert> {
        self.beacon_terms()?;
        // A shutdown that comes first must not spoil the claim.
        if !self.state().counts.is_shut_down {
            self.seal_carried(&rounds, &signatures)?;
        }
        self.paying(|game| game.pay_token(token_id, with_second))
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
