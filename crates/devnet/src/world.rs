//! Accounts and their storage, in persistent maps: a copy costs nothing until it is changed.

use std::sync::Arc;

use alloy_primitives::{Address, B256, Bytes, U256};
use imbl::HashMap;
use revm::state::{AccountInfo, Bytecode, EvmState};

use crate::wasm::Program;

#[derive(Clone, Default)]
pub(crate) struct Account {
    pub info: AccountInfo,
    pub storage: HashMap<U256, U256>,
}

impl Account {
    fn store(&mut self, slot: U256, value: U256) {
        if value.is_zero() {
            self.storage.remove(&slot);
        } else {
            self.storage.insert(slot, value);
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct World {
    pub accounts: HashMap<Address, Account>,
    /// What activations have compiled, by [`Program::id`].
    pub programs: HashMap<B256, Arc<Program>>,
    /// Ethereum's precompiles that this chain lacks.
    pub removed_precompiles: Vec<Address>,
    /// How often the Stylus version has been raised.
    pub stylus_upgrades: u16,
    /// The owner's charge on each activation.
    pub activation_gas: u64,
}

impl World {
    pub fn info(&self, address: Address) -> Option<&AccountInfo> {
        self.accounts.get(&address).map(|account| &account.info)
    }

    pub fn storage(&self, address: Address, slot: U256) -> U256 {
        let account = self.accounts.get(&address);
        account.and_then(|account| account.storage.get(&slot)).copied().unwrap_or_default()
    }

    pub fn set_balance(&mut self, address: Address, balance: U256) {
        self.account(address).info.balance = balance;
    }

    pub fn set_code(&mut self, address: Address, code: Bytes) {
        // What only resembles an EIP-7702 delegation is ordinary, invalid, code.
        let code =
            Bytecode::new_raw_checked(code.clone()).unwrap_or_else(|_| Bytecode::new_legacy(code));
        let info = &mut self.account(address).info;
        info.code_hash = code.hash_slow();
        info.code = Some(code);
    }

    pub fn set_storage(&mut self, address: Address, slot: U256, value: U256) {
        self.account(address).store(slot, value);
    }

    #[cfg(feature = "rpc")]
    pub fn set_nonce(&mut self, address: Address, nonce: u64) {
        self.account(address).info.nonce = nonce;
    }

    #[cfg(feature = "rpc")]
    pub fn clear_storage(&mut self, address: Address) {
        self.account(address).storage.clear();
    }

    /// Applies one transaction's changes.
    pub fn commit(&mut self, changes: EvmState) {
        for (address, change) in changes.into_iter().filter(|(_, change)| change.is_touched()) {
            if change.is_selfdestructed() {
                self.accounts.remove(&address);
                continue;
            }
            if change.is_empty() && self.info(address).is_none() {
                continue;
            }
            let account = self.account(address);
            if change.is_created() {
                account.storage.clear();
            }
            for (&slot, value) in change.changed_storage_slots() {
                account.store(slot, value.present_value);
            }
            account.info = change.info;
        }
    }

    fn account(&mut self, address: Address) -> &mut Account {
        self.accounts.entry(address).or_default()
    }
}
