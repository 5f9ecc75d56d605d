//! The game in the native harness, and the moves that its tests share.

use alloy_primitives::{Address, B256, LogData, U256, keccak256};
use alloy_sol_types::{SolCall, SolEvent, SolValue};
use dungeon_miners_abi::IDungeonMiners::TreasuryWithdrawn;
use dungeon_miners_abi::IRenderer::{portraitsCall, renderURICall};
use dungeon_miners_abi::Win;
use dungeon_miners_engine::{Curve, Entropy, Log, Status};
pub use dungeon_miners_game::api::*;
use dungeon_miners_game::{DungeonMiners, Revert};
pub use dungeon_miners_test_support::native::*;
use stylus_sdk::prelude::MessageAccess;

pub const RENDERER: Address = Address::repeat_byte(0xa7);
pub const PORTRAITS: Address = Address::repeat_byte(0xa8);

pub const PRICE: u128 = 80_000_000_000_000_000;
pub const BLESSED_PRICE: u128 = 90_000_000_000_000_000;
pub const LULL: u64 = 3_600;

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
    game.constructor(TREASURY, RENDERER, uint(PRICE), difficulty, curve, entropy, BEACON, LULL)
        .unwrap();
    game
}

/// A beacon game in which any nonce mints.
pub fn easy_game() -> Game {
    game_with(1, Curve::Standard, Entropy::Beacon)
}

/// A beacon game of this many sealed tokens, all Alice's.
pub fn game_of(supply: u64) -> Game {
    let mut game = easy_game();
    (0..supply).for_each(|_| _ = game.mint());
    game
}

/// The events of one kind.
pub fn only<E: SolEvent>(events: &[LogData]) -> Vec<E> {
    let is_kind = |log: &&LogData| log.topics()[0] == E::SIGNATURE_HASH;
    events.iter().filter(is_kind).map(|log| E::decode_log_data(log).unwrap()).collect()
}

/// A prize as the winner's part and the second prize.
pub fn parts(prize: U256) -> (U256, U256) {
    let second = prize / uint(10u8);
    (prize - second, second)
}

/// The token from 1 to `newest` that `hash` draws for Miner `id`'s second prize.
pub fn drawn(id: u64, hash: B256, newest: u64) -> u64 {
    (U256::from_be_bytes(keccak256((id, hash).abi_encode()).0) % uint(newest)).to::<u64>() + 1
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

    /// Mints a Miner, and leaves it arriving.
    fn arrive(&mut self) -> U256 {
        self.try_mint(U256::ZERO).unwrap()
    }

    fn give(&mut self, amount: u128) -> Result<(), Revert>;

    /// Waits out the lull, closes the season, and returns its finale's round.
    fn close(&mut self) -> u64;

    /// Seals all that has a round.
    fn seal_all(&mut self);

    /// Closes the season, and plays its finale.
    fn finish(&mut self) {
        self.close();
        self.seal_all();
    }

    fn supply(&self) -> u64;

    fn wins(&self) -> Vec<Win>;

    /// Whom a call has paid, or tried to, since this was last asked.
    fn take_payees(&self) -> Vec<Address>;

    /// Has `account` refuse every payment, so that what it is owed shows what it was sent.
    fn refuse_all(&self, account: Address);

    /// What the treasury would be sent from this balance.
    fn treasury_s_part(&mut self, balance: u128) -> U256;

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
            if id > 0 && self.get_miner(uint(id)).0.unwrap().status == Status::Escaped.id() {
                return id;
            }
        }
        panic!("no Miner escaped");
    }

    fn give(&mut self, amount: u128) -> Result<(), Revert> {
        self.test_vm().set_value(uint(amount));
        self.sponsor()
    }

    fn close(&mut self) -> u64 {
        self.pass(1, LULL);
        self.close_season().unwrap();
        self.get_seasons(U256::ZERO, uint(1_000)).0.unwrap().last().unwrap().round
    }

    fn seal_all(&mut self) {
        for entry in self.get_queue(uint(1_000)).0.unwrap() {
            self.seal_round(entry.round, SIGNATURE).unwrap();
        }
    }

    fn wins(&self) -> Vec<Win> {
        self.get_wins(U256::ZERO, uint(1_000)).0.unwrap()
    }

    fn take_payees(&self) -> Vec<Address> {
        self.world().calls.drain(..).map(|(to, _)| to).collect()
    }

    fn refuse_all(&self, account: Address) {
        self.mock(account, [], Err(Vec::new()));
    }

    fn treasury_s_part(&mut self, balance: u128) -> U256 {
        self.test_vm().set_balance(GAME, uint(balance));
        self.take_events();
        self.withdraw_treasury().unwrap();
        only::<TreasuryWithdrawn>(&self.take_events()).iter().map(|paid| paid.amount).sum()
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
