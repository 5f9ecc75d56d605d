use alloc::vec::Vec;

use alloy_primitives::{B256, U256};
use dungeon_miners_abi::{Chamber, Miner, Token};
use dungeon_miners_base::Reply;
use dungeon_miners_engine::LAST_CHAMBER;
use stylus_sdk::prelude::*;

use crate::{DungeonMiners, Revert};

/// Reading Miners and their runs.
#[public]
pub trait MinersApi {
    /// How many tokens there are, arriving ones included. Ids count from 1.
    fn total_supply(&self) -> U256;

    /// A token's hash.
    ///
    /// # Errors
    /// `NotSealed` while the token is arriving.
    fn hash_of(&self, token_id: U256) -> Result<B256, Revert>;

    /// A Miner as it stands now.
    fn get_miner(&self, token_id: U256) -> Reply<Miner>;

    /// A Miner as it left `chamber`, or as far as it got.
    fn get_miner_at(&self, token_id: U256, chamber: u8) -> Reply<Miner>;

    /// Each chamber that a Miner has entered: what it held, and the Miner as it left.
    fn get_run(&self, token_id: U256) -> Reply<Vec<Chamber>>;

    /// Up to `count` Miners from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 100.
    fn get_miners(&self, first_id: U256, count: U256) -> Reply<Vec<Miner>>;

    /// The owners, hashes and choices of up to `count` tokens from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000.
    fn get_tokens(&self, first_id: U256, count: U256) -> Reply<Vec<Token>>;
}

#[public]
impl MinersApi for DungeonMiners {
    fn total_supply(&self) -> U256 {
        U256::from(self.state().counts.supply)
    }

    fn hash_of(&self, token_id: U256) -> Result<B256, Revert> {
        let (id, _) = self.find(token_id)?;
        Ok(self.hashes(&self.state()).require(id)?.into())
    }

    fn get_miner(&self, token_id: U256) -> Reply<Miner> {
        self.get_miner_at(token_id, LAST_CHAMBER)
    }

    fn get_miner_at(&self, token_id: U256, chamber: u8) -> Reply<Miner> {
        Reply(self.replay(token_id, chamber, &mut |_, _| {}).map(|miner| (&miner).into()))
    }

    fn get_run(&self, token_id: U256) -> Reply<Vec<Chamber>> {
        Reply(self.chambers(token_id))
    }

    fn get_miners(&self, first_id: U256, count: U256) -> Reply<Vec<Miner>> {
        Reply(self.miners_page(first_id, count))
    }

    fn get_tokens(&self, first_id: U256, count: U256) -> Reply<Vec<Token>> {
        Reply(self.tokens_page(first_id, count))
    }
}
