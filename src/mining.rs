//! The proof-of-work mint.

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_base::{Result, blocks};
use dungeon_miners_engine::mining::{self, Window};
use dungeon_miners_engine::{Choices, Class, Gender, Hash, Item, hashes};
use dungeon_miners_game_abi::IDungeonMiners::{
    ERC721InvalidReceiver, InvalidClass, InvalidGender, InvalidItem, InvalidNonce, Mined,
    WrongPayment,
};
use stylus_sdk::prelude::*;

use crate::packed::{Record, State};
use crate::{DungeonMiners, keccak};

/// What the next mint must solve.
pub(crate) struct Challenge {
    /// The hash that the work builds on.
    pub prev: Hash,
    pub window: Window,
}

impl Challenge {
    /// As the views give it.
    pub fn words(&self) -> (B256, U256, U256) {
        let Window { low, high } = self.window;
        (self.prev.into(), U256::from_be_bytes(low), U256::from_be_bytes(high))
    }

    /// The work that `nonce` shows, if it is inside the window.
    pub fn verify(&self, sender: Address, nonce: U256) -> Result<Hash> {
        let work = mining::work(&keccak, &sender.0.0, &self.prev, &nonce.to_be_bytes());
        if !self.window.contains(&work) {
            return Err(InvalidNonce { nonce, work: work.into() }.into());
        }
        Ok(work)
    }
}

pub(crate) fn parse_choices(class: u8, gender: u8, item: u8) -> Result<Choices> {
    Ok(Choices {
        class: Class::from_id(class).ok_or(InvalidClass { classId: class })?,
        gender: Gender::from_id(gender).ok_or(InvalidGender { gender })?,
        item: parse_item(item)?,
    })
}

pub(crate) fn parse_item(item: u8) -> Result<Item> {
    Ok(Item::from_id(item).ok_or(InvalidItem { item })?)
}

impl DungeonMiners {
    /// The challenge that follows the token with hash `prev`.
    pub(crate) fn challenge_after(&self, prev: Hash) -> Result<Challenge> {
        Ok(Challenge { prev, window: Window::new(&prev, self.terms()?.difficulty) })
    }

    pub(crate) fn current_challenge(&self, state: &State) -> Result<Challenge> {
        self.challenge_after(self.hashes(state).require(state.supply)?)
    }

    pub(crate) fn price_with(&self, item: Item) -> Result<U256> {
        Ok(U256::from(self.terms()?.price.with_item(item)))
    }

    pub(crate) fn check_payment(&self, item: Item) -> Result {
        let (sent, required) = (self.vm().msg_value(), self.price_with(item)?);
        if sent != required {
            return Err(WrongPayment { sent, required }.into());
        }
        Ok(())
    }

    pub(crate) fn minter(&self) -> Result<Address> {
        let minter = self.vm().msg_sender();
        if minter.is_zero() {
            return Err(ERC721InvalidReceiver { receiver: minter }.into());
        }
        Ok(minter)
    }

    /// Adds a token to `state`, which the caller saves, and returns its id.
    pub(crate) fn add_token(&mut self, state: &mut State, record: &Record) -> u64 {
        // Each mint writes a fresh slot, and no chain has the gas for 2^64 of those.
        state.supply += 1;
        self.assign(Address::ZERO, state.supply, record);
        self.vm().log(Mined {
            tokenId: U256::from(state.supply),
            minter: record.owner,
            classId: record.choices.class.id(),
            gender: record.choices.gender.id(),
            item: record.choices.item.id(),
        });
        state.supply
    }

    pub(crate) fn mint(&mut self, nonce: U256, choices: Choices) -> Result<U256> {
        self.check_payment(choices.item)?;
        let block = if self.state().sealed_mode { blocks::current(self.vm())? } else { 0 };
        let mut state = self.seal_newest(block)?;
        let (owner, challenge) = (self.minter()?, self.current_challenge(&state)?);
        let work = challenge.verify(owner, nonce)?;
        let id = self.add_token(&mut state, &Record { owner, choices, commitment: 0 });

        if state.sealed_mode {
            state.unsealed_block = block;
        } else {
            self.store_seed(id, &hashes::seed(&keccak, &challenge.prev, &work));
        }
        self.save(&state);
        Ok(U256::from(id))
    }
}
