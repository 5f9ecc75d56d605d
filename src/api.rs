//! The contract's entry points. `abi/IDungeonMiners.sol` shows them with their events and errors.
//!
//! Every function that takes a token id reverts with `ERC721NonexistentToken` for one that was not
//! minted.
//!
//! They are grouped into traits, which also keeps builds quick: the SDK checks every pair of
//! selectors in a block at compile time.

mod erc721;
mod metadata;
mod miners;
mod mining;
mod pot;
mod rounds;
mod seasons;

use alloc::vec::Vec;

use alloy_primitives::{Address, FixedBytes, U256};
use dungeon_miners_base::supports_interface;
use dungeon_miners_engine::Entropy;
use stylus_sdk::prelude::*;

pub use self::{erc721::*, metadata::*, miners::*, mining::*, pot::*, rounds::*, seasons::*};
use crate::erc721::INTERFACES;
use crate::{DungeonMiners, Revert};

#[public]
#[implements(MiningApi, RoundsApi, SeasonsApi, MinersApi, PotApi, MetadataApi, Erc721Api)]
impl DungeonMiners {
    /// Fixes the game's settings for good. `price` is in wei, and `entropy` is 2 for a beacon game.
    /// An instant game has a beacon too, for its expansions, and makes no use of `lull`.
    ///
    /// # Errors
    /// `InvalidTreasury`, `InvalidRenderer`, `InvalidPrice`, `InvalidDifficulty`, `InvalidCurve`,
    /// `InvalidEntropy`, `InvalidBeacon`, `InvalidLull`.
    #[constructor]
    #[expect(
        clippy::too_many_arguments,
        reason = "cargo-stylus takes no struct on its command line"
    )]
    pub fn constructor(
        &mut self,
        treasury: Address,
        renderer: Address,
        price: U256,
        difficulty: u64,
        curve: u8,
        entropy: u8,
        beacon: Address,
        lull: u64,
    ) -> Result<(), Revert> {
        self.set_treasury(treasury)?;
        self.set_renderer(renderer)?;
        self.set_terms(price, difficulty, lull)?;
        self.set_rules(curve, entropy)?;
        self.set_beacon(beacon)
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

    /// Verifies the rounds' signatures.
    pub fn beacon(&self) -> Address {
        self.beacon.get()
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

    /// 2 `beacon`, 0 `instant`.
    pub fn entropy(&self) -> u8 {
        if self.state().is_instant { Entropy::Instant.id() } else { Entropy::Beacon.id() }
    }

    /// The seconds without a mint after which anyone may close a season. 0 in an instant game.
    pub fn lull(&self) -> u64 {
        self.beacon_terms().map_or(0, |terms| terms.lull.into())
    }

    /// Whether the contract has the interface with this ERC-165 id.
    pub fn supports_interface(&self, interface_id: FixedBytes<4>) -> bool {
        supports_interface(self.vm(), &INTERFACES, interface_id)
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
    print::<RoundsApiStylusAbiStruct>();
    print::<SeasonsApiStylusAbiStruct>();
    print::<MinersApiStylusAbiStruct>();
    print::<PotApiStylusAbiStruct>();
    print::<MetadataApiStylusAbiStruct>();
    print::<Erc721ApiStylusAbiStruct>();
    print::<DungeonMiners>();
}
