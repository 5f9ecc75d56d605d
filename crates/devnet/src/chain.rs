//! The chain: state, blocks and a clock.

use std::{fmt, time::SystemTime};

use alloy_primitives::{Address, B256, Bytes, U256};
use dungeon_miners_chain::dev::CHAIN_ID;
use revm::context::TxEnv;

use crate::{
    context::{At, Db},
    genesis,
    ledger::{Ledger, Mined, tx_hash},
    profile::Profile,
    settings::{CALL_GAS_CAP, DELAYED_SENDER, SEQUENCER, TX_GAS_CAP},
    tx::{Receipt, Status, Tx},
    vm::{self, Outcome},
    wasm::RecentPrograms,
    world::World,
};

/// 2026-01-01 00:00 UTC.
const FIXED_START: u64 = 1_767_225_600;

/// The clock stops here, so that a timestamp always fits the 64 signed bits that clients give it.
const END_OF_TIME: u64 = u64::MAX / 2;

/// A chain in memory. A clone is a snapshot, and takes the same short time at any size.
#[derive(Clone)]
pub struct Chain {
    pub(crate) world: World,
    pub(crate) ledger: Ledger,
    /// The next block's timestamp.
    pub(crate) clock: u64,
    /// If the next block is a delayed message's, the L1 time at which that was submitted.
    delayed_since: Option<u64>,
    /// The programs called in the newest block.
    recent: RecentPrograms,
}

impl Chain {
    /// A chain that starts at a fixed time, so that the same steps give the same block hashes.
    pub fn new() -> Self {
        Self::starting_at(FIXED_START)
    }

    /// A chain that starts at the present time. Its clock too moves only when told to.
    pub fn starting_now() -> Self {
        Self::starting_at(SystemTime::UNIX_EPOCH.elapsed().map_or(FIXED_START, |t| t.as_secs()))
    }

    /// A chain that starts at this Unix time.
    pub fn starting_at(clock: u64) -> Self {
        let (world, ledger) = (genesis::world(), Ledger::new(clock));
        Self { world, ledger, clock, delayed_since: None, recent: RecentPrograms::default() }
    }

    /// Runs a transaction in a new block.
    pub fn send(&mut self, tx: Tx) -> Receipt {
        self.include(self.env(tx), None, self.next_block())
    }

    /// Runs a transaction in the newest block, after those already in it. A program that they
    /// called is entered at the cached price.
    pub fn append(&mut self, tx: Tx) -> Receipt {
        self.include(self.env(tx), None, self.newest_block())
    }

    /// `eth_call` at `latest`: runs inside the newest block, and changes nothing.
    pub fn call(&self, tx: Tx) -> Receipt {
        self.call_at(self.env(tx), self.newest_block())
    }

    /// `eth_call` at `pending`: runs as the next block, and changes nothing. ArbSys knows the
    /// newest block's hash there, but the history contract has not been given it yet.
    pub fn call_pending(&self, tx: Tx) -> Receipt {
        self.call_at(self.env(tx), self.pending_block())
    }

    /// Shows where a transaction's gas would go if it were sent now, and changes nothing.
    pub fn profile(&self, tx: Tx) -> Profile {
        vm::profile(self.db(self.next_block()), self.env(tx))
    }

    /// Adds `count` empty blocks.
    pub fn mine(&mut self, count: u64) {
        if count > 0 {
            let delayed = self.delayed_since.map(|_| self.next_block());
            if let Some(At { timestamp, coinbase, .. }) = delayed {
                self.ledger.mine(1, timestamp, coinbase);
                self.delayed_since = None;
            }
            self.ledger.mine(count - u64::from(delayed.is_some()), self.clock, SEQUENCER);
            self.recent = RecentPrograms::default();
        }
    }

    /// Makes the next block that of a message in the delayed inbox, submitted at `l1_time`.
    ///
    /// Its coinbase is not the sequencer's, and its time is the newer of `l1_time` and the last
    /// block's, however far the clock has moved on. A time past the clock is taken as the clock's.
    pub fn delay_next_block(&mut self, l1_time: u64) {
        self.delayed_since = Some(l1_time);
    }

    /// The time that a sequencer would give the next block, in Unix seconds.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// Moves the clock on. The next block is the first to see it.
    pub fn advance_time(&mut self, seconds: u64) {
        self.clock = self.clock.saturating_add(seconds).min(END_OF_TIME);
    }

    /// The newest block's L2 number.
    pub fn block_number(&self) -> u64 {
        self.ledger.head().last
    }

    /// A block's hash, which depends on every transaction up to and in that block.
    pub fn block_hash(&self, number: u64) -> Option<B256> {
        self.ledger.hash(number)
    }

    /// The newest block's time, in Unix seconds.
    pub fn timestamp(&self) -> u64 {
        self.ledger.head().timestamp
    }

