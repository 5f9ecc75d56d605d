//! The entry points that a beacon game passes on as they are.

use alloc::{string::String, vec::Vec};

use alloy_primitives::{Address, B256, Bytes, U256};
use dungeon_miners_game_abi::{Chamber, EncodedString, Miner, Token};
use stylus_sdk::prelude::*;

use crate::Revert;
use crate::api::{Erc721Api, MetadataApi, MinersApi};
use crate::beacon::BeaconGame;

#[public]
impl MinersApi for BeaconGame {
    fn total_supply(&self) -> U256 {
        self.game.total_supply()
    }

    fn hash_of(&self, token_id: U256) -> Result<B256, Revert> {
        self.game.hash_of(token_id)
    }

    fn get_miner(&self, token_id: U256) -> Result<Miner, Revert> {
        self.game.get_miner(token_id)
    }

    fn get_miner_at(&self, token_id: U256, chamber: u8) -> Result<Miner, Revert> {
        self.game.get_miner_at(token_id, chamber)
    }

    fn get_run(&self, token_id: U256) -> Result<Vec<Chamber>, Revert> {
        self.game.get_run(token_id)
    }

    fn get_miners(&self, first_id: U256, count: U256) -> Result<Vec<Miner>, Revert> {
        self.game.get_miners(first_id, count)
    }

    fn get_tokens(&self, first_id: U256, count: U256) -> Result<Vec<Token>, Revert> {
        self.game.get_tokens(first_id, count)
    }
}

#[public]
impl MetadataApi for BeaconGame {
    fn name(&self) -> String {
        self.game.name()
    }

    fn symbol(&self) -> String {
        self.game.symbol()
    }

    #[selector(name = "tokenURI")]
    fn token_uri(&self, token_id: U256) -> EncodedString {
        self.game.token_uri(token_id)
    }

    #[selector(name = "tokenSVG")]
    fn token_svg(&self, token_id: U256) -> EncodedString {
        self.game.token_svg(token_id)
    }

    #[selector(name = "contractURI")]
    fn contract_uri(&self) -> EncodedString {
        self.game.contract_uri()
    }
}

#[public]
impl Erc721Api for BeaconGame {
    fn balance_of(&self, owner: Address) -> Result<U256, Revert> {
        self.game.balance_of(owner)
    }

    fn owner_of(&self, token_id: U256) -> Result<Address, Revert> {
        self.game.owner_of(token_id)
    }

    fn get_approved(&self, token_id: U256) -> Result<Address, Revert> {
        self.game.get_approved(token_id)
    }

    fn is_approved_for_all(&self, owner: Address, operator: Address) -> bool {
        self.game.is_approved_for_all(owner, operator)
    }

    fn approve(&mut self, to: Address, token_id: U256) -> Result<(), Revert> {
        self.game.approve(to, token_id)
    }

    fn set_approval_for_all(&mut self, operator: Address, approved: bool) -> Result<(), Revert> {
        self.game.set_approval_for_all(operator, approved)
    }

    fn transfer_from(&mut self, from: Address, to: Address, token_id: U256) -> Result<(), Revert> {
        self.game.transfer_from(from, to, token_id)
    }

    fn safe_transfer_from(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
    ) -> Result<(), Revert> {
        self.game.safe_transfer_from(from, to, token_id)
    }

    #[selector(name = "safeTransferFrom")]
    fn safe_transfer_from_with_data(
        &mut self,
        from: Address,
        to: Address,
        token_id: U256,
        data: Bytes,
    ) -> Result<(), Revert> {
        self.game.safe_transfer_from_with_data(from, to, token_id, data)
    }
}
