//! An expansion under the TestVM, beside a mock game. The training contract's tests use it too.

mod host;
mod world;

use std::cell::{RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use alloy_primitives::{Address, B256, LogData, U256, keccak256, uint};
use alloy_sol_types::{SolError, SolEvent};
use dungeon_miners_abi::Miner;
use dungeon_miners_kit::{Revert, keccak};
use stylus_sdk::stylus_core::host::BlockAccess;
use stylus_sdk::testing::TestVM;

use self::host::MockHost;
pub use self::world::*;

pub const CONTRACT: Address = Address::repeat_byte(0xc0);
pub const ALICE: Address = Address::repeat_byte(0xa1);
pub const BOB: Address = Address::repeat_byte(0xb0);

/// ALICE's Miners. The dead one's run ended on token 30, and the game has 100.
pub const DEAD: U256 = uint!(10_U256);
pub const ESCAPED: U256 = uint!(11_U256);
pub const EXPLORING: U256 = uint!(99_U256);
pub const ARRIVING: U256 = uint!(100_U256);
pub const UNMINTED: U256 = uint!(101_U256);

/// The block and the time at which each test starts.
pub const FIRST_BLOCK: u64 = 1_000;
pub const FIRST_SECOND: u64 = 1_800_000_000;

pub fn reverted<T>(error: impl SolError) -> Result<T, Revert> {
    Err(error.into())
}

pub fn event(event: impl SolEvent) -> LogData {
    event.encode_log_data()
}

pub struct Bench<C> {
    host: MockHost,
    contract: C,
}

impl<C: for<'a> From<&'a MockHost>> Bench<C> {
    pub fn unconstructed() -> Self {
        let stats = Miner { baseHp: 160, baseAp: 80, atk: 48, spd: 32, ..Miner::default() };
        let tokens = [(DEAD, 1, 20), (ESCAPED, 2, 46), (EXPLORING, 0, 1), (ARRIVING, 3, 0)]
            .map(|(id, status, chamber)| (id, (ALICE, Miner { status, chamber, ..stats.clone() })));
        let world =
            World { block: FIRST_BLOCK, tokens: tokens.into(), supply: 100, ..World::default() };
        let vm = TestVM::new();
        vm.set_contract_address(CONTRACT);
        vm.set_code(HISTORY, vec![0x60]);
        vm.set_block_timestamp(FIRST_SECOND);
        vm.set_sender(ALICE);
        let host = MockHost { vm, world: Rc::new(RefCell::new(world)) };
        Self { contract: C::from(&host), host }
    }
}

impl<C> Bench<C> {
    pub fn test_vm(&self) -> &TestVM {
        &self.host.vm
    }

    pub fn world(&self) -> RefMut<'_, World> {
        self.host.world.borrow_mut()
    }

    /// Makes `sender` the caller from now on.
    pub fn by(&mut self, sender: Address) -> &mut Self {
        self.host.vm.set_sender(sender);
        self
    }

    pub fn sell(&self, id: U256, buyer: Address) {
        self.world().tokens.get_mut(&id).unwrap().0 = buyer;
    }

    pub fn mock(&self, contract: Address, selector: [u8; 4], answer: Answer) {
        self.world().answers.insert((contract, selector), answer);
    }

    pub fn pass(&self, blocks: u64, seconds: u64) {
        self.world().block += blocks;
        self.host.vm.set_block_timestamp(self.host.vm.block_timestamp() + seconds);
    }

    /// Gives the block being made a hash whose roll for Miner `id` `suits`, and returns that roll.
    pub fn steer(&self, id: U256, suits: impl Fn(&[u8; 32]) -> bool) -> [u8; 32] {
        let id = id.to_be_bytes();
        let roll = |hash: &B256| dungeon_miners_expansions::roll(&keccak, hash, &CONTRACT, &id);
        let mut hashes = (0..1_000_000_u32).map(|number| keccak256(number.to_be_bytes()));
        let hash = hashes.find(|hash| suits(&roll(hash))).expect("no hash suits");
        let block = self.world().block;
        self.world().hashes.insert(block, hash);
        roll(&hash)
    }

    /// The events since the last call of this.
    pub fn take_events(&self) -> Vec<LogData> {
        let logs = self.host.vm.get_emitted_logs();
        self.host.vm.clear_mocks();
        logs.into_iter().map(|(topics, data)| LogData::new_unchecked(topics, data.into())).collect()
    }
}

impl<C> Deref for Bench<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.contract
    }
}

impl<C> DerefMut for Bench<C> {
    fn deref_mut(&mut self) -> &mut C {
        &mut self.contract
    }
}
