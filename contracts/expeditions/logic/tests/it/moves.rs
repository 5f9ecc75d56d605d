//! The expeditions contract on the bench, and the moves that its tests share.

pub use alloy_primitives::{Address, B256, Bytes, U256};
use alloy_primitives::{LogData, keccak256};
use alloy_sol_types::SolValue;
pub use dungeon_miners_abi::IExpansion::*;
pub use dungeon_miners_abi::IExpeditions::*;
pub use dungeon_miners_abi::{Expedition, Outcome};
use dungeon_miners_expansions::expedition::{Haul, Outfit, Task};
use dungeon_miners_expeditions::Expeditions;
pub use dungeon_miners_expeditions::api::*;

pub use crate::bench::*;

pub const DAY: u64 = 24 * 60 * 60;
pub const TICKET: u64 = 4;
pub const NOBODY: Address = Address::ZERO;

const BALANCES_SLOT: u64 = 4;

pub fn uint(value: u64) -> U256 {
    U256::from(value)
}

pub fn uints(values: &[u64]) -> Vec<U256> {
    values.iter().copied().map(uint).collect()
}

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

impl Bench<Expeditions> {
    pub fn new() -> Self {
        let mut bench = Self::unconstructed();
        bench.constructor(GAME).unwrap();
        bench
    }

    /// One in which ALICE has these amounts of Iron, Silver, Gold, Gem and tickets.
    pub fn holding(amounts: [u64; 5]) -> Self {
        let (bench, holder) = (Self::new(), keccak256((ALICE, BALANCES_SLOT).abi_encode()));
        for (id, amount) in (0_u64..).zip(amounts) {
            let slot = keccak256((id, holder).abi_encode());
            bench.test_vm().set_storage(slot.into(), uint(amount).into());
        }
        bench
    }

    pub fn holdings(&self, account: Address) -> [u64; 5] {
        [0, 1, 2, 3, TICKET].map(|id| self.balance_of(account, uint(id)).to())
    }

    /// Sends the dead Miner, with Common tools, on a task whose haul `suits`, and lets it end.
    pub fn finish_task(&mut self, task: Task, suits: impl Fn(Haul) -> bool) {
        self.start_task(DEAD, task.id()).unwrap();
        self.steer(DEAD, |roll| suits(task.forecast(Outfit::NEW).haul(roll)));
        self.settle(DAY);
    }

    /// Moves on a block, seals, and forgets the events so far.
    pub fn settle(&mut self, seconds: u64) {
        self.pass(1, seconds);
        self.seal().unwrap();
        self.take_events();
    }
}
