//! What a contract needs in order to import Miners, and to give them actions with fair outcomes.
//!
//! An action commits to a round of the game's beacon that is still to come. A round's signature is
//! served for good, so nothing is stored, and nothing is lost however late the player returns.
#![allow(missing_docs, reason = "the SDK's macros add public items without any")]

use alloc::{vec, vec::Vec};

use alloy_primitives::{Address, B256, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IBeacon::verifyCall;
use dungeon_miners_abi::IDungeonMiners::{
    beaconCall, getMinerCall, nextRoundCall, ownerOfCall, treasuryCall,
};
use dungeon_miners_abi::IExpansion::{
    ActionRoundFixed, AwaitingRound, InvalidGame, NotConstructed, NotMinerOwner, RunNotOver,
};
use dungeon_miners_abi::{Miner, NO_ROUND_YET};
use dungeon_miners_engine::Status;
use stylus_sdk::prelude::*;
use stylus_sdk::storage::StorageAddress;

use crate::encoding::{WORD, calldata, encode, log};
use crate::{Result, calls};

/// The storage that an expansion embeds. It reads the game through its public views alone.
#[storage]
pub struct Expansion {
    game: StorageAddress,
    /// The game's own, kept here since entering the game to ask for it costs ten times a read.
    beacon: StorageAddress,
}

impl Expansion {
    /// Fixes the game for good. Reverts with `InvalidGame`.
    pub fn construct(&mut self, game: Address) -> Result {
        self.game.set(game);
        let beacon = calls::word(self.vm(), game, &beaconCall::SELECTOR);
        let (Ok(beacon), Ok(_)) = (beacon, self.commit(0)) else {
            return Err(InvalidGame { game }.into());
        };
        self.beacon.set(Address::from_word(beacon));
        Ok(())
    }

    /// Every action asks the game for an owner, so none works before the constructor.
    pub fn game(&self) -> Result<Address> {
        Some(self.game.get()).filter(|game| !game.is_zero()).ok_or_else(|| NotConstructed {}.into())
    }

    /// The game's treasury.
    pub fn treasury(&self) -> Result<Address> {
        calls::word(self.vm(), self.game()?, &treasuryCall::SELECTOR).map(Address::from_word)
    }

    /// Who holds a token. Reverts with `ERC721NonexistentToken`.
    pub fn owner_of(&self, token_id: U256) -> Result<Address> {
        let call = calldata(ownerOfCall { tokenId: token_id });
        calls::word(self.vm(), self.game()?, &call).map(Address::from_word)
    }

    /// Opens every action: checks that the caller owns the Miner, and returns the caller.
    pub fn require_owner(&self, token_id: U256) -> Result<Address> {
        let (sender, owner) = (self.vm().msg_sender(), self.owner_of(token_id)?);
        if sender != owner {
            return Err(NotMinerOwner { tokenId: token_id, sender, owner }.into());
        }
        Ok(owner)
    }

    /// A Miner that is dead or has escaped, and so can never change. Reverts with `RunNotOver` for
    /// any other.
    pub fn finished_miner(&self, token_id: U256) -> Result<Miner> {
        let miner = calls::view(self.vm(), self.game()?, &getMinerCall { tokenId: token_id })?;
        require_over(token_id, miner.status).map(|()| miner)
    }

    /// Reverts as [`Self::finished_miner`] does. It decodes only the status, which keeps a program
    /// 5 KB smaller.
    pub fn require_finished(&self, token_id: U256) -> Result {
        let (game, call) = (self.game()?, calldata(getMinerCall { tokenId: token_id }));
        let answer = calls::bytes(self.vm(), game, &call)?;
        require_over(token_id, *answer.get(WORD - 1).ok_or_else(|| calls::call_failed(game))?)
    }

    /// The round of an action that begins now, and whose outcome must stay unknown until the time
    /// `not_before`. It is never 0, and is [`NO_ROUND_YET`] outside a sequencer's block.
    pub fn commit(&self, not_before: u64) -> Result<u64> {
        let call = calldata(nextRoundCall { notBefore: not_before });
        let word = calls::word(self.vm(), self.game()?, &call)?;
        Ok(match u64::from_be_bytes(word.0.as_chunks().0[3]) {
            0 => NO_ROUND_YET,
            round => round,
        })
    }

    /// What to keep in place of `round`: a real one, if it was none and this block may fix one.
    pub fn fix_round(&self, token_id: U256, round: u64, not_before: u64) -> Result<u64> {
        if round != NO_ROUND_YET {
            return Ok(round);
        }
        let round = self.commit(not_before)?;
        if round != NO_ROUND_YET {
            log::<ActionRoundFixed>(self.vm(), token_id, round);
        }
        Ok(round)
    }

    /// The randomness of the round of a token's action.
    ///
    /// Reverts with `AwaitingRound` for an empty signature, and `InvalidSignature` for a wrong one.
    pub fn randomness(&self, token_id: U256, round: u64, signature: &[u8]) -> Result<B256> {
        let round = if round == NO_ROUND_YET { 0 } else { round };
        if round == 0 || signature.is_empty() {
            return Err(AwaitingRound { tokenId: token_id, round }.into());
        }
        let call = encode(verifyCall::SELECTOR, &(round, 2 * WORD, signature));
        calls::word(self.vm(), self.beacon.get(), &call)
    }
}

fn require_over(token_id: U256, status: u8) -> Result {
    match Status::from_id(status) {
        Some(Status::Dead | Status::Escaped) => Ok(()),
        _ => Err(RunNotOver { tokenId: token_id, status }.into()),
    }
}
