//! Balances, transfers, minting and burning, with ERC-6093's errors.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256, Bytes, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IExpeditions::{
    ERC1155InsufficientBalance, ERC1155InvalidArrayLength, ERC1155InvalidReceiver,
    ERC1155InvalidSender, ERC1155MissingApprovalForAll, TransferBatch, TransferSingle,
};
use dungeon_miners_abi::MAX_RELICS_PAGE;
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::{WORD, encode, log};
use dungeon_miners_expansions::expedition::Item;
use stylus_sdk::call::RawCall;
use stylus_sdk::prelude::*;

use crate::Expeditions;

/// ERC-165, ERC-1155 and its metadata URI.
pub(crate) const INTERFACES: [u32; 3] = [0x01ff_c9a7, 0xd9b6_7a26, 0x0e89_341c];

sol! {
    function onERC1155Received(
        address operator, address from, uint256 id, uint256 value, bytes data
    ) returns (bytes4);

    function onERC1155BatchReceived(
        address operator, address from, uint256[] ids, uint256[] values, bytes data
    ) returns (bytes4);
}

/// Tokens that move together. The kind picks the event, and the receiver's hook.
pub(crate) enum Parcel {
    Single { id: U256, value: U256 },
    Batch { ids: Vec<U256>, values: Vec<U256> },
}

impl Parcel {
    /// A caller's batch.
    pub fn batch(ids: Vec<U256>, values: Vec<U256>) -> Result<Self> {
        require_same_length(ids.len(), values.len())?;
        Ok(Self::Batch { ids, values })
    }

    fn entries(&self) -> impl Iterator<Item = (&U256, &U256)> {
        match self {
            Self::Single { id, value } => {
                core::slice::from_ref(id).iter().zip(core::slice::from_ref(value))
            }
            Self::Batch { ids, values } => ids.iter().zip(&values[..]),
        }
    }
}

/// What a call is to mint or burn: each item of which there is any, once, in the order it came.
#[derive(Default)]
pub(crate) struct Items {
    ids: Vec<U256>,
    values: Vec<U256>,
}

impl Items {
    pub fn add(&mut self, id: u64, amount: u32) {
        let (id, amount) = (U256::from(id), U256::from(amount));
        match self.ids.iter().zip(&mut self.values).find(|(known, _)| **known == id) {
            Some((_, value)) => *value += amount,
            None if amount.is_zero() => {}
            None => {
                self.ids.push(id);
                self.values.push(amount);
            }
        }
    }
}

impl From<Items> for Parcel {
    fn from(Items { ids, values }: Items) -> Self {
        match (&ids[..], &values[..]) {
            (&[id], &[value]) => Self::Single { id, value },
            _ => Self::Batch { ids, values },
        }
    }
}

/// In Solidity's encoding, with its length.
const fn array_size(array: &[U256]) -> usize {
    WORD * (1 + array.len())
}

pub(crate) fn require_same_length(ids: usize, values: usize) -> Result {
    if ids != values {
        let (ids, values) = (U256::from(ids), U256::from(values));
        return Err(ERC1155InvalidArrayLength { idsLength: ids, valuesLength: values }.into());
    }
    Ok(())
}

impl Expeditions {
    /// The only way in which tokens come to be. The receiver's hook may call back.
    pub(crate) fn mint(&mut self, to: Address, items: Items) -> Result {
        if items.ids.is_empty() {
            return Ok(());
        }
        let parcel = items.into();
        self.shift(Address::ZERO, to, &parcel)?;
        self.check_receiver(Address::ZERO, to, parcel, Bytes::new())
    }

    pub(crate) fn burn(&mut self, from: Address, parcel: &Parcel) -> Result {
        self.require_authority(from)?;
        self.shift(from, Address::ZERO, parcel)
    }

    pub(crate) fn transfer(
        &mut self,
        from: Address,
        to: Address,
        parcel: Parcel,
        data: Bytes,
    ) -> Result {
        self.require_authority(from)?;
        if to.is_zero() {
            return Err(ERC1155InvalidReceiver { receiver: to }.into());
        }
        self.shift(from, to, &parcel)?;
        self.check_receiver(from, to, parcel, data)
    }

