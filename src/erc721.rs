//! Ownership, approvals and transfers, with ERC-6093's errors.

use alloy_primitives::{Address, B256, Bytes, U64, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IDungeonMiners::{
    Approval, ApprovalForAll, ERC721IncorrectOwner, ERC721InsufficientApproval,
    ERC721InvalidApprover, ERC721InvalidOperator, ERC721InvalidReceiver, ERC721NonexistentToken,
    Transfer,
};
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::{WORD, encode, log};
use stylus_sdk::call::RawCall;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::api::Erc721Api;
use crate::keys::Id;
use crate::packed::Record;

/// ERC-165, ERC-721, ERC-721 Metadata, ERC-4906 and ERC-7572.
pub(crate) const INTERFACES: [u32; 5] =
    [0x01ff_c9a7, 0x80ac_58cd, 0x5b5e_139f, 0x4906_4906, 0xe8a3_d485];

sol! {
    function onERC721Received(address operator, address from, uint256 tokenId, bytes data)
        returns (bytes4);
}

impl DungeonMiners {
    /// The only way from a caller's id to a token, so no path can truncate one or skip the check.
    pub(crate) fn find(&self, token_id: U256) -> Result<(u64, Record)> {
        let found = u64::try_from(token_id).ok().and_then(|id| Some((id, self.record(id)?)));
        Ok(found.ok_or(ERC721NonexistentToken { tokenId: token_id })?)
    }

    pub(crate) fn record(&self, id: u64) -> Option<Record> {
        Record::unpack(self.records.get(Id(id)))
    }

    /// Gives token `id` to its record's owner. `from` is its last owner, or zero for a mint.
    pub(crate) fn assign(&mut self, from: Address, id: u64, record: &Record) {
        // Balances sum to the supply, and `from` holds this token, so neither can wrap.
        if !from.is_zero() {
            self.accounts.setter(from).balance.update_wrap_sub(U64::ONE);
        }
        let to = record.owner;
        self.accounts.setter(to).balance.update_wrap_add(U64::ONE);
        self.records.insert(Id(id), record.pack());
        log::<Transfer>(self.vm(), (from, to, id), ());
    }

    pub(crate) fn transfer(&mut self, from: Address, to: Address, token_id: U256) -> Result {
        if self.is_dead_end(to) {
            return Err(ERC721InvalidReceiver { receiver: to }.into());
        }
        let (id, record) = self.find(token_id)?;
        let owner = record.owner;
        self.require_approval(id, owner)?;
        if from != owner {
            return Err(ERC721IncorrectOwner { sender: from, tokenId: token_id, owner }.into());
        }
        self.approvals.insert(Id(id), Address::ZERO);
        self.assign(from, id, &Record { owner: to, ..record });
        Ok(())
    }

    /// Reverts unless the caller is the token's owner, its operator or approved for it.
    pub(crate) fn require_approval(&self, id: u64, owner: Address) -> Result {
        let operator = self.vm().msg_sender();
        // An `eth_call` with no sender comes from zero, which also stands for "no approval".
        let approved = !operator.is_zero() && self.approvals.get(Id(id)) == operator;
        if !approved && !self.acts_for(owner, operator) {
            return Err(ERC721InsufficientApproval { operator, tokenId: U256::from(id) }.into());
        }
        Ok(())
    }

    /// Asks a contract that has just received a token whether it accepts it.
    pub(crate) fn check_receiver(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
        data: Bytes,
    ) -> Result {
        if self.vm().code_size(to) == 0 {
            return Ok(());
        }
        let operator = self.vm().msg_sender();
        let hook = encode(
            onERC721ReceivedCall::SELECTOR,
            &((operator, from, token_id), 4 * WORD, &data[..]),
        );
        let call = RawCall::new(self.vm()).clear_storage_cache().limit_return_data(0, 32);
        // SAFETY: the cache is written out and dropped first, so the receiver sees the transfer,
        // and nothing read before the call is used after it.
        match unsafe { call.call(to, &hook) } {
            Ok(answer) if answer == B256::right_padding_from(&hook[..4]).0 => Ok(()),
            _ => Err(ERC721InvalidReceiver { receiver: to }.into()),
        }
    }

    pub(crate) fn set_approval(&mut self, approved: Address, token_id: U256) -> Result {
        let (id, Record { owner, .. }) = self.find(token_id)?;
        let approver = self.vm().msg_sender();
        if !self.acts_for(owner, approver) {
            return Err(ERC721InvalidApprover { approver }.into());
        }
        self.approvals.insert(Id(id), approved);
        log::<Approval>(self.vm(), (owner, approved, token_id), ());
        Ok(())
    }

    pub(crate) fn set_operator(&mut self, operator: Address, approved: bool) -> Result {
        if operator.is_zero() {
            return Err(ERC721InvalidOperator { operator }.into());
        }
        let owner = self.vm().msg_sender();
        self.operators.setter(owner).insert(operator, approved);
        log::<ApprovalForAll>(self.vm(), (owner, operator), approved);
        Ok(())
    }

    fn acts_for(&self, owner: Address, account: Address) -> bool {
        account == owner || self.is_approved_for_all(owner, account)
    }
}
