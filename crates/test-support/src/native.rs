//! A contract's logic under the Stylus TestVM: the game's, the expeditions' or training's.
//!
//! A [`World`] answers its calls. No ETH moves, no other contract runs and nothing is rolled back, so
//! money, calls and gas are proven on the compiled programs.

mod expansion;
mod host;
mod world;

use std::cell::{RefCell, RefMut};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use alloy_primitives::{Address, LogData};
use alloy_sol_types::{SolError, SolEvent};
use dungeon_miners_abi::SEQUENCER;
use dungeon_miners_base::Revert;
use stylus_sdk::stylus_core::host::BlockAccess;
use stylus_sdk::testing::TestVM;

pub use self::expansion::*;
pub use self::host::MockHost;
pub use self::world::*;
pub use crate::accounts::*;
pub use crate::values::*;

/// The block in which each test starts.
pub const FIRST_BLOCK: u64 = 1_000;
/// The time at which each test starts.
pub const FIRST_SECOND: u64 = 1_800_000_000;
/// Round 1 is at the first second, so this is what a mint then commits to.
pub const FIRST_ROUND: u64 = 6;

/// What an entry point returns when it reverts with `error`.
pub fn reverted<T>(error: impl SolError) -> Result<T, Revert> {
    Err(error.into())
}

/// An event as [`Harness::take_events`] gives it.
pub fn event(event: impl SolEvent) -> LogData {
    event.encode_log_data()
}

/// A contract and the chain around it. It dereferences to the contract.
pub struct Harness<C> {
    host: MockHost,
    contract: C,
}

impl<C: for<'a> From<&'a MockHost>> Harness<C> {
    /// A contract at `address` whose constructor has not run, with ALICE as its caller.
    pub fn at(address: Address) -> Self {
        let vm = TestVM::new();
        vm.set_contract_address(address);
        vm.set_chain_id(412_346);
        vm.set_gas_left(10_000_000);
        vm.set_block_timestamp(FIRST_SECOND);
        vm.set_sender(ALICE);
        let world = World {
            block: FIRST_BLOCK,
            coinbase: SEQUENCER,
            round: FIRST_ROUND,
            ..World::default()
        };
        let host = MockHost { vm, world: Rc::new(RefCell::new(world)) };
        Self { contract: C::from(&host), host }
    }
}

impl<C> Harness<C> {
    /// Storage, code, balances and the message.
    pub fn test_vm(&self) -> &TestVM {
        &self.host.vm
    }

    /// The other contracts.
    pub fn world(&self) -> RefMut<'_, World> {
        self.host.world.borrow_mut()
    }

    /// Makes `sender` the caller from now on.
    pub fn by(&mut self, sender: Address) -> &mut Self {
        self.host.vm.set_sender(sender);
        self
    }

    /// Has `contract` give this answer to calldata that starts so: a selector, or a whole call.
    pub fn mock(&self, contract: Address, calldata: impl Into<Vec<u8>>, answer: Answer) {
        self.world().answers.push((contract, calldata.into(), answer));
    }

    /// Moves the chain on.
    pub fn pass(&self, blocks: u64, seconds: u64) {
        self.world().block += blocks;
        self.host.vm.set_block_timestamp(self.host.vm.block_timestamp() + seconds);
    }

    /// The events since the last call of this.
    pub fn take_events(&self) -> Vec<LogData> {
        let logs = self.host.vm.get_emitted_logs();
        self.host.vm.clear_mocks();
        logs.into_iter().map(|(topics, data)| LogData::new_unchecked(topics, data.into())).collect()
    }
}

impl<C> Deref for Harness<C> {
    type Target = C;

    fn deref(&self) -> &C {
        &self.contract
    }
}

impl<C> DerefMut for Harness<C> {
    fn deref_mut(&mut self) -> &mut C {
        &mut self.contract
    }
}
