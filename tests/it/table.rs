//! A game under the TestVM, and the moves that tests share.

use std::ops::{Deref, DerefMut};

use alloy_primitives::{Address, B256, U256, address, keccak256};
use alloy_sol_types::{SolError, SolEvent};
use dungeon_miners_engine::{Choices, Class, Curve, Entropy, Gender, Hash, Item, Log, Status};
pub use dungeon_miners_game::api::*;
use dungeon_miners_game::{DungeonMiners, Revert};
use stylus_sdk::testing::TestVM;

pub const GAME: Address = Address::repeat_byte(0x9a);
pub const RENDERER: Address = Address::repeat_byte(0xa7);
pub const TREASURY: Address = Address::repeat_byte(0x7e);
pub const ALICE: Address = Address::repeat_byte(0xa1);
pub const BOB: Address = Address::repeat_byte(0xb0);
pub const CAROL: Address = Address::repeat_byte(0xca);
pub const HISTORY: Address = address!("0x0000F90827F1C53a10cb7A02335B175320002935");

pub const PRICE: u128 = 80_000_000_000_000_000;
pub const SHARE: u128 = 60_000_000_000_000_000;
pub const BLESSED_PRICE: u128 = 90_000_000_000_000_000;
pub const BLESSED: Choices =
    Choices { class: Class::Ranger, gender: Gender::Female, item: Item::AncientBlessing };

pub fn uint(value: impl Into<u128>) -> U256 {
    U256::from(value.into())
}

pub fn keccak(bytes: &[u8]) -> Hash {
    keccak256(bytes).0
}

pub fn reverted<T>(error: impl SolError) -> Result<T, Revert> {
    Err(error.into())
}

pub struct Table {
    pub vm: TestVM,
    game: DungeonMiners,
    logs_seen: usize,
}

impl Table {
    pub fn unconstructed() -> Self {
        let vm = TestVM::new();
        vm.set_contract_address(GAME);
        vm.set_chain_id(412_346);
        vm.set_gas_left(10_000_000);
        vm.set_code(RENDERER, vec![0xef]);
        vm.set_code(HISTORY, vec![0x60]);
        vm.set_sender(ALICE);
        Self { game: DungeonMiners::from(&vm), vm, logs_seen: 0 }
    }

    pub fn with(difficulty: u64, curve: Curve, entropy: Entropy) -> Self {
        let mut table = Self::unconstructed();
        let (curve, entropy) = (curve.id(), entropy.id());
        table.constructor(TREASURY, RENDERER, uint(PRICE), difficulty, curve, entropy).unwrap();
        table
    }

    /// An instant game in which any nonce mints.
    pub fn new() -> Self {
        Self::with(1, Curve::Standard, Entropy::Instant)
    }

    /// Makes `sender` the caller from now on.
    pub fn by(&mut self, sender: Address) -> &mut Self {
        self.vm.set_sender(sender);
        self
    }

    pub fn try_mint(&mut self, nonce: U256) -> Result<U256, Revert> {
        self.vm.set_value(uint(BLESSED_PRICE));
        self.mine(nonce, BLESSED.class.id(), BLESSED.gender.id(), BLESSED.item.id())
    }

    pub fn mint(&mut self) -> u64 {
        let sender = self.vm.snapshot().msg_sender;
        let nonce = (0..10_000u64).map(uint).find(|&n| self.is_valid_nonce(sender, n).unwrap());
        self.try_mint(nonce.unwrap()).unwrap().to()
    }

    /// Mints until the newest token lets a Miner out, and returns that Miner's id.
    pub fn mint_until_escape(&mut self) -> u64 {
        for _ in 0..300 {
            let id = self.try_mint(U256::ZERO).unwrap().to::<u64>().saturating_sub(46);
            if id > 0 && self.get_miner(uint(id)).unwrap().status == Status::Escaped.id() {
                return id;
            }
        }
        panic!("no Miner escaped");
    }

    pub fn supply(&self) -> u64 {
        self.total_supply().to()
    }

    /// The engine's own replay of token `id`.
    pub fn log(&self, id: u64) -> Log {
        let hash = |id| self.hash_of(uint(id)).unwrap().0;
        let curve = Curve::from_id(self.curve()).unwrap();
        Log::replay(keccak, hash(id), BLESSED, curve, (id + 1..=self.supply()).map(hash))
    }

    /// The events since the last call of this.
    pub fn take_events(&mut self) -> Vec<Event> {
        let events = self.vm.get_emitted_logs().split_off(self.logs_seen);
        self.logs_seen += events.len();
        events
    }
}

/// Topics and data.
pub type Event = (Vec<B256>, Vec<u8>);

pub fn event(event: impl SolEvent) -> Event {
    let log = event.encode_log_data();
    (log.topics().to_vec(), log.data.to_vec())
}

impl Deref for Table {
    type Target = DungeonMiners;

    fn deref(&self) -> &DungeonMiners {
        &self.game
    }
}

impl DerefMut for Table {
    fn deref_mut(&mut self) -> &mut DungeonMiners {
        &mut self.game
    }
}
