use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, U256};
use dungeon_miners_abi::IDungeonMiners::ERC721InvalidOwner;
use stylus_sdk::prelude::*;

use crate::keys::Id;
use crate::{DungeonMiners, Revert};

/// Ownership and transfers: ERC-721.
#[public]
pub trait Erc721Api {
    /// How many tokens `owner` holds.
    ///
    /// # Errors
    /// `ERC721InvalidOwner` for the zero address.
    fn balance_of(&self, owner: Address) -> Result<U256, Revert>;

    /// Who holds a token.
    fn owner_of(&self, token_id: U256) -> Result<Address, Revert>;

    /// Who else may transfer this one token, or the zero address.
    fn get_approved(&self, token_id: U256) -> Result<Address, Revert>;

    /// Whether `operator` may transfer all of `owner`'s tokens.
    fn is_approved_for_all(&self, owner: Address, operator: Address) -> bool;

    /// Lets `to` transfer one token, until it next moves.
    ///
    /// # Errors
    /// `ERC721InvalidApprover`.
    fn approve(&mut self, to: Address, token_id: U256) -> Result<(), Revert>;

    /// Lets `operator` transfer all of the caller's tokens, or stops it.
    ///
    /// # Errors
    /// `ERC721InvalidOperator`.
    fn set_approval_for_all(&mut self, operator: Address, approved: bool) -> Result<(), Revert>;

    /// Moves a token.
    ///
    /// # Errors
    /// `ERC721InvalidReceiver` for the zero address or the game, `ERC721InsufficientApproval`,
    /// `ERC721IncorrectOwner`.
    fn transfer_from(&mut self, from: Address, to: Address, token_id: U256) -> Result<(), Revert>;

    /// [`Self::safe_transfer_from_with_data`] with no data.
    fn safe_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
    ) -> Result<(), Revert>;

    /// Moves a token, and if `to` is a contract, passes it `data` and asks it to accept.
    ///
    /// # Errors
    /// Those of [`Self::transfer_from`], and `ERC721InvalidReceiver` if it does not accept.
    #[selector(name = "safeTransferFrom")]
    fn safe_transfer_from_with_data(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
        data: Bytes,
    ) -> Result<(), Revert>;
}

#[public]
impl Erc721Api for DungeonMiners {
    fn balance_of(&self, owner: Address) -> Result<U256, Revert> {
        if owner.is_zero() {
            return Err(ERC721InvalidOwner { owner }.into());
        }
        Ok(U256::from(self.accounts.get(owner).balance.get()))
    }

    fn owner_of(&self, token_id: U256) -> Result<Address, Revert> {
        Ok(self.find(token_id)?.1.owner)
    }

    fn get_approved(&self, token_id: U256) -> Result<Address, Revert> {
        Ok(self.approvals.get(Id(self.find(token_id)?.0)))
    }

    fn is_approved_for_all(&self, owner: Address, operator: Address) -> bool {
        self.operators.getter(owner).get(operator)
    }

    fn approve(&mut self, to: Address, token_id: U256) -> Result<(), Revert> {
        self.set_approval(to, token_id)
    }

    fn set_approval_for_all(&mut self, operator: Address, approved: bool) -> Result<(), Revert> {
        self.set_operator(operator, approved)
    }

    fn transfer_from(&mut self, from: Address, to: Address, token_id: U256) -> Result<(), Revert> {
        self.transfer(from, to, token_id)
    }

    fn safe_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
    ) -> Result<(), Revert> {
        self.safe_transfer_from_with_data(from, to, token_id, Bytes::new())
    }

    #[selector(name = "safeTransferFrom")]
    fn safe_transfer_from_with_data(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
        data: Bytes,
    ) -> Result<(), Revert> {
        self.transfer(from, to, token_id)?;
        self.check_receiver(from, to, token_id, data)
    }
}