    pub(crate) fn received_after(&self, account: Address, mut place: U256) -> Vec<U256> {
        let (received, mut ids) = (self.received.getter(account), Vec::new());
        while place < received.get(U256::ZERO) && ids.len() < MAX_RELICS_PAGE.into() {
            place += U256::ONE;
            ids.push(received.get(place));
        }
        ids
    }

    #[inline(never)]
    pub(crate) fn balance(&self, account: Address, id: &U256) -> U256 {
        self.balances.getter(account).get(*id)
    }

    #[inline(never)]
    fn set_balance(&mut self, account: Address, id: &U256, balance: &U256) {
        self.balances.setter(account).insert(*id, *balance);
    }

    fn require_authority(&self, owner: Address) -> Result {
        // An `eth_call` with no sender comes from zero, and a transfer from zero would mint.
        if owner.is_zero() {
            return Err(ERC1155InvalidSender { sender: owner }.into());
        }
        let operator = self.vm().msg_sender();
        if operator != owner && !self.operators.getter(owner).get(operator) {
            return Err(ERC1155MissingApprovalForAll { operator, owner }.into());
        }
        Ok(())
    }

    /// Moves balances, where zero stands for a mint's source and a burn's end.
    fn shift(&mut self, from: Address, to: Address, parcel: &Parcel) -> Result {
        for (&id, &needed) in parcel.entries() {
            if !from.is_zero() {
                let balance = self.balance(from, &id);
                let Some(left) = balance.checked_sub(needed) else {
                    let short =
                        ERC1155InsufficientBalance { sender: from, balance, needed, tokenId: id };
                    return Err(short.into());
                };
                self.set_balance(from, &id, &left);
            }
            if !to.is_zero() {
                // Each action gives under 2^32, so no supply comes near wrapping.
                let balance = self.balance(to, &id) + needed;
                self.set_balance(to, &id, &balance);
                // Anybody can send none of anything. Only the ticket and the resources precede the relics.
                if !needed.is_zero() && id > U256::from(Item::Ticket.id()) {
                    let mut received = self.received.setter(to);
                    let count = received.get(U256::ZERO) + U256::ONE;
                    received.insert(U256::ZERO, count);
                    received.insert(count, id);
                }
            }
        }
        let parties = (self.vm().msg_sender(), from, to);
        match parcel {
            &Parcel::Single { id, value } => log::<TransferSingle>(self.vm(), parties, (id, value)),
            Parcel::Batch { ids, values } => {
                let offsets = (2 * WORD, 2 * WORD + array_size(ids));
                log::<TransferBatch>(self.vm(), parties, (offsets, &ids[..], &values[..]));
            }
        }
        Ok(())
    }

    /// Asks a contract that has just received tokens whether it accepts them.
    fn check_receiver(
        &mut self,
        from: Address,
        to: Address,
        parcel: Parcel,
        data: Bytes,
    ) -> Result {
        if self.vm().code_size(to) == 0 {
            return Ok(());
        }
        // Either hook has five parameters, whose words come before any array or bytes.
        let (parties, head, data) = ((self.vm().msg_sender(), from), 5 * WORD, &data[..]);
        let (selector, hook) = match parcel {
            Parcel::Single { id, value } => {
                let selector = onERC1155ReceivedCall::SELECTOR;
                (selector, encode(selector, &(parties, (id, value), head, data)))
            }
            Parcel::Batch { ids, values } => {
                let size = array_size(&ids);
                let offsets = (head, head + size, head + 2 * size);
                let fields = (parties, offsets, (&ids[..], &values[..]), data);
                let selector = onERC1155BatchReceivedCall::SELECTOR;
                (selector, encode(selector, &fields))
            }
        };
        let call = RawCall::new(self.vm()).clear_storage_cache().limit_return_data(0, 32);
        // SAFETY: the cache is written out and dropped first, so the receiver sees its tokens, and
        // this call is the last thing that any entry point does.
        match unsafe { call.call(to, &hook) } {
            Ok(answer) if answer == B256::right_padding_from(&selector).0 => Ok(()),
            _ => Err(ERC1155InvalidReceiver { receiver: to }.into()),
        }
    }
}
