//! What every hostio works on: a paused program's frame and memory, and the chain.

use std::ops::Range;

use alloy_primitives::{Address, B256, Bytes, U256};
use revm::interpreter::{CallInputs, FrameInput};

use super::cache::StorageCache;
use crate::{context::Ctx, gas::INK_PER_GAS};

/// Why a program does not simply carry on after a hostio.
pub(super) enum Stop {
    /// It ended, with this status: 0 for success.
    Exit(u32),
    /// It waits for another frame.
    Call(FrameInput),
    Trap,
    OutOfInk,
    OutOfStack,
}

pub(super) type Served<T = u64> = Result<T, Stop>;

/// What the host keeps for one frame.
#[derive(Default)]
pub(super) struct Frame {
    pub address: Address,
    pub caller: Address,
    pub value: U256,
    pub is_static: bool,
    pub ink: u64,
    pub refund: i64,
    pub output: Bytes,
    pub return_data: Bytes,
    pub storage: StorageCache,
    pub args: Bytes,
    pub reentrant: bool,
    /// The last code fetched, which is free to fetch again.
    pub code: Option<(Address, Bytes)>,
}

impl Frame {
    pub fn new(call: &CallInputs, args: Bytes, reentrant: bool) -> Self {
        Self {
            address: call.target_address,
            caller: call.caller,
            value: call.call_value(),
            is_static: call.is_static,
            ink: call.gas_limit * INK_PER_GAS,
            args,
            reentrant,
            ..Self::default()
        }
    }

    pub fn gas_left(&self) -> u64 {
        self.ink / INK_PER_GAS
    }

    pub fn buy_ink(&mut self, ink: u64) -> Served<()> {
        self.ink = self.ink.checked_sub(ink).ok_or(Stop::OutOfInk)?;
        Ok(())
    }

    pub fn buy_gas(&mut self, gas: u64) -> Served<()> {
        self.buy_ink(gas.saturating_mul(INK_PER_GAS))
    }

    pub fn require_gas(&self, gas: u64) -> Served<()> {
        if self.gas_left() < gas { Err(Stop::OutOfInk) } else { Ok(()) }
    }

    pub fn require_writable(&self) -> Served<()> {
        if self.is_static { Err(Stop::Trap) } else { Ok(()) }
    }
}

/// The ink to copy bytes out of a program's memory.
pub(super) fn read_ink(bytes: u64) -> u64 {
    16_381 + 55 * bytes.saturating_sub(32)
}

/// The ink to copy bytes into it.
pub(super) fn write_ink(bytes: usize) -> u64 {
    5040 + 30 * (bytes as u64).saturating_sub(32)
}

/// A paused program, with the chain around it.
pub(super) struct Host<'h, 'a> {
    pub ctx: &'h mut Ctx<'a>,
    pub frame: &'h mut Frame,
    pub memory: &'h mut [u8],
}

impl Host<'_, '_> {
    pub fn read(&self, pointer: u64, length: u64) -> Served<&[u8]> {
        self.memory.get(span(pointer, length)).ok_or(Stop::Trap)
    }

    pub fn read_word(&self, pointer: u64) -> Served<U256> {
        self.read(pointer, 32).map(U256::from_be_slice)
    }

    pub fn read_address(&self, pointer: u64) -> Served<Address> {
        self.read(pointer, 20).map(Address::from_slice)
    }

    pub fn write(&mut self, pointer: u64, bytes: impl AsRef<[u8]>) -> Served {
        let bytes = bytes.as_ref();
        let place = self.memory.get_mut(span(pointer, bytes.len() as u64)).ok_or(Stop::Trap)?;
        place.copy_from_slice(bytes);
        Ok(0)
    }

    pub fn write_word(&mut self, pointer: u64, word: U256) -> Served {
        self.write(pointer, B256::from(word))
    }
}

pub(super) fn span(start: u64, length: u64) -> Range<usize> {
    start as usize..(start as usize).saturating_add(length as usize)
}
