//! The beacon game's entry points. `abi/IBeaconGame.sol` shows them with their events and errors.

mod changed;
mod unchanged;

use alloc::vec::Vec;

use alloy_primitives::{Address, B256, Bytes, FixedBytes, U256};
use dungeon_miners_engine::beacon::MAX_SEALED_TOKENS;
use dungeon_miners_engine::{Entropy, Mode};
use dungeon_miners_game_abi::MAX_TOKENS_PAGE;
use stylus_sdk::prelude::*;

use super::BeaconGame;
use crate::Revert;
use crate::api::*;
use crate::mining::parse_choices;

/// Minting and sealing with a beacon.
#[public]
pub trait BeaconApi {
    /// Verifies the rounds' signatures.
    fn beacon(&self) -> Address;

    /// How many times `sender` has minted, what its next work builds on, and that work's window.
    fn challenge_of(&self, sender: Address) -> Result<(U256, B256, U256, U256), Revert>;

    /// Mints an arriving Miner to the sender, with no receiver hook, and returns its id.
    ///
    /// # Errors
    /// `InvalidClass`, `InvalidGender`, `InvalidItem`, `NotConstructed`, `WrongPayment`,
    /// `WrongTurn`, `InvalidNonce`, `RoundOverdue`.
    #[payable]
    fn mine_at(
        &mut self,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert>;

    /// Seals a few rounds, and then mints.
    ///
    /// # Errors
    /// `InvalidSeals`, and those of [`Self::seal_round`] and [`Self::mine_at`].
    #[payable]
    #[expect(clippy::too_many_arguments, reason = "they are those of the two calls that it joins")]
    fn seal_and_mine_at(
        &mut self,
        rounds: Vec<u64>,
        signatures: Vec<Bytes>,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert>;

    /// Gives the oldest arriving tokens their hashes, if `round` is theirs. Anyone may call it.
    ///
    /// # Errors
    /// `InvalidSignature`, `BeaconFailed`.
    fn seal_round(&mut self, round: u64, signature: Bytes) -> Result<(), Revert>;

    /// The round that gives a token its hash, or 0 until it has one.
    fn round_of(&self, token_id: U256) -> Result<u64, Revert>;

    /// The rounds of up to `count` tokens from `first_id` on.
    ///
    /// # Errors
    /// `PageTooLarge` for more than 1,000.
    fn get_rounds(&self, first_id: U256, count: U256) -> Result<Vec<u64>, Revert>;

    /// How many tokens have hashes.
    fn sealed_supply(&self) -> U256;

    /// The round that an expansion's action commits to, or 0 outside a sequencer's block.
    fn next_round(&self, not_before: u64) -> Result<u64, Revert>;
}

#[public]
impl BeaconApi for BeaconGame {
    fn beacon(&self) -> Address {
        self.beacon.get()
    }

    fn challenge_of(&self, sender: Address) -> Result<(U256, B256, U256, U256), Revert> {
        let (turn, challenge) = self.turn_of(sender)?;
        let (prev, low, high) = challenge.words();
        Ok((U256::from(turn), prev, low, high))
    }

    #[payable]
    fn mine_at(
        &mut self,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert> {
        self.mint(turn, nonce, parse_choices(class_id, gender, item)?)
    }

    #[payable]
    fn seal_and_mine_at(
        &mut self,
        rounds: Vec<u64>,
        signatures: Vec<Bytes>,
        turn: U256,
        nonce: U256,
        class_id: u8,
        gender: u8,
        item: u8,
    ) -> Result<U256, Revert> {
        self.seal_carried(rounds, signatures)?;
        self.mine_at(turn, nonce, class_id, gender, item)
    }

    fn seal_round(&mut self, round: u64, signature: Bytes) -> Result<(), Revert> {
        self.seal_tokens(round, signature, MAX_SEALED_TOKENS).map(drop)
    }

    fn round_of(&self, token_id: U256) -> Result<u64, Revert> {
        self.token_round(token_id)
    }

    fn get_rounds(&self, first_id: U256, count: U256) -> Result<Vec<u64>, Revert> {
        let mut rounds = Vec::new();
        for id in self.game.page(first_id, count, MAX_TOKENS_PAGE)? {
            rounds.push(self.token_round(U256::from(id))?);
        }
        Ok(rounds)
    }

    fn sealed_supply(&self) -> U256 {
        U256::from(self.game.state().dequeued())
    }

    fn next_round(&self, not_before: u64) -> Result<u64, Revert> {
        Ok(self.safe_round(not_before)?.unwrap_or(0))
    }
}

#[public]
#[implements(BeaconApi, MiningApi, MinersApi, PotApi, MetadataApi, Erc721Api)]
impl BeaconGame {
    /// Fixes the game's settings for good. `price` is in wei.
    ///
    /// # Errors
    /// `InvalidTreasury`, `InvalidRenderer`, `InvalidPrice`, `InvalidDifficulty`, `InvalidCurve`,
    /// `InvalidBeacon`.
    #[constructor]
    pub fn constructor(
        &mut self,
        treasury: Address,
        renderer: Address,
        price: U256,
        difficulty: u64,
        curve: u8,
        beacon: Address,
    ) -> Result<(), Revert> {
        self.game.set_addresses(treasury, renderer)?;
        self.game.set_terms(price, difficulty)?;
        // The inner game then never looks for a block's hash.
        self.game.set_rules(curve, Entropy::Instant.id())?;
        self.set_beacon(beacon)
    }

    /// Receives what the pot does not.
    pub fn treasury(&self) -> Address {
        self.game.treasury()
    }

    /// Makes the metadata and pictures.
    pub fn renderer(&self) -> Address {
        self.game.renderer()
    }

    /// The price of a mint without an item, in wei.
    pub fn price(&self) -> Result<U256, Revert> {
        self.game.price()
    }

    /// The expected number of hashes for one mint.
    pub fn difficulty(&self) -> Result<u64, Revert> {
        self.game.difficulty()
    }

    /// 0 `standard`, 1 `classic`.
    pub fn curve(&self) -> u8 {
        self.game.curve()
    }

    /// 2, for `beacon`.
    pub fn entropy(&self) -> u8 {
        Mode::Beacon.id()
    }

    /// Pays an escaped Miner's prize to its owner. Anyone may call it.
    ///
    /// # Errors
    /// `ReentrantCall`, `NotEscaped`, `PrizeTaken`, `EarlierPrizeUnpaid`, `InsufficientGas`.
    pub fn claim_for(&mut self, token_id: U256) -> Result<(), Revert> {
        self.game.paying(|game| game.pay_in_order(token_id))
    }

    /// The treasury, for marketplaces to attribute the collection to. It has no power.
    pub fn owner(&self) -> Address {
        self.game.treasury()
    }

    /// The L2 block of the last claim, or 0. Each claim logs the block of the one before.
    pub fn last_claim_block(&self) -> u64 {
        self.game.last_claim_block()
    }

    /// Whether the contract has the interface with this ERC-165 id.
    pub fn supports_interface(&self, interface_id: FixedBytes<4>) -> bool {
        self.game.supports_interface(interface_id)
    }
}

/// Prints the interface, bases first, or the constructor's signature, for `cargo stylus`.
#[cfg(feature = "export-abi")]
pub fn export_abi() {
    use stylus_sdk::abi::export::{handle_license_and_pragma, print_from_args as print};

    handle_license_and_pragma();
    print::<BeaconApiStylusAbiStruct>();
    print::<MiningApiStylusAbiStruct>();
    print::<MinersApiStylusAbiStruct>();
    print::<PotApiStylusAbiStruct>();
    print::<MetadataApiStylusAbiStruct>();
    print::<Erc721ApiStylusAbiStruct>();
    print::<BeaconGame>();
}
