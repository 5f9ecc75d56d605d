//! Outcomes from a beacon game's rounds, and one way to ask for them in a game of any kind.
//!
//! An action keeps a *commitment*: the block that it began in, or with a beacon its round. A round's
//! signature is served for good, so nothing is stored and nothing can be lost.

use alloy_primitives::{Address, B256, Bytes, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::verifyCall;
use dungeon_miners_abi::IBeaconExpansion::{ActionRoundFixed, AwaitingRound};
use dungeon_miners_abi::IBeaconGame::{beaconCall, nextRoundCall};
use dungeon_miners_abi::NO_ROUND_YET;
use dungeon_miners_engine::Hash;
use stylus_sdk::prelude::*;

use super::{Expansion, last_u64};
use crate::encoding::{WORD, calldata, encode, log, refusal};
use crate::{Result, calls};

impl Expansion {
    /// Whether the game is a beacon game.
    pub fn uses_beacon(&self) -> bool {
        self.uses_beacon.get()
    }

    /// The commitment of an action that begins now, which is never 0. With a beacon, its outcome
    /// stays unknown until the time `not_before`. It must follow [`Self::admit`].
    pub fn commit(&mut self, not_before: u64) -> Result<u64> {
        if !self.uses_beacon() {
            return self.begin();
        }
        let call = calldata(nextRoundCall { notBefore: not_before });
        Ok(match last_u64(calls::word(self.vm(), self.game()?, &call)?) {
            0 => NO_ROUND_YET,
            round => round,
        })
    }

    /// What to keep in place of `commitment`: a round, if it had none and this block may fix one.
    pub fn fix(&mut self, token_id: U256, commitment: u64, not_before: u64) -> Result<u64> {
        if commitment != NO_ROUND_YET {
            return Ok(commitment);
        }
        let round = self.commit(not_before)?;
        if round != NO_ROUND_YET {
            log::<ActionRoundFixed>(self.vm(), token_id, round);
        }
        Ok(round)
    }

    /// The roll of a token's action. Without a beacon it is that of [`Self::roll`]. With one it
    /// reverts with `AwaitingRound` for an empty signature, and `InvalidSignature` for a wrong one.
    pub fn roll_with(
        &self,
        token_id: U256,
        commitment: u64,
        signature: Bytes,
    ) -> Result<Option<Hash>> {
        if !self.uses_beacon() {
            return self.roll(token_id, commitment);
        }
        let round = if commitment == NO_ROUND_YET { 0 } else { commitment };
        if round == 0 || signature.is_empty() {
            return Err(refusal(AwaitingRound { tokenId: token_id, round }));
        }
        let beacon =
            Address::from_word(calls::word(self.vm(), self.game()?, &beaconCall::SELECTOR)?);
        let call = encode(verifyCall::SELECTOR, &(round, 2 * WORD, &signature[..]));
        let randomness: B256 = calls::word(self.vm(), beacon, &call)?;
        Ok(Some(self.roll_from(randomness, token_id)))
    }
}