    /// An account's wei.
    pub fn balance(&self, address: Address) -> U256 {
        self.world.info(address).map_or(U256::ZERO, |info| info.balance)
    }

    /// An account's nonce.
    pub fn nonce(&self, address: Address) -> u64 {
        self.world.info(address).map_or(0, |info| info.nonce)
    }

    /// An account's code.
    pub fn code(&self, address: Address) -> Bytes {
        let code = self.world.info(address).and_then(|info| info.code.as_ref());
        code.map(|code| code.original_bytes()).unwrap_or_default()
    }

    /// One word of an account's storage.
    pub fn storage(&self, address: Address, slot: U256) -> U256 {
        self.db(self.newest_block()).word(address, slot)
    }

    /// Sets an account's wei.
    pub fn set_balance(&mut self, address: Address, balance: U256) {
        self.world.set_balance(address, balance);
    }

    /// Sets an account's code.
    pub fn set_code(&mut self, address: Address, code: impl Into<Bytes>) {
        self.world.set_code(address, code.into());
    }

    /// Sets one word of an account's storage.
    pub fn set_storage(&mut self, address: Address, slot: U256, value: U256) {
        self.world.set_storage(address, slot, value);
    }

    /// Sets the price of a gas, in wei, from the next block on.
    pub fn set_base_fee(&mut self, wei: u64) {
        self.ledger.next_base_fee = wei;
    }

    /// Sets the chain owner's charge on activations. `u64::MAX` pauses them.
    pub fn set_activation_gas(&mut self, gas: u64) {
        self.world.activation_gas = gas;
    }

    /// Makes one of Ethereum's precompiles an empty account, as on a chain from before it was added.
    pub fn remove_precompile(&mut self, address: Address) {
        self.world.removed_precompiles.push(address);
    }

    /// Raises the Stylus version, which stops every program until it is activated again.
    pub fn upgrade_stylus(&mut self) {
        self.world.stylus_upgrades = self.world.stylus_upgrades.saturating_add(1);
    }

    pub(crate) fn db(&self, at: At) -> Db<'_> {
        Db { world: &self.world, ledger: &self.ledger, at }
    }

    pub(crate) fn newest_block(&self) -> At {
        At::block(self.block_number(), self.timestamp(), self.ledger.head().coinbase)
    }

    pub(crate) fn next_block(&self) -> At {
        let (timestamp, coinbase) = match self.delayed_since {
            Some(time) => (time.min(self.clock).max(self.timestamp()), DELAYED_SENDER),
            None => (self.clock, SEQUENCER),
        };
        At::block(self.block_number() + 1, timestamp, coinbase)
    }

    /// As on Nitro, it has the last block's coinbase.
    pub(crate) fn pending_block(&self) -> At {
        At { number: self.block_number() + 1, timestamp: self.clock, ..self.newest_block() }
    }

    pub(crate) fn env(&self, tx: Tx) -> TxEnv {
        TxEnv {
            tx_type: 2,
            caller: tx.from,
            nonce: self.nonce(tx.from),
            kind: tx.to,
            data: tx.data,
            value: tx.value,
            gas_limit: tx.gas,
            gas_price: tx.gas_price,
            gas_priority_fee: Some(0),
            chain_id: Some(CHAIN_ID),
            ..TxEnv::default()
        }
    }

    pub(crate) fn call_at(&self, mut env: TxEnv, at: At) -> Receipt {
        env.gas_limit = env.gas_limit.min(CALL_GAS_CAP);
        vm::run(self.db(at), env, RecentPrograms::default()).receipt
    }

    /// Runs a transaction in the newest block or the next, and keeps it unless it is rejected.
    pub(crate) fn include(&mut self, mut env: TxEnv, raw: Option<Bytes>, at: At) -> Receipt {
        let hash = tx_hash(&env, raw.as_ref());
        env.gas_limit = env.gas_limit.min(TX_GAS_CAP);
        let is_new_block = at.number > self.block_number();
        let recent = if is_new_block { RecentPrograms::default() } else { self.recent.clone() };
        let Outcome { receipt, changes, activated, recent } =
            vm::run(self.db(at), env.clone(), recent);
        if matches!(receipt.status, Status::Rejected(_)) {
            return receipt;
        }
        self.mine(is_new_block.into());
        self.recent = recent;
        self.world.commit(changes);
        self.world.programs.extend(activated.into_iter().map(|program| (program.id, program)));
        self.ledger.append(Mined {
            hash,
            env,
            raw,
            success: receipt.is_success(),
            gas_used: receipt.gas_used,
            logs: receipt.logs.clone(),
            created: receipt.created,
        });
        receipt
    }
}

impl Default for Chain {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Chain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Chain")
            .field("block_number", &self.block_number())
            .field("timestamp", &self.timestamp())
            .finish_non_exhaustive()
    }
}
