//! The contract's entry points. `abi/IDungeonMiners.sol` shows them with their events and errors.
//!
//! Every function that takes a token id reverts with `ERC721NonexistentToken` for one that was not
//! minted. Every one that needs the newest token's hash before it is stored can revert with
//! `BlockReadFailed`.
//!
//! They are grouped into traits, which also keeps builds quick: the SDK checks every pair of
//! selectors in a block at compile time.

mod erc721;
mod metadata;
mod miners;
mod mining;
mod pot;

use alloc::vec::Vec;

use alloy_primitives::{Address, FixedBytes, U256};
use stylus_sdk::prelude::*;

pub use self::{erc721::*, metadata::*, miners::*, mining::*, pot::*};
use crate::erc721::INTERFACES;
use crate::{DungeonMiners, Revert};

#[public]
#[implements(MiningApi, MinersApi, PotApi, MetadataApi, Erc721Api)]
impl DungeonMiners {
    /// Fixes the game's settings for good. `price` is in wei.
    ///
    /// # Errors
    /// `InvalidTreasury`, `InvalidRenderer`, `InvalidPrice`, `InvalidDifficulty`, `InvalidCurve`,
    /// `InvalidEntropy`, `HistoryUnavailable`.
    #[constructor]
    pub fn constructor(
        &mut self,
        treasury: Address,
        renderer: Address,
        price: U256,
        difficulty: u64,
        curve: u8,
        entropy: u8,
    ) -> Result<(), Revert> {
        self.set_addresses(treasury, renderer)?;
        self.set_terms(price, difficulty)?;
        self.set_rules(curve, entropy)
    }

    /// Receives what the pot does not.
    pub fn treasury(&self) -> Address {
        self.treasury.get()
    }

    /// The treasury, for marketplaces to attribute the collection to. It has no power.
    pub fn owner(&self) -> Address {
        self.treasury()
    }

    /// Makes the metadata and pictures.
    pub fn renderer(&self) -> Address {
        self.renderer.get()
    }

    /// The price of a mint without an item, in wei.
    pub fn price(&self) -> Result<U256, Revert> {
        self.mint_price(0)
    }

    /// The expected number of hashes for one mint.
    pub fn difficulty(&self) -> Result<u64, Revert> {
        Ok(self.terms()?.difficulty.get())
    }

    /// 0 `standard`, 1 `classic`.
    pub fn curve(&self) -> u8 {
        self.state().curve.id()
    }

    /// 0 `instant`, 1 `sealed`.
    pub fn entropy(&self) -> u8 {
        self.state().sealed_mode.into()
    }

    /// As `claim`, for any account that could transfer the token. The prize goes to its owner.
    ///
    /// # Errors
    /// Those of `claim`, with `ERC721InsufficientApproval` for `ERC721IncorrectOwner`.
    pub fn claim_for(&mut self, token_id: U256) -> Result<(), Revert> {
        self.paying(|game| game.pay_prize(token_id, true))
    }

    /// The L2 block of the last claim, or 0. Each claim logs the block of the one before.
    pub fn last_claim_block(&self) -> u64 {
        self.state().claim_block
    }

    /// Whether the contract has the interface with this ERC-165 id.
    pub fn supports_interface(&self, interface_id: FixedBytes<4>) -> bool {
        INTERFACES.contains(&u32::from_be_bytes(interface_id.0))
    }
}

/// Prints the interface, or the constructor's signature, for `cargo stylus`.
///
/// The SDK's own `print_from_args` puts an interface before its bases, which solc refuses.
#[cfg(feature = "export-abi")]
pub fn export_abi() {
    use stylus_sdk::abi::export::{handle_license_and_pragma, print_from_args as print};

    handle_license_and_pragma();
    print::<MiningApiStylusAbiStruct>();
    print::<MinersApiStylusAbiStruct>();
    print::<PotApiStylusAbiStruct>();
    print::<MetadataApiStylusAbiStruct>();
    print::<Erc721ApiStylusAbiStruct>();
    print::<DungeonMiners>();
}
