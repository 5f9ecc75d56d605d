//! The storage that one frame has read or written, and the fees for keeping it.

use std::collections::BTreeMap;

use alloy_primitives::U256;

pub(super) const HIGHEST_FEE: u64 = 10;

pub(super) struct Slot {
    pub value: U256,
    /// What the chain holds, if this frame has read or flushed it.
    pub stored: Option<U256>,
}

#[derive(Default)]
pub(super) struct StorageCache {
    pub slots: BTreeMap<U256, Slot>,
    reads: u64,
    writes: u64,
}

impl StorageCache {
    pub fn read_fee(&mut self) -> u64 {
        self.reads += 1;
        match self.reads {
            ..=32 => 0,
            33..=128 => 2,
            _ => HIGHEST_FEE,
        }
    }

    pub fn write_fee(&mut self) -> u64 {
        self.writes += 1;
        match self.writes {
            ..=8 => 0,
            9..=64 => 7,
            _ => HIGHEST_FEE,
        }
    }
}
