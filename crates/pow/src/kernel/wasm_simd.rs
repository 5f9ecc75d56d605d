//! Two hashes at a time, with WebAssembly's 128-bit SIMD.

use std::{arch::wasm32::*, ops::Range, ptr};

use crate::{keccak::Lane, sieve::Sieve};

pub(super) fn scan(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<2, v128>(counters)
}

impl Lane<2> for v128 {
    #[inline(always)]
    fn from_words([first, second]: [u64; 2]) -> Self {
        u64x2(first, second)
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 2] {
        [u64x2_extract_lane::<0>(self), u64x2_extract_lane::<1>(self)]
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        v128_xor(self, other)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        v128_andnot(self, other)
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        v128_or(u64x2_shl(self, bits), u64x2_shr(self, (64 - bits) % 64))
    }

    // Left in locals, the 25 lanes overwhelm V8's register allocator. Volatile accesses keep them
    // in memory and keep the rounds in their written order, which is about half as fast again.
    #[inline(always)]
    fn load(&self) -> Self {
        // SAFETY: a reference is valid for reads.
        unsafe { ptr::read_volatile(self) }
    }

    #[inline(always)]
    fn store(&mut self, lane: Self) {
        // SAFETY: a unique reference is valid for writes.
        unsafe { ptr::write_volatile(self, lane) }
    }
}
