use alloc::vec::Vec;

use alloy_primitives::{Bytes, U256};
use dungeon_miners_abi::MAX_TOKENS_PAGE;
use dungeon_miners_engine::beacon::MAX_SEALED_TOKENS;
use stylus_sdk::prelude::*;

use crate::{DungeonMiners, Revert};

/// The queue of arriving tokens, and the rounds that they wait for. An instant game's is always empty.
#[public]
pub trait RoundsApi {
    /// Gives the oldest arriving tokens their hashes, if `round` is theirs. Anyone may call it.
    ///
    /// # Errors
    /// `InvalidSignature`, `BeaconFailed`.
    fn seal_round(&mut self, round: u64, signature: Bytes) -> Result<(), Revert>;

    /// Gives a round to the tokens that came through the delayed inbox, so that they can be sealed.
    /// Anyone may call it.
    fn seal(&mut self) -> Result<(), Revert>;

    /// The round that gives a token its hash, or 0 until it has one.
    fn round_of(&self, token_id: U256) -> Result<u64, Revert>;

    /// The rounds of up to `count` tokens from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000.
    fn get_rounds(&self, first_id: U256, count: U256) -> Result<Vec<u64>, Revert>;

    /// How many tokens have hashes.
    fn sealed_supply(&self) -> U256;

    /// The round that an expansion's action commits to, or 0 outside a sequencer's block.
    fn next_round(&self, not_before: u64) -> Result<u64, Revert>;
}

#[public]
impl RoundsApi for DungeonMiners {
    fn seal_round(&mut self, round: u64, signature: Bytes) -> Result<(), Revert> {
        self.seal_tokens(round, signature, MAX_SEALED_TOKENS).map(drop)
    }

    fn seal(&mut self) -> Result<(), Revert> {
        self.fix_round().map(drop)
    }

    fn round_of(&self, token_id: U256) -> Result<u64, Revert> {
        self.token_round(token_id)
    }

    fn get_rounds(&self, first_id: U256, count: U256) -> Result<Vec<u64>, Revert> {
        let mut rounds = Vec::new();
        for id in self.page(first_id, count, MAX_TOKENS_PAGE)? {
            rounds.push(self.token_round(U256::from(id))?);
        }
        Ok(rounds)
    }

    fn sealed_supply(&self) -> U256 {
        U256::from(self.state().sealed)
    }

    fn next_round(&self, not_before: u64) -> Result<u64, Revert> {
        Ok(self.safe_round(not_before)?.unwrap_or(0))
    }
}
