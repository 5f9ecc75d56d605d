use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, U256};
use dungeon_miners_abi::IExpeditions::{ApprovalForAll, ERC1155InvalidOperator};
use dungeon_miners_base::encoding::log;
use stylus_sdk::prelude::*;

use crate::erc1155::{Parcel, require_same_length};
use crate::{Expeditions, Revert};

/// Resources, tickets and relics: ERC-1155, with burning.
#[public]
pub trait Erc1155Api {
    /// How much of one item `account` holds. Resources count in hundredths.
    fn balance_of(&self, account: Address, id: U256) -> U256;

    /// [`Self::balance_of`] for each pair.
    ///
    /// # Errors
    /// `ERC1155InvalidArrayLength`.
    fn balance_of_batch(&self, accounts: Vec<Address>, ids: Vec<U256>)
    -> Result<Vec<U256>, Revert>;

    /// Whether `operator` may transfer and burn all of `account`'s items.
    fn is_approved_for_all(&self, account: Address, operator: Address) -> bool;

    /// Lets `operator` transfer and burn all of the caller's items, or stops it.
    ///
    /// # Errors
    /// `ERC1155InvalidOperator`.
    fn set_approval_for_all(&mut self, operator: Address, approved: bool) -> Result<(), Revert>;

    /// Moves an amount of one item, and if `to` is a contract, asks it to accept.
    ///
    /// # Errors
    /// `ERC1155InvalidSender`, `ERC1155MissingApprovalForAll`, `ERC1155InsufficientBalance`,
    /// `ERC1155InvalidReceiver`.
    fn safe_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        id: U256,
        value: U256,
        data: Bytes,
    ) -> Result<(), Revert>;

    /// Moves several items at once.
    ///
    /// # Errors
    /// Those of [`Self::safe_transfer_from`], and `ERC1155InvalidArrayLength`.
    fn safe_batch_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        ids: Vec<U256>,
        values: Vec<U256>,
        data: Bytes,
    ) -> Result<(), Revert>;

    /// Destroys items. Training is paid for in this way.
    ///
    /// # Errors
    /// Those of [`Self::safe_batch_transfer_from`], but for the receiver's.
    fn burn_batch(
        &mut self,
        account: Address,
        ids: Vec<U256>,
        values: Vec<U256>,
    ) -> Result<(), Revert>;
}

#[public]
impl Erc1155Api for Expeditions {
    fn balance_of(&self, account: Address, id: U256) -> U256 {
        self.balance(account, &id)
    }

    fn balance_of_batch(
        &self,
        accounts: Vec<Address>,
        ids: Vec<U256>,
    ) -> Result<Vec<U256>, Revert> {
        require_same_length(ids.len(), accounts.len())?;
        Ok(accounts
            .into_iter()
            .zip(ids)
            .map(|(account, id)| self.balance_of(account, id))
            .collect())
    }

    fn is_approved_for_all(&self, account: Address, operator: Address) -> bool {
        self.operators.getter(account).get(operator)
    }

    fn set_approval_for_all(&mut self, operator: Address, approved: bool) -> Result<(), Revert> {
        if operator.is_zero() {
            return Err(ERC1155InvalidOperator { operator }.into());
        }
        let account = self.vm().msg_sender();
        self.operators.setter(account).insert(operator, approved);
        log::<ApprovalForAll>(self.vm(), (account, operator), approved);
        Ok(())
    }

    fn safe_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        id: U256,
        value: U256,
        data: Bytes,
    ) -> Result<(), Revert> {
        self.transfer(from, to, Parcel::Single { id, value }, data)
    }

    fn safe_batch_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        ids: Vec<U256>,
        values: Vec<U256>,
        data: Bytes,
    ) -> Result<(), Revert> {
        self.transfer(from, to, Parcel::batch(ids, values)?, data)
    }

    fn burn_batch(
        &mut self,
        account: Address,
        ids: Vec<U256>,
        values: Vec<U256>,
    ) -> Result<(), Revert> {
        self.burn(account, &Parcel::batch(ids, values)?)
    }
}
