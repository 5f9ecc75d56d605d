//! The training contract on the bench, and the moves that its tests share.

pub use alloy_primitives::{Address, B256, U256};
use alloy_sol_types::{SolCall, SolValue};
pub use dungeon_miners_abi::Hero;
pub use dungeon_miners_abi::IExpansion::*;
use dungeon_miners_abi::IExpeditions::supportsInterfaceCall;
pub use dungeon_miners_abi::ITraining::*;
pub use dungeon_miners_expansions::hero::{Attributes, Dungeon};
pub use dungeon_miners_kit::keccak;
use dungeon_miners_training::Training;

pub use crate::bench::*;

pub const EXPEDITIONS: Address = Address::repeat_byte(0xe8);

/// What the bench's Miners enlist as: a sixteenth of their 320 in stats, and eight pieces of 1.
pub const RECRUIT: Hero = Hero {
    pieces: [0; 8],
    power: 28,
    minerPower: 20,
    isSuper: false,
    trainings: 0,
    startBlock: 0,
    dungeon: 0,
};

impl Bench<Training> {
    pub fn beside_expeditions() -> Self {
        let bench = Self::unconstructed();
        bench.mock(EXPEDITIONS, gameCall::SELECTOR, Ok(GAME.abi_encode()));
        bench.mock(EXPEDITIONS, supportsInterfaceCall::SELECTOR, Ok(true.abi_encode()));
        bench
    }

    pub fn new() -> Self {
        let mut bench = Self::beside_expeditions();
        bench.constructor(EXPEDITIONS).unwrap();
        bench
    }

    /// Begins a training of the dead Miner whose result `suits`, and returns that result.
    pub fn begin(&mut self, dungeon: Dungeon, suits: impl Fn(Attributes) -> bool) -> Attributes {
        let hero = Attributes::from_digits(self.get_hero(DEAD).unwrap().pieces).unwrap();
        let state = self.get_dungeon(dungeon.id()).unwrap().state;
        self.train(DEAD, dungeon.id(), state).unwrap();
        self.take_events();
        let hoard = dungeon.hoard(&keccak, state);
        hoard.train(hero, &self.steer(DEAD, |roll| suits(hoard.train(hero, roll))))
    }
}
