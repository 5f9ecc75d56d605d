//! From rounds to hashes. There is no fallback: any other source would be a second draw.

use alloc::vec::Vec;

use alloy_primitives::{B256, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::verifyCall;
use dungeon_miners_abi::IDungeonMiners::{BeaconFailed, InvalidSeals, RoundOverdue};
use dungeon_miners_base::{Result, Revert};
use dungeon_miners_engine::Hash;
use dungeon_miners_engine::beacon::{MAX_CARRIED_ROUNDS, MAX_SEALED_TOKENS, STALL_SECONDS};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::packed::State;

impl DungeonMiners {
    /// Seals the rounds that a mint carries.
    pub(crate) fn seal_carried(&mut self, rounds: Vec<u64>, signatures: Vec<Bytes>) -> Result {
        if rounds.len() != signatures.len() || rounds.len() > MAX_CARRIED_ROUNDS {
            let (rounds, signatures) = (U256::from(rounds.len()), U256::from(signatures.len()));
            return Err(InvalidSeals { rounds, signatures }.into());
        }
        let mut left = MAX_SEALED_TOKENS;
        for (round, signature) in rounds.into_iter().zip(signatures) {
            left -= self.seal_tokens(round, signature, left)?;
        }
        Ok(())
    }

    /// Seals the oldest arriving tokens that have `round`, up to `most`, and returns how many.
    ///
    /// Any other round does nothing, so a transaction is not spoilt by one that sealed before it.
    pub(crate) fn seal_tokens(&mut self, round: u64, signature: Bytes, most: u32) -> Result<u32> {
        let mut state = self.state();
        if most == 0 || self.oldest_round(&state)? != Some(round) {
            return Ok(0);
        }
        let randomness = self.verify(round, signature)?;
        self.note_verified(round)?;

        let (before, mut count) = (state.sealed, 0);
        let mut prev = self.hashes(&state).require(before)?;
        while count < most && self.oldest_round(&state)? == Some(round) {
            prev = self.seal_next(&mut state, &prev, &randomness);
            count += 1;
        }
        self.save(&state);
        self.announce_hashes(before + 1, state.sealed);
        Ok(count)
    }

    /// If the beacon has stopped, a token minted now could never have a hash.
    pub(crate) fn require_live_beacon(&self, state: &State) -> Result {
        if let Some(round) = self.oldest_round(state)? {
            let published = self.clock()?.schedule.time_of(round);
            if self.vm().block_timestamp().saturating_sub(published) > STALL_SECONDS {
                return Err(RoundOverdue { round }.into());
            }
        }
        Ok(())
    }

    /// The round of the oldest arriving token, if there is one and it has a round.
    fn oldest_round(&self, state: &State) -> Result<Option<u64>> {
        if state.sealed == state.supply {
            return Ok(None);
        }
        let round = self.token_round(U256::from(state.sealed + 1))?;
        Ok((round != 0).then_some(round))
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
