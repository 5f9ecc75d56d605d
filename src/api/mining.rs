use alloc::vec::Vec;

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_base::blocks;
use stylus_sdk::prelude::*;

use crate::mining::{parse_choices, parse_item};
use crate::{DungeonMiners, Revert};

/// Minting and sealing.
#[public]
pub trait MiningApi {
    /// The newest token's hash, and the window `low ≤ work < high` for the next mint.
    ///
    /// # Errors
    /// `NotSealed` while the newest token is arriving.
    fn challenge(&self) -> Result<(B256, U256, U256), Revert>;

    /// Whether `sender` could mint with `nonce` now. False while the newest token is arriving.
    fn is_valid_nonce(&self, sender: Address, nonce: U256) -> Result<bool, Revert>;

    /// The exact payment for a mint with `item`.
    ///
    /// # Errors
    /// `InvalidItem`.
    fn mint_price(&self, item: u8) -> Result<U256, Revert>;

    /// Mints a Miner to the sender, with no receiver hook, and returns its id.
    ///
    /// # Errors
    /// `InvalidClass`, `InvalidGender`, `InvalidItem`, `NotConstructed`, `WrongPayment`, and for a
    /// stale nonce `NotSealed` or `InvalidNonce`.
    #[payable]
    fn mine(&mut self, nonce: U256, class_id: u8, gender: u8, item: u8) -> Result<U256, Revert>;

    /// Stores the newest token's hash if it is known and not yet stored. Anyone may call it.
    fn seal(&mut self) -> Result<(), Revert>;

    /// The L2 block of the newest token's mint while its hash is not stored, else 0.
    fn unsealed_block(&self) -> u64;
}

#[public]
impl MiningApi for DungeonMiners {
    fn challenge(&self) -> Result<(B256, U256, U256), Revert> {
        Ok(self.current_challenge(&self.state())?.words())
    }

    fn is_valid_nonce(&self, sender: Address, nonce: U256) -> Result<bool, Revert> {
        let state = self.state();
        Ok(match self.hashes(&state).get(state.supply)? {
            Some(prev) => self.challenge_after(prev)?.verify(sender, nonce).is_ok(),
            None => false,
        })
    }

    fn mint_price(&self, item: u8) -> Result<U256, Revert> {
        self.price_with(parse_item(item)?)
    }

    #[payable]
    fn mine(&mut self, nonce: U256, class_id: u8, gender: u8, item: u8) -> Result<U256, Revert> {
        self.mint(nonce, parse_choices(class_id, gender, item)?)
    }

    fn seal(&mut self) -> Result<(), Revert> {
        if self.unsealed_block() != 0 {
            self.seal_newest(blocks::current(self.vm())?)?;
        }
        Ok(())
    }

    fn unsealed_block(&self) -> u64 {
        self.state().unsealed_block
    }
}
