//! The contract's entry points. `abi/ITraining.sol` shows them with their events and errors.
//!
//! Every function that takes a Miner's id reverts with `ERC721NonexistentToken` for one that was
//! not minted and `RunNotOver` for one still in the dungeon, and every action with `NotMinerOwner`
//! for anyone but its owner. Any that reads another contract can revert with `CallFailed`.

use alloc::string::String;
use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, U256, fixed_bytes};
use dungeon_miners_abi::IExpansion::{ActionOpen, gameCall};
use dungeon_miners_abi::IExpeditions::supportsInterfaceCall;
use dungeon_miners_abi::ITraining::{
    InvalidDungeon, InvalidExpeditions, InvalidPiece, InvalidSlot,
};
use dungeon_miners_abi::{Dungeon, Hero};
use dungeon_miners_base::{calls, keccak};
use dungeon_miners_expansions::hero::{self, Piece, Slot};
use stylus_sdk::prelude::*;

use crate::{Revert, Training};

#[public]
impl Training {
    /// Fixes the expeditions contract whose resources pay here, and with it the game.
    ///
    /// # Errors
    /// `InvalidExpeditions`, `InvalidGame`.
    #[constructor]
    pub fn constructor(&mut self, expeditions: Address) -> Result<(), Revert> {
        let is_erc1155 = supportsInterfaceCall { interfaceId: fixed_bytes!("0xd9b67a26") };
        let game = calls::view(self.vm(), expeditions, &gameCall);
        let (Ok(true), Ok(game)) = (calls::view(self.vm(), expeditions, &is_erc1155), game) else {
            return Err(InvalidExpeditions { expeditions }.into());
        };
        self.expeditions.set(expeditions);
        self.base.construct(game)
    }

    /// Where the Miners are.
    ///
    /// # Errors
    /// `NotConstructed`.
    pub fn game(&self) -> Result<Address, Revert> {
        self.base.game()
    }

    /// Where the resources are.
    pub fn expeditions(&self) -> Address {
        self.expeditions.get()
    }

    /// Gives a round to an action that began through the delayed inbox. Anyone may call it.
    pub fn fix_round(&mut self, token_id: U256) -> Result<(), Revert> {
        self.fix(token_id)
    }

    /// A finished Miner as a hero, whether or not it has trained yet.
    pub fn get_hero(&self, token_id: U256) -> Result<Hero, Revert> {
        Ok(self.record(token_id)?.into())
    }

    /// A hero's attribute string.
    pub fn attributes_of(&self, token_id: U256) -> Result<String, Revert> {
        Ok(self.record(token_id)?.attributes.0.into_iter().map(Piece::symbol).collect())
    }

    /// A hero's power.
    pub fn power_of(&self, token_id: U256) -> Result<u32, Revert> {
        Ok(self.record(token_id)?.power())
    }

    /// The name of the piece with this digit, in this slot.
    ///
    /// # Errors
    /// `InvalidSlot`, `InvalidPiece`.
    pub fn piece_name(&self, slot: u8, piece: u8) -> Result<String, Revert> {
        let slot = Slot::from_id(slot).ok_or(InvalidSlot { slot })?;
        let [style, noun] = Piece::from_digit(piece).ok_or(InvalidPiece { piece })?.name(slot);
        Ok(String::from(style) + " " + noun)
    }

    /// A dungeon as it stands.
    ///
    /// # Errors
    /// `InvalidDungeon`.
    pub fn get_dungeon(&self, dungeon: u8) -> Result<Dungeon, Revert> {
        let dungeon = find_dungeon(dungeon)?;
        let state = self.state(dungeon);
        Ok(Dungeon {
            difficulty: dungeon.difficulty(),
            state,
            hoard: dungeon.hoard(&keccak, state).pieces.map(Piece::digit),
            theme: dungeon.theme().map(Piece::digit),
            cost: dungeon.cost().0,
        })
    }

    /// The dungeon's state; the exact chance that a training begun in it succeeds, as a numerator
    /// and a denominator; and the grade of that, with its message.
    ///
    /// # Errors
    /// `InvalidDungeon`, and `ActionOpen`, since the open training may yet change the hero.
    pub fn appraise(
        &self,
        token_id: U256,
        dungeon: u8,
    ) -> Result<(u64, u64, u64, String, String), Revert> {
        let (dungeon, record) = (find_dungeon(dungeon)?, self.record(token_id)?);
        if record.open.is_some() {
            return Err(ActionOpen { tokenId: token_id }.into());
        }
        let state = self.state(dungeon);
        let appraisal = dungeon.hoard(&keccak, state).appraise(record.attributes);
        let grade = appraisal.grade();
        Ok((state, appraisal.chance, appraisal.out_of, grade.name().into(), grade.message().into()))
    }

    /// The hero as collecting its open training will leave it. `signature` is that of its round.
    ///
    /// # Errors
    /// `NoOpenAction`, `AwaitingRound`, `InvalidSignature`.
    pub fn outcome_with(&self, token_id: U256, signature: Bytes) -> Result<Hero, Revert> {
        Ok(self.outcome(token_id, self.record(token_id)?, signature)?.1.into())
    }

    /// Burns the dungeon's cost from the caller, and begins a training in the appraised `state`.
    ///
    /// # Errors
    /// `InvalidDungeon`, `ActionOpen`, `DungeonMoved`,
    /// `ERC1155MissingApprovalForAll`, `ERC1155InsufficientBalance`.
    pub fn train(&mut self, token_id: U256, dungeon: u8, state: u64) -> Result<(), Revert> {
        self.begin(token_id, find_dungeon(dungeon)?, state)
    }

    /// Closes a hero's training, and keeps what it won.
    ///
    /// # Errors
    /// Those of [`Self::outcome_with`].
    pub fn collect_with(&mut self, token_id: U256, signature: Bytes) -> Result<(), Revert> {
        self.close(token_id, signature)
    }
}

fn find_dungeon(dungeon: u8) -> Result<hero::Dungeon, Revert> {
    Ok(hero::Dungeon::from_id(dungeon).ok_or(InvalidDungeon { dungeon })?)
}

/// Prints the interface, or the constructor's signature, for `cargo stylus`.
#[cfg(feature = "export-abi")]
pub fn export_abi() {
    stylus_sdk::abi::export::handle_license_and_pragma();
    stylus_sdk::abi::export::print_from_args::<Training>();
}
