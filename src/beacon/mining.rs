//! Turns, and the mint.

use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, U64, U256};
use dungeon_miners_base::{Result, keccak};
use dungeon_miners_engine::Choices;
use dungeon_miners_engine::beacon::{self, MAX_CARRIED_ROUNDS, MAX_SEALED_TOKENS, STALL_SECONDS};
use dungeon_miners_game_abi::IBeaconGame::{Committed, InvalidSeals, RoundOverdue, WrongTurn};
use stylus_sdk::prelude::*;

use super::BeaconGame;
use crate::mining::Challenge;
use crate::packed::Record;

impl BeaconGame {
    /// A sender's turn, and what its next mint must solve.
    pub(super) fn turn_of(&self, sender: Address) -> Result<(u64, Challenge)> {
        let turn = self.turns.get(sender).to();
        let genesis = self.game.hashes(&self.game.state()).require(0)?;
        Ok((turn, self.game.challenge_after(beacon::challenge(&keccak, &genesis, turn))?))
    }

    pub(super) fn seal_carried(&mut self, rounds: Vec<u64>, signatures: Vec<Bytes>) -> Result {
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

    pub(super) fn mint(&mut self, turn: U256, nonce: U256, choices: Choices) -> Result<U256> {
        self.game.check_payment(choices.item)?;
        let owner = self.game.minter()?;
        let (current, challenge) = self.turn_of(owner)?;
        if turn != U256::from(current) {
            return Err(WrongTurn { turn, current: U256::from(current) }.into());
        }
        challenge.verify(owner, nonce)?;

        // If the beacon has stopped, a token minted now could never have a hash.
        let mut state = self.game.state();
        if let Some(round) = self.oldest_round(&state)? {
            let published = self.clock()?.schedule.time_of(round);
            if self.vm().block_timestamp().saturating_sub(published) > STALL_SECONDS {
                return Err(RoundOverdue { round }.into());
            }
        }

        // Each mint takes over 2^16 gas, and no chain has had 2^48, so neither count can wrap.
        self.turns.insert(owner, U64::from(current + 1));
        state.queued += 1;
        let record = Record { owner, choices, commitment: self.commit()? };
        let token_id = U256::from(self.game.add_token(&mut state, &record));
        self.game.save(&state);
        self.vm().log(Committed { tokenId: token_id, round: self.token_round(token_id)? });
        Ok(token_id)
    }
}
