//! From rounds to hashes. There is no fallback: any other source would be a second draw.

use alloc::vec::Vec;

use alloy_primitives::{B256, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::verifyCall;
use dungeon_miners_abi::IDungeonMiners::{BeaconFailed, InvalidSeals};
use dungeon_miners_base::encoding::{WORD, encode};
use dungeon_miners_base::{Result, Revert};
use dungeon_miners_engine::Hash;
use dungeon_miners_engine::beacon::{MAX_CARRIED_ROUNDS, MAX_SEALED_TOKENS};
use dungeon_miners_engine::ledger::{self, Entry};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::books::refused;

impl DungeonMiners {
    /// Seals the rounds that a call carries.
    pub(crate) fn seal_carried(&mut self, rounds: Vec<u64>, signatures: Vec<Bytes>) -> Result {
        if rounds.len() != signatures.len() || rounds.len() > MAX_CARRIED_ROUNDS {
            let (rounds, signatures) = (U256::from(rounds.len()), U256::from(signatures.len()));
            return Err(InvalidSeals { rounds, signatures }.into());
        }
        let mut left = MAX_SEALED_TOKENS;
        for (round, signature) in rounds.into_iter().zip(signatures) {
            left -= self.seal_entries(round, signature, left)?;
        }
        Ok(())
    }

    /// Seals the oldest entries of the queue that have `round`, up to `most`, and returns how many.
    ///
    /// Any other round does nothing, so a transaction is not spoilt by one that sealed before it.
    pub(crate) fn seal_entries(&mut self, round: u64, signature: Bytes, most: u32) -> Result<u32> {
        let before = ledger::running(self).map_err(refused)?.sealed;
        let next = |game: &Self, count| {
            game.oldest().filter(|oldest| count < most && round != 0 && oldest.1 == round)
        };
        if next(self, 0).is_none() {
            return Ok(0);
        }
        let randomness = self.verify(round, signature)?;
        self.note_verified(round)?;

        let (mut newest, mut count) = (self.hashes(&self.state()).require(before)?, 0);
        while let Some((entry, _)) = next(self, count) {
            match entry {
                Entry::Token(id) => newest = self.store_seed(id, &newest, &randomness),
                Entry::Finale(season) => self.store_finale(season, &newest, &randomness),
            }
            ledger::seal(self, entry);
            count += 1;
        }
        self.announce_hashes(before + 1, self.state().counts.sealed);
        Ok(count)
    }

    fn verify(&self, round: u64, signature: Bytes) -> Result<Hash> {
        let (beacon, call) =
            (self.beacon.get(), encode(verifyCall::SELECTOR, &(round, 2 * WORD, &signature[..])));
        match static_call(self.vm(), Call::new(), beacon, &call).map_err(Vec::from) {
            Ok(answer) => Ok(B256::try_from(answer.as_slice()).or(Err(BeaconFailed { beacon }))?.0),
            Err(reason) if reason.is_empty() => Err(BeaconFailed { beacon }.into()),
            Err(reason) => Err(Revert::from_return_data(reason)),
        }
    }
}
