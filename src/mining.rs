//! The proof-of-work mint.

use alloy_primitives::{Address, U64, U256};
use dungeon_miners_abi::IDungeonMiners::{
    Committed, ERC721InvalidReceiver, InvalidClass, InvalidGender, InvalidItem, InvalidNonce,
    Mined, WrongPayment, WrongTurn,
};
use dungeon_miners_base::Result;
use dungeon_miners_base::encoding::log;
use dungeon_miners_engine::mining::{self, Window};
use dungeon_miners_engine::{Choices, Class, Gender, Hash, Item, beacon, ledger};
use stylus_sdk::prelude::*;

use crate::books::refused;
use crate::packed::{Record, State};
use crate::{DungeonMiners, keccak};

/// What a sender's next mint must solve.
pub(crate) struct Challenge {
    /// A mint names its turn, so that one which is sent twice pays once.
    pub turn: u64,
    /// The hash that the work builds on.
    pub prev: Hash,
    pub window: Window,
}

impl Challenge {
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
    /// Each sender has a challenge of its own, so that no mint voids another's work.
    pub(crate) fn challenge_for(&self, sender: Address, state: &State) -> Result<Challenge> {
        let (turn, prev) = if state.is_instant {
            self.instant_challenge(state)?
        } else {
            let turn = self.accounts.get(sender).turns.get().to();
            (turn, beacon::challenge(&keccak, &self.hashes(state).require(0)?, turn))
        };
        Ok(Challenge { turn, prev, window: Window::new(&prev, self.terms()?.difficulty) })
    }

    pub(crate) fn price_with(&self, item: Item) -> Result<U256> {
        Ok(U256::from(self.terms()?.price.with_item(item)))
    }

    pub(crate) fn mint(&mut self, turn: U256, nonce: U256, choices: Choices) -> Result<U256> {
        let (sent, required) = (self.vm().msg_value(), self.price_with(choices.item)?);
        if sent != required {
            return Err(WrongPayment { sent, required }.into());
        }
        let (owner, state) = (self.vm().msg_sender(), self.state());
        if owner.is_zero() {
            return Err(ERC721InvalidReceiver { receiver: owner }.into());
        }
        let challenge = self.challenge_for(owner, &state)?;
        let current = U256::from(challenge.turn);
        if turn != current {
            return Err(WrongTurn { turn, current }.into());
        }
        let work = challenge.verify(owner, nonce)?;

        let id = state.counts.supply + 1;
        let (token_id, record) =
            (U256::from(id), Record { owner, choices, season: 0, commitment: 0 });
        if state.is_instant {
            self.add_token(id, &record);
            self.instant_seed(id, &challenge.prev, &work);
        } else {
            let now = self.vm().block_timestamp();
            ledger::mint(self, choices.item, now).map_err(refused)?;
            self.accounts.setter(owner).turns.set(U64::from(challenge.turn + 1));
            let (season, commitment) = (state.counts.open_season(), self.commit()?);
            self.add_token(id, &Record { season, commitment, ..record });
            log::<Committed>(self.vm(), token_id, self.round_for(commitment));
        }
        Ok(token_id)
    }

    fn add_token(&mut self, id: u64, record: &Record) {
        self.assign(Address::ZERO, id, record);
        log::<Mined>(
            self.vm(),
            (id, record.owner),
            (record.choices.class.id(), record.choices.gender.id(), record.choices.item.id()),
        );
    }
}
