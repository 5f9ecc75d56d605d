//! What a contract needs in order to import Miners, and to give them actions with fair outcomes.
//!
//! An action's outcome comes from the hash of the block in which it began, which no transaction in
//! that block can know. The chain forgets hashes, so each action stores the last one's first. At
//! most one block is therefore ever waiting to be stored. A beacon game's actions use its rounds.
#![allow(missing_docs, reason = "the SDK's macros add public items without any")]

mod rounds;

use alloc::{vec, vec::Vec};

use alloy_primitives::{Address, B256, U64, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::{
    entropyCall, getMinerCall, ownerOfCall, totalSupplyCall, treasuryCall, unsealedBlockCall,
};
use dungeon_miners_abi::IExpansion::{
    BlockSealed, InvalidGame, NotConstructed, NotMinerOwner, OutcomePending, RunNotOver,
    RunNotSealed,
};
use dungeon_miners_abi::Miner;
use dungeon_miners_engine::{Hash, Mode, Status};
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageAddress, StorageB256, StorageBool, StorageMap, StorageU64};

use crate::blocks::{self, BlockHash};
use crate::encoding::{calldata, log, refusal};
use crate::{Result, calls, keccak};

/// The storage that an expansion embeds. It reads the game through its public views alone.
#[storage]
pub struct Expansion {
    game: StorageAddress,
    /// The block of the last action while its hash is not stored, else 0.
    unsealed_block: StorageU64,
    uses_beacon: StorageBool,
    block_hashes: StorageMap<u64, StorageB256>,
}

impl Expansion {
    /// Fixes the game for good. Reverts with `InvalidGame` or `HistoryUnavailable`.
    pub fn construct(&mut self, game: Address) -> Result {
        let ask =
            |selector: [u8; 4]| self.ask(game, selector).map_err(|_| refusal(InvalidGame { game }));
        ask(totalSupplyCall::SELECTOR)?;
        ask(unsealedBlockCall::SELECTOR)?;
        let uses_beacon = ask(entropyCall::SELECTOR)? == u64::from(Mode::Beacon.id());
        blocks::require_history(self.vm())?;
        self.game.set(game);
        self.uses_beacon.set(uses_beacon);
        Ok(())
    }

    /// Every action asks the game for an owner, so none works before the constructor.
    pub fn game(&self) -> Result<Address> {
        Some(self.game.get())
            .filter(|game| !game.is_zero())
            .ok_or_else(|| refusal(NotConstructed {}))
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

    /// Opens every action: checks that the caller owns the Miner, seals, and returns the caller.
    pub fn admit(&mut self, token_id: U256) -> Result<Address> {
        let (sender, owner) = (self.vm().msg_sender(), self.owner_of(token_id)?);
        if sender != owner {
            return Err(refusal(NotMinerOwner { tokenId: token_id, sender, owner }));
        }
        self.seal()?;
        Ok(owner)
    }

    /// A Miner that is dead or has escaped. Reverts with `RunNotOver` for any other.
    pub fn finished_miner(&self, token_id: U256) -> Result<Miner> {
        let miner = calls::view(self.vm(), self.game()?, &getMinerCall { tokenId: token_id })?;
        require_over(token_id, miner.status).map(|()| miner)
    }

    /// A finished Miner that can never change, so that its caller may remember it.
    ///
    /// A run that ended on the newest token's hash is not yet that: were the hash forgotten before
    /// the game stored it, the last chamber would be drawn again. That reverts with `RunNotSealed`.
    pub fn final_miner(&self, token_id: U256) -> Result<Miner> {
        let miner = self.finished_miner(token_id)?;
        self.require_sealed(token_id, miner.chamber).map(|()| miner)
    }

    /// Reverts as [`Self::final_miner`] does. It decodes no more than it needs, which keeps a
    /// program 5 KB smaller.
    pub fn require_final(&self, token_id: U256) -> Result {
        let (target, call) = (self.game()?, calldata(getMinerCall { tokenId: token_id }));
        let answer = calls::bytes(self.vm(), target, &call)?;
        let [status, _class, _gender, _item, chamber, ..] = answer.as_chunks::<32>().0 else {
            return Err(calls::call_failed(target));
        };
        require_over(token_id, status[31])?;
        self.require_sealed(token_id, chamber[31])
    }

    fn require_sealed(&self, token_id: U256, chamber: u8) -> Result {
        // The game knows this id, so it is far from wrapping.
        let (game, last_used) = (self.game()?, token_id + U256::from(chamber));
        if last_used >= U256::from(self.ask(game, totalSupplyCall::SELECTOR)?)
            && self.ask(game, unsealedBlockCall::SELECTOR)? != 0
        {
            return Err(refusal(RunNotSealed { tokenId: token_id }));
        }
        Ok(())
    }

    /// The block of the last action while its hash is not stored, else 0.
    pub fn unsealed_block(&self) -> u64 {
        self.unsealed_block.get().to()
    }

    /// Stores the hash of the last action's block, unless that is the block being made.
    pub fn seal(&mut self) -> Result {
        let block = self.unsealed_block();
        if block == 0 {
            return Ok(());
        }
        let hash = match blocks::hash(self.vm(), block)? {
            BlockHash::Pending => return Ok(()),
            BlockHash::Known(hash) => hash.into(),
            BlockHash::Forgotten => B256::ZERO,
        };
        self.block_hashes.insert(block, hash);
        self.unsealed_block.set(U64::ZERO);
        log::<BlockSealed>(self.vm(), block, hash);
        Ok(())
    }

    /// Marks this block as one whose hash is needed, and returns its number. It must follow
    /// [`Self::admit`], which has stored any earlier one.
    pub fn begin(&mut self) -> Result<u64> {
        let block = blocks::current(self.vm())?;
        self.unsealed_block.set(U64::from(block));
        Ok(block)
    }

    /// The roll of the action that a token began in `block`, or `None` if the hash was lost. Any
    /// other roll in its place would be a second draw for whoever waits.
    ///
    /// Reverts with `OutcomePending` in that block itself.
    pub fn roll(&self, token_id: U256, block: u64) -> Result<Option<Hash>> {
        let hash = if block == self.unsealed_block() {
            match blocks::hash(self.vm(), block)? {
                BlockHash::Pending => return Err(refusal(OutcomePending { tokenId: token_id })),
                BlockHash::Known(hash) => hash.into(),
                BlockHash::Forgotten => B256::ZERO,
            }
        } else {
            self.block_hashes.get(block)
        };
        Ok((!hash.is_zero()).then(|| self.roll_from(hash, token_id)))
    }

    fn roll_from(&self, entropy: B256, token_id: U256) -> Hash {
        let (contract, id) = (self.vm().contract_address(), token_id.to_be_bytes());
        dungeon_miners_expansions::roll(&keccak, &entropy, &contract, &id)
    }

    /// A view of the game that takes nothing, and gives a number below 2^64.
    fn ask(&self, game: Address, selector: [u8; 4]) -> Result<u64> {
        calls::word(self.vm(), game, &selector).map(last_u64)
    }
}

fn require_over(token_id: U256, status: u8) -> Result {
    match Status::from_id(status) {
        Some(Status::Dead | Status::Escaped) => Ok(()),
        _ => Err(refusal(RunNotOver { tokenId: token_id, status })),
    }
}

fn last_u64(word: B256) -> u64 {
    u64::from_be_bytes(word.0.as_chunks().0[3])
}
