//! Storage words that hold several fields.
//!
//! A cold read costs 2,100 gas whatever it holds, so fields that are used together share a word.
//! Each type lists its fields with their widths in bytes. They are numbers, laid out from the start
//! of the word in little-endian order, which WASM reads without reversing them.
//!
//! At a thousand mints or blocks a second, 6 bytes last nearly 9,000 years. At a season a minute,
//! 4 bytes last 8,000, and as a time 5 bytes last 34,000.

mod game;
mod money;

use alloy_primitives::B256;

pub(crate) use self::{game::*, money::*};

/// Reads or writes the fields of a word, one after another.
struct Fields {
    word: B256,
    offset: usize,
}

impl Fields {
    const EMPTY: Self = Self::of(B256::ZERO);

    const fn of(word: B256) -> Self {
        Self { word, offset: 0 }
    }

    fn next(&mut self, width: usize) -> &mut [u8] {
        self.offset += width;
        &mut self.word[self.offset - width..self.offset]
    }

    #[inline(never)]
    fn take(&mut self, width: usize) -> u64 {
        let mut bytes = [0; 8];
        bytes[..width].copy_from_slice(self.next(width));
        u64::from_le_bytes(bytes)
    }

    #[inline(never)]
    fn put(&mut self, width: usize, value: u64) -> &mut Self {
        self.next(width).copy_from_slice(&value.to_le_bytes()[..width]);
        self
    }

    fn take_flag(&mut self) -> bool {
        self.take(1) != 0
    }

    /// An amount of wei takes 16 bytes.
    fn take_wei(&mut self) -> u128 {
        u128::from(self.take(8)) | u128::from(self.take(8)) << 64
    }

    fn put_wei(&mut self, wei: u128) -> &mut Self {
        self.put(8, wei as u64).put(8, (wei >> 64) as u64)
    }
}
