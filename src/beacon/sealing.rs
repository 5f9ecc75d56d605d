//! From rounds to hashes. There is no fallback: any other source would be a second draw.

use alloc::vec::Vec;

use alloy_primitives::{B256, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_base::{Result, Revert, keccak};
use dungeon_miners_engine::{Hash, hashes};
use dungeon_miners_game_abi::IBeacon::verifyCall;
use dungeon_miners_game_abi::IBeaconGame::BeaconFailed;
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use super::BeaconGame;
use crate::packed::State;

impl BeaconGame {
    /// The round of the oldest arriving token, if there is one and it has a round.
    pub(super) fn oldest_round(&self, state: &State) -> Result<Option<u64>> {
        if state.queued == 0 {
            return Ok(None);
        }
        let round = self.token_round(U256::from(state.dequeued() + 1))?;
        Ok((round != 0).then_some(round))
    }

    /// Seals the oldest arriving tokens that have `round`, up to `most`, and returns how many.
    ///
    /// Any other round does nothing, so a transaction is not spoilt by one that sealed before it.
    pub(super) fn seal_tokens(&mut self, round: u64, signature: Bytes, most: u32) -> Result<u32> {
        let mut state = self.game.state();
        if most == 0 || self.oldest_round(&state)? != Some(round) {
            return Ok(0);
        }
        let randomness = self.verify(round, signature)?;
        self.note_verified(round)?;

        let (before, mut count) = (state.dequeued(), 0);
        let mut prev = self.game.hashes(&state).require(before)?;
        while count < most && self.oldest_round(&state)? == Some(round) {
            state.queued -= 1;
            count += 1;
            prev =
                self.game.write_seed(state.dequeued(), &hashes::seed(&keccak, &prev, &randomness));
        }
        self.game.save(&state);
        self.game.announce_hashes(before + 1, state.dequeued());
        Ok(count)
    }

    fn verify(&self, round: u64, signature: Bytes) -> Result<Hash> {
        let (beacon, call) = (self.beacon.get(), verifyCall { round, signature }.abi_encode());
        match static_call(self.vm(), Call::new(), beacon, &call).map_err(Vec::from) {
            Ok(answer) => Ok(B256::try_from(answer.as_slice()).or(Err(BeaconFailed { beacon }))?.0),
            Err(reason) if reason.is_empty() => Err(BeaconFailed { beacon }.into()),
            Err(reason) => Err(Revert::from_return_data(reason)),
        }
    }
}
