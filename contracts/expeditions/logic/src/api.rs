//! The contract's entry points. `abi/IExpeditions.sol` shows them with their events and errors.
//!
//! Every function that takes a Miner's id reverts with `ERC721NonexistentToken` for one that was
//! not minted, and every action with `NotMinerOwner` for anyone but its owner. Any that reads the
//! game or its beacon can revert with `CallFailed`.

mod erc1155;
mod tasks;

use alloc::string::String;
use alloc::vec::Vec;

use alloy_primitives::{Address, Bytes, FixedBytes, U256};
use dungeon_miners_abi::EncodedString;
use dungeon_miners_abi::IExpeditions::UnknownItem;
use dungeon_miners_art::{item_uri, items_collection_uri};
use dungeon_miners_base::supports_interface;
use dungeon_miners_expansions::expedition::Item;
use stylus_sdk::prelude::*;

pub use self::{erc1155::*, tasks::*};
use crate::erc1155::INTERFACES;
use crate::{Expeditions, Revert};

#[public]
#[implements(TasksApi, Erc1155Api)]
impl Expeditions {
    /// Fixes the game whose Miners play here.
    ///
    /// # Errors
    /// `InvalidGame`.
    #[constructor]
    pub fn constructor(&mut self, game: Address) -> Result<(), Revert> {
        self.base.construct(game)
    }

    /// Where the Miners are.
    ///
    /// # Errors
    /// `NotConstructed`.
    pub fn game(&self) -> Result<Address, Revert> {
        self.base.game()
    }

    /// For each Miner in turn, collects what it has open, and then starts its task unless that is
    /// `NO_TASK`. What was collected is minted once, at the end.
    ///
    /// # Errors
    /// Those of `collect_with` and `start_task`, and `ERC1155InvalidArrayLength`.
    pub fn collect_and_start(
        &mut self,
        token_ids: Vec<U256>,
        tasks: Vec<u8>,
        signatures: Vec<Bytes>,
    ) -> Result<(), Revert> {
        self.close_and_begin(&token_ids, &tasks, signatures)
    }

    /// Gives a round to an action that began through the delayed inbox. Anyone may call it.
    pub fn fix_round(&mut self, token_id: U256) -> Result<(), Revert> {
        self.fix(token_id)
    }

    /// A page of the relics that `account` has ever received, oldest first.
    pub fn relics_received(&self, account: Address, skip: U256) -> Vec<U256> {
        self.received_after(account, skip)
    }

    /// The game's treasury, for marketplaces to attribute the collection to. It has no power.
    pub fn owner(&self) -> Result<Address, Revert> {
        self.base.treasury()
    }

    /// The collection's metadata, as a data URI (ERC-7572).
    #[selector(name = "contractURI")]
    pub fn contract_uri(&self) -> EncodedString {
        EncodedString(Ok(items_collection_uri().into_return_data()))
    }

    /// The collection's name.
    pub fn name(&self) -> String {
        "Dungeon Miners Expeditions".into()
    }

    /// The collection's symbol.
    pub fn symbol(&self) -> String {
        "HAUL".into()
    }

    /// An item's metadata and icon, as a data URI.
    ///
    /// # Errors
    /// `UnknownItem` for an id that no item can have.
    pub fn uri(&self, id: U256) -> EncodedString {
        let item = u64::try_from(id).ok().and_then(Item::from_id);
        let item = item.ok_or_else(|| Revert::from(UnknownItem { id }).into());
        EncodedString(item.map(|item| item_uri(item).into_return_data()))
    }

    /// Whether the contract has the interface with this ERC-165 id.
    pub fn supports_interface(&self, interface_id: FixedBytes<4>) -> bool {
        supports_interface(self.vm(), &INTERFACES, interface_id)
    }
}

/// Prints the interface, bases first, or the constructor's signature, for `cargo stylus`.
#[cfg(feature = "export-abi")]
pub fn export_abi() {
    use stylus_sdk::abi::export::{handle_license_and_pragma, print_from_args as print};

    handle_license_and_pragma();
    print::<TasksApiStylusAbiStruct>();
    print::<Erc1155ApiStylusAbiStruct>();
    print::<Expeditions>();
}
