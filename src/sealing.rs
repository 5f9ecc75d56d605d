//! From rounds to hashes. There is no fallback: any other source would be a second draw.

use alloc::vec::Vec;

use alloy_primitives::{Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::verifyAllCall;
use dungeon_miners_abi::IDungeonMiners::{BeaconFailed, InvalidSeals};
use dungeon_miners_base::encoding::{WORD, encode};
use dungeon_miners_base::{Result, Revert};
use dungeon_miners_drand::{SignedRound, signed_round};
use dungeon_miners_engine::beacon::{MAX_CARRIED_ROUNDS, MAX_SEALED_TOKENS};
use dungeon_miners_engine::ledger::{self, Books, Entry};
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;
use crate::books::refused;

/// The words before the first item of a returned list: its offset and its length.
const LIST_HEAD: usize = 2;

impl DungeonMiners {
    /// Seals the oldest entries of the queue, for as long as the carried rounds are theirs in turn.
    ///
    /// Any other round does nothing, so a transaction is not spoilt by one that sealed before it.
    pub(crate) fn seal_carried(&mut self, rounds: &[u64], signatures: &[Bytes]) -> Result {
        if rounds.len() != signatures.len() || rounds.len() > MAX_CARRIED_ROUNDS {
            let (rounds, signatures) = (U256::from(rounds.len()), U256::from(signatures.len()));
            return Err(InvalidSeals { rounds, signatures }.into());
        }
        if rounds.is_empty() {
            return Ok(());
        }
        // The rounds that count are found first, so that the beacon can check them all at once.
        let mut counts = ledger::running(self).map_err(refused)?;
        let (before, mut last_round) = (counts.sealed, 0);
        let (mut signed, mut entries) = (Vec::new(), Vec::new());
        for (&round, signature) in rounds.iter().zip(signatures) {
            while entries.len() < MAX_SEALED_TOKENS as usize
                && let Some(entry) = ledger::oldest(self, &counts)
                && round != 0
                && self.entry_round(entry) == round
            {
                if round != last_round {
                    signed.extend_from_slice(&signed_round(round, signature));
                }
                entries.push((entry, signed.len() / size_of::<SignedRound>() - 1));
                (counts, last_round) = (counts.after(entry), round);
            }
        }
        if entries.is_empty() {
            return Ok(());
        }
        let randomness = self.verify_all(&signed)?;
        self.note_verified(last_round)?;

        let mut newest = self.hashes(&self.state()).require(before)?;
        for (entry, place) in entries {
            let randomness = &randomness.as_chunks().0[LIST_HEAD + place];
            match entry {
                Entry::Token(id) => newest = self.store_seed(id, &newest, randomness),
                Entry::Finale(season) => self.store_finale(season, &newest, randomness),
            }
            ledger::seal(self, entry);
        }
        self.announce_hashes(before + 1, self.counts().sealed);
        Ok(())
    }

    /// The beacon's answer as it came: a list's head, and then each round's randomness.
    pub(crate) fn verify_all(&self, signed: &[u8]) -> Result<Vec<u8>> {
        let (beacon, call) = (self.beacon.get(), encode(verifyAllCall::SELECTOR, &(WORD, signed)));
        let words = LIST_HEAD + signed.len() / size_of::<SignedRound>();
        match static_call(self.vm(), Call::new(), beacon, &call).map_err(Vec::from) {
            Ok(answer) if answer.len() == words * WORD => Ok(answer),
            Err(reason) if !reason.is_empty() => Err(Revert::from_return_data(reason)),
            _ => Err(BeaconFailed { beacon }.into()),
        }
    }
}
