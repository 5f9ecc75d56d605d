use alloc::vec::Vec;

use alloy_primitives::{Bytes, U256};
use dungeon_miners_abi::Awaited;
use dungeon_miners_base::Reply;
use dungeon_miners_engine::ledger::{self, Books};
use stylus_sdk::prelude::*;

use crate::books::refused;
use crate::{DungeonMiners, Revert};

/// The queue of tokens and finales that wait for their rounds. An instant game's is always empty.
#[public]
pub trait RoundsApi {
    /// Seals the oldest in the queue, if `round` is theirs, and awards what they decide. Anyone may
    /// call it.
    ///
    /// # Errors
    /// `InvalidSignature`, `BeaconFailed`, `GameShutDown`.
    fn seal_round(&mut self, round: u64, signature: Bytes) -> Result<(), Revert>;

    /// [`Self::seal_round`] for each of up to 64 rounds in turn.
    ///
    /// # Errors
    /// Those of [`Self::seal_round`], `InvalidSeals`, `BeaconGameOnly`.
    fn seal_rounds(&mut self, rounds: Vec<u64>, signatures: Vec<Bytes>) -> Result<(), Revert>;

    /// The round to seal next, or 0 if the queue is empty or its oldest has no round yet.
    fn awaited_round(&self) -> u64;

    /// Up to `count` of the queue's entries, oldest first.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000.
    fn get_queue(&self, count: U256) -> Reply<Vec<Awaited>>;

    /// Gives a round to all that have none, if this block may, so that they can be sealed.
    /// Anyone may call it.
    fn seal(&mut self) -> Result<(), Revert>;

    /// The round that gives a token its hash, or 0 until it has one.
    fn round_of(&self, token_id: U256) -> Result<u64, Revert>;

    /// The rounds of up to `count` tokens from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000.
    fn get_rounds(&self, first_id: U256, count: U256) -> Reply<Vec<u64>>;

    /// How many tokens have hashes.
    fn sealed_supply(&self) -> U256;

    /// The round that an expansion's action commits to, or 0 outside a sequencer's block.
    fn next_round(&self, not_before: u64) -> Result<u64, Revert>;
}

#[public]
impl RoundsApi for DungeonMiners {
    fn seal_round(&mut self, round: u64, signature: Bytes) -> Result<(), Revert> {
        self.seal_carried(&[round], &[signature])
    }

    fn seal_rounds(&mut self, rounds: Vec<u64>, signatures: Vec<Bytes>) -> Result<(), Revert> {
        self.beacon_terms()?;
        ledger::running(self).map_err(refused)?;
        self.seal_carried(&rounds, &signatures)
    }

    fn awaited_round(&self) -> u64 {
        self.oldest().map_or(0, |(_, round)| round)
    }

    fn get_queue(&self, count: U256) -> Reply<Vec<Awaited>> {
        Reply(self.queue_page(count))
    }

    fn seal(&mut self) -> Result<(), Revert> {
        self.fix_round().map(drop)
    }

    fn round_of(&self, token_id: U256) -> Result<u64, Revert> {
        Ok(self.round_for(self.find(token_id)?.1.commitment))
    }

    fn get_rounds(&self, first_id: U256, count: U256) -> Reply<Vec<u64>> {
        Reply(self.rounds_page(first_id, count))
    }

    fn sealed_supply(&self) -> U256 {
        U256::from(self.counts().sealed)
    }

    fn next_round(&self, not_before: u64) -> Result<u64, Revert> {
        Ok(self.safe_round(not_before)?.unwrap_or(0))
    }
}
