use alloc::vec::Vec;

use alloy_primitives::{Address, B256, Bytes, U256};
use stylus_sdk::prelude::*;

use crate::mining::{parse_choices, parse_item};
use crate::{DungeonMiners, Revert};

/// Minting.
#[public]
pub trait MiningApi {
    /// The turn of `sender`'s next mint, the hash that its work builds on, and the window
    /// `low ≤ work < high`.
    fn challenge_of(&self, sender: Address) -> Result<(U256, B256, U256, U256), Revert>;

    /// Whether `sender` could mint with `nonce` now.
    fn is_valid_nonce(&self, sender: Address, nonce: U256) -> Result<bool, Revert>;

    /// The exact payment for a mint with `item`.
    ///
    /// # Errors
    /// `InvalidItem`.
    fn mint_price(&self, item: u8) -> Result<U256, Revert>;

    /// Mints a Miner to the sender, with no receiver hook, and returns its id.
    ///
    /// # Errors
    /// `InvalidClass`, `InvalidGender`, `InvalidItem`, `NotConstructed`, `WrongPayment`,
    /// `WrongTurn`, `InvalidNonce`, `GameShutDown`.
    #[payable]
    fn mine_at(
        &mut self,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert>;

    /// Seals up to 64 rounds, and then mints.
    ///
    /// # Errors
    /// `InvalidSeals`, and those of `sealRound` and [`Self::mine_at`].
    #[payable]
    #[expect(clippy::too_many_arguments, reason = "they are those of the two calls that it joins")]
    fn seal_and_mine_at(
        &mut self,
        rounds: Vec<u64>,
        signatures: Vec<Bytes>,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert>;

    /// [`Self::challenge_of`] in an instant game, where it is the same for every sender.
    ///
    /// # Errors
    /// `UseMineAt` in a beacon game.
    fn challenge(&self) -> Result<(B256, U256, U256), Revert>;

    /// [`Self::mine_at`] in an instant game, at the current turn.
    ///
    /// # Errors
    /// `UseMineAt` in a beacon game, and those of [`Self::mine_at`].
    #[payable]
    fn mine(&mut self, nonce: U256, class_id: u8, gender: u8, item: u8) -> Result<U256, Revert>;
}

#[public]
impl MiningApi for DungeonMiners {
    fn challenge_of(&self, sender: Address) -> Result<(U256, B256, U256, U256), Revert> {
        let challenge = self.challenge_for(sender, &self.state())?;
        let (low, high) = (challenge.window.low, challenge.window.high);
        let (low, high) = (U256::from_be_bytes(low), U256::from_be_bytes(high));
        Ok((U256::from(challenge.turn), challenge.prev.into(), low, high))
    }

    fn is_valid_nonce(&self, sender: Address, nonce: U256) -> Result<bool, Revert> {
        let state = self.state();
        let is_solved = self.challenge_for(sender, &state)?.verify(sender, nonce).is_ok();
        Ok(is_solved && !state.counts.is_shut_down)
    }

    fn mint_price(&self, item: u8) -> Result<U256, Revert> {
        self.price_with(parse_item(item)?)
    }

    #[payable]
    fn mine_at(
        &mut self,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert> {
        self.mint(turn, nonce, parse_choices(class_id, gender, item)?)
    }

    #[payable]
    fn seal_and_mine_at(
        &mut self,
        rounds: Vec<u64>,
        signatures: Vec<Bytes>,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert> {
        self.seal_carried(&rounds, &signatures)?;
        self.mine_at(turn, nonce, class_id, gender, item)
    }

    fn challenge(&self) -> Result<(B256, U256, U256), Revert> {
        self.shared_turn()?;
        let (_, prev, low, high) = self.challenge_of(Address::ZERO)?;
        Ok((prev, low, high))
    }

    #[payable]
    fn mine(&mut self, nonce: U256, class_id: u8, gender: u8, item: u8) -> Result<U256, Revert> {
        self.mine_at(self.shared_turn()?, nonce, class_id, gender, item)
    }
}
