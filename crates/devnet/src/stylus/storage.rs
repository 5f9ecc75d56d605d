//! The storage hostios. A frame's writes wait in its cache until the program flushes them.

use revm::{context::JournalTr, interpreter::Host as _};

use super::{
    cache::{HIGHEST_FEE, Slot},
    host::{Host, Served},
};

const COLD_READ_GAS: u64 = 2100;
const WARM_READ_GAS: u64 = 100;
const CACHE_MISS_GAS: u64 = 5;
/// A frame with only a transfer's stipend may not write.
const SENTRY_GAS: u64 = 2300;

impl Host<'_, '_> {
    pub(super) fn storage_load(&mut self, key: u64, destination: u64) -> Served {
        self.frame.require_gas(COLD_READ_GAS + CACHE_MISS_GAS + HIGHEST_FEE)?;
        let key = self.read_word(key)?;
        let cache = &mut self.frame.storage;
        let mut gas = cache.read_fee();
        let slot = cache.slots.entry(key).or_insert_with(|| {
            let Ok(word) = self.ctx.journaled_state.sload(self.frame.address, key);
            gas += CACHE_MISS_GAS + if word.is_cold { COLD_READ_GAS } else { WARM_READ_GAS };
            Slot { value: word.data, stored: Some(word.data) }
        });
        let value = slot.value;
        self.frame.buy_gas(gas)?;
        self.write_word(destination, value)
    }

    pub(super) fn storage_cache(&mut self, key: u64, value: u64) -> Served {
        self.frame.require_gas(SENTRY_GAS + HIGHEST_FEE)?;
        let (key, value) = (self.read_word(key)?, self.read_word(value)?);
        let cache = &mut self.frame.storage;
        cache.slots.entry(key).or_insert(Slot { value, stored: None }).value = value;
        let fee = cache.write_fee();
        self.frame.buy_gas(fee).map(|()| 0)
    }

    pub(super) fn storage_flush(&mut self, clear: bool) -> Served {
        self.frame.require_gas(SENTRY_GAS)?;
        let mut slots = std::mem::take(&mut self.frame.storage.slots);
        for (&key, slot) in slots.iter_mut().filter(|(_, slot)| slot.stored != Some(slot.value)) {
            self.frame.require_writable()?;
            let Ok(change) = self.ctx.journaled_state.sstore(self.frame.address, key, slot.value);
            let prices = self.ctx.gas_params();
            let dynamic = prices.sstore_dynamic_gas(true, &change.data, change.is_cold);
            self.frame.buy_gas(prices.sstore_static_gas() + dynamic)?;
            self.frame.refund += prices.sstore_refund(true, &change.data);
            slot.stored = Some(slot.value);
        }
        if !clear {
            self.frame.storage.slots = slots;
        }
        Ok(0)
    }

    pub(super) fn transient_load(&mut self, key: u64, destination: u64) -> Served {
        self.frame.buy_gas(WARM_READ_GAS)?;
        let key = self.read_word(key)?;
        let value = self.ctx.tload(self.frame.address, key);
        self.write_word(destination, value)
    }

    pub(super) fn transient_store(&mut self, key: u64, value: u64) -> Served {
        self.frame.buy_gas(WARM_READ_GAS)?;
        self.frame.require_writable()?;
        let (key, value) = (self.read_word(key)?, self.read_word(value)?);
        self.ctx.tstore(self.frame.address, key, value);
        Ok(0)
    }
}
