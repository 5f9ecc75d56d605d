//! The expeditions contract in the native harness, and the moves that its tests share.

use alloy_primitives::LogData;
pub use alloy_primitives::{Address, B256, Bytes, U256};
pub use dungeon_miners_abi::IExpansion::*;
pub use dungeon_miners_abi::IExpeditions::*;
pub use dungeon_miners_abi::{Expedition, Outcome};
use dungeon_miners_expansions::expedition::{Haul, Outfit, Task};
use dungeon_miners_expeditions::Expeditions;
pub use dungeon_miners_expeditions::api::*;
pub use dungeon_miners_test_support::native::*;

pub const NOBODY: Address = Address::ZERO;

/// ALICE's transfer, mint or burn of one item.
pub fn single(from: Address, to: Address, id: u64, value: u64) -> LogData {
    event(TransferSingle { operator: ALICE, from, to, id: uint(id), value: uint(value) })
}

pub fn batch(from: Address, to: Address, ids: &[u64], values: &[u64]) -> LogData {
    event(TransferBatch { operator: ALICE, from, to, ids: uints(ids), values: uints(values) })
}

pub fn collected(owner: Address, Outcome { kind, id, amount, ticket }: Outcome) -> LogData {
    event(Collected { tokenId: DEAD, owner, kind, id, amount, ticket })
}

pub fn constructed() -> Harness<Expeditions> {
    let mut contract = Harness::<Expeditions>::beside_game();
    contract.constructor(GAME).unwrap();
    contract
}

/// A contract in which ALICE has these amounts of Iron, Silver, Gold, Gem and tickets.
pub fn holding(amounts: [u64; 5]) -> Harness<Expeditions> {
    let contract = constructed();
    for (id, amount) in (0..).zip(amounts) {
        contract.test_vm().set_storage(balance_slot(ALICE, id), uint(amount).into());
    }
    contract
}

/// What a player does, in fewer words than the entry points take.
pub trait Moves {
    fn holdings(&self, account: Address) -> [u64; 5];

    /// Sends the dead Miner, with Common tools, on a task whose haul `suits`, and lets it end.
    fn finish_task(&mut self, task: Task, suits: impl Fn(Haul) -> bool);

    /// Moves on a block, and forgets the events so far.
    fn settle(&mut self, seconds: u64);
}

impl Moves for Harness<Expeditions> {
    fn holdings(&self, account: Address) -> [u64; 5] {
        [0, 1, 2, 3, TICKET].map(|id| self.balance_of(account, uint(id)).to())
    }

    fn finish_task(&mut self, task: Task, suits: impl Fn(Haul) -> bool) {
        self.start_task(DEAD, task.id()).unwrap();
        self.steer(DEAD, |roll| suits(task.forecast(Outfit::NEW).haul(roll)));
        self.settle(DAY);
    }

    fn settle(&mut self, seconds: u64) {
        self.pass(1, seconds);
        self.take_events();
    }
}
