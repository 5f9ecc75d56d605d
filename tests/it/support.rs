//! The game in the native harness, and the moves that its tests share.

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_abi::IRenderer::{portraitsCall, renderURICall};
use dungeon_miners_engine::{Curve, Entropy, Log, Status};
pub use dungeon_miners_game::api::*;
use dungeon_miners_game::{DungeonMiners, Revert};
pub use dungeon_miners_test_support::native::*;
use stylus_sdk::prelude::MessageAccess;

pub const RENDERER: Address = Address::repeat_byte(0xa7);
pub const PORTRAITS: Address = Address::repeat_byte(0xa8);

pub const PRICE: u128 = 80_000_000_000_000_000;
const BLESSED_PRICE: u128 = 90_000_000_000_000_000;

pub type Game = Harness<DungeonMiners>;

pub fn unconstructed_game() -> Game {
    let game = Game::at(GAME);
    game.mock(RENDERER, portraitsCall::SELECTOR, Ok(PORTRAITS.abi_encode()));
    game.mock(PORTRAITS, renderURICall::SELECTOR, Ok("data:,".abi_encode()));
    game
}

pub fn game_with(difficulty: u64, curve: Curve, entropy: Entropy) -> Game {
    let mut game = unconstructed_game();
    let (curve, entropy) = (curve.id(), entropy.id());
    game.constructor(TREASURY, RENDERER, uint(PRICE), difficulty, curve, entropy, BEACON).unwrap();
    game
}

/// A beacon game in which any nonce mints.
pub fn easy_game() -> Game {
    game_with(1, Curve::Standard, Entropy::Beacon)
}

/// What a player does, in fewer words than the entry points take.
pub trait Moves {
    /// Seals these rounds, and mints an arriving Miner.
    fn carry(&mut self, rounds: &[u64], nonce: U256) -> Result<U256, Revert>;

    fn try_mint(&mut self, nonce: U256) -> Result<U256, Revert> {
        self.carry(&[], nonce)
    }

    /// Mints a Miner, and seals it.
    fn mint(&mut self) -> u64;

    /// Mints until the newest token lets a Miner out, and returns that Miner's id.
    fn mint_until_escape(&mut self) -> u64;

    fn supply(&self) -> u64;

    /// The engine's own replay of token `id`.
    fn replay(&self, id: u64) -> Log;
}

impl Moves for Game {
    fn carry(&mut self, rounds: &[u64], nonce: U256) -> Result<U256, Revert> {
        let (turn, ..) = self.challenge_of(self.test_vm().msg_sender())?;
        self.test_vm().set_value(uint(BLESSED_PRICE));
        let (class, gender, item) = (BLESSED.class.id(), BLESSED.gender.id(), BLESSED.item.id());
        let signatures = vec![SIGNATURE; rounds.len()];
        self.seal_and_mine_at(rounds.to_vec(), signatures, turn, nonce, class, gender, item)
    }

    fn mint(&mut self) -> u64 {
        let sender = self.test_vm().msg_sender();
        let nonce = (0..10_000u64).map(uint).find(|&n| self.is_valid_nonce(sender, n).unwrap());
        let id = self.try_mint(nonce.unwrap()).unwrap();
        let round = self.round_of(id).unwrap();
        self.seal_round(round, SIGNATURE).unwrap();
        id.to()
    }

    fn mint_until_escape(&mut self) -> u64 {
        for _ in 0..300 {
            let id = self.mint().saturating_sub(46);
            if id > 0 && self.get_miner(uint(id)).unwrap().status == Status::Escaped.id() {
                return id;
            }
        }
        panic!("no Miner escaped");
    }

    fn supply(&self) -> u64 {
        self.total_supply().to()
    }

    fn replay(&self, id: u64) -> Log {
        let hash = |id| self.hash_of(uint(id)).unwrap().0;
        let curve = Curve::from_id(self.curve()).unwrap();
        Log::replay(keccak, hash(id), BLESSED, curve, (id + 1..=self.supply()).map(hash))
    }
}
