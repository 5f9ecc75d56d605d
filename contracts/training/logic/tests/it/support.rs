//! The training contract in the native harness, and the moves that its tests share.

pub use alloy_primitives::{Address, Bytes, U256};
use alloy_sol_types::{SolCall, SolValue};
pub use dungeon_miners_abi::Hero;
pub use dungeon_miners_abi::IExpansion::*;
use dungeon_miners_abi::IExpeditions::supportsInterfaceCall;
pub use dungeon_miners_abi::ITraining::*;
pub use dungeon_miners_expansions::hero::{Attributes, Dungeon};
pub use dungeon_miners_test_support::native::*;
use dungeon_miners_training::Training;

pub const EXPEDITIONS: Address = Address::repeat_byte(0xe8);

/// What the mock game's Miners enlist as: a sixteenth of their 320 in stats, and eight pieces of 1.
pub const RECRUIT: Hero = Hero {
    pieces: [0; 8],
    power: 28,
    minerPower: 20,
    isSuper: false,
    trainings: 0,
    round: 0,
    dungeon: 0,
};

pub fn beside_expeditions() -> Harness<Training> {
    let contract = Harness::<Training>::beside_game();
    contract.mock(EXPEDITIONS, gameCall::SELECTOR, Ok(GAME.abi_encode()));
    contract.mock(EXPEDITIONS, supportsInterfaceCall::SELECTOR, Ok(true.abi_encode()));
    contract
}

pub fn constructed() -> Harness<Training> {
    let mut contract = beside_expeditions();
    contract.constructor(EXPEDITIONS).unwrap();
    contract
}

/// What a player does, in fewer words than the entry points take.
pub trait Moves {
    /// Begins a training of the dead Miner whose result `suits`, and returns that result.
    fn begin(&mut self, dungeon: Dungeon, suits: impl Fn(Attributes) -> bool) -> Attributes;
}

impl Moves for Harness<Training> {
    fn begin(&mut self, dungeon: Dungeon, suits: impl Fn(Attributes) -> bool) -> Attributes {
        let hero = Attributes::from_digits(self.get_hero(DEAD).unwrap().pieces).unwrap();
        let state = self.get_dungeon(dungeon.id()).unwrap().state;
        self.train(DEAD, dungeon.id(), state).unwrap();
        self.take_events();
        let hoard = dungeon.hoard(&keccak, state);
        hoard.train(hero, &self.steer(DEAD, |roll| suits(hoard.train(hero, roll))))
    }
}
