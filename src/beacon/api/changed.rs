//! The entry points of every game to which a beacon game gives another meaning.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_game_abi::IBeaconGame::UseMineAt;
use stylus_sdk::prelude::*;

use crate::Revert;
use crate::api::{MiningApi, PotApi};
use crate::beacon::BeaconGame;

// `challenge` and `mine` refuse, or a client of 0.1.0 would take payment for a game that it can't play.
#[public]
impl MiningApi for BeaconGame {
    fn challenge(&self) -> Result<(B256, U256, U256), Revert> {
        Err(UseMineAt {}.into())
    }

    fn is_valid_nonce(&self, sender: Address, nonce: U256) -> Result<bool, Revert> {
        Ok(self.turn_of(sender)?.1.verify(sender, nonce).is_ok())
    }

    fn mint_price(&self, item: u8) -> Result<U256, Revert> {
        self.game.mint_price(item)
    }

    #[payable]
    fn mine(
        &mut self,
        _nonce: U256,
        _class_id: u8,
        _gender: u8,
        _item: u8,
    ) -> Result<U256, Revert> {
        Err(UseMineAt {}.into())
    }

    fn seal(&mut self) -> Result<(), Revert> {
        self.fix_round().map(drop)
    }

    fn unsealed_block(&self) -> u64 {
        0
    }
}

#[public]
impl PotApi for BeaconGame {
    fn prize_pot(&self) -> Result<U256, Revert> {
        self.game.prize_pot()
    }

    fn last_claimed(&self) -> U256 {
        self.game.last_claimed()
    }

    fn claimable(&self, token_id: U256) -> Result<U256, Revert> {
        self.game.prize_in_order(token_id).map(U256::from)
    }

    fn claim(&mut self, token_id: U256) -> Result<(), Revert> {
        self.game.paying(|game| {
            game.require_owner(token_id)?;
            game.pay_in_order(token_id)
        })
    }

    fn owed(&self, account: Address) -> U256 {
        self.game.owed(account)
    }

    fn total_owed(&self) -> U256 {
        self.game.total_owed()
    }

    fn withdraw(&mut self, to: Address) -> Result<(), Revert> {
        self.game.withdraw(to)
    }

    fn withdraw_treasury(&mut self) -> Result<(), Revert> {
        self.game.withdraw_treasury()
    }
}
