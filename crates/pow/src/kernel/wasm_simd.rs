//! Three hashes at a time: two with WebAssembly's 128-bit SIMD, and one in ordinary registers.

use std::{arch::wasm32::*, ops::Range, ptr};

use crate::{keccak::Lane, sieve::Sieve};

pub(super) fn scan(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<3, Trio>(counters)
}

/// The third hash runs on integer units that the vector work leaves idle.
#[derive(Clone, Copy)]
struct Trio(v128, u64);

impl Lane<3> for Trio {
    #[inline(always)]
    fn from_words([first, second, third]: [u64; 3]) -> Self {
        Self(u64x2(first, second), third)
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 3] {
        [u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0), self.1]
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0), self.1 ^ other.1)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0), self.1 & !other.1)
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        let pair = v128_or(u64x2_shl(self.0, bits), u64x2_shr(self.0, (64 - bits) % 64));
        Self(pair, self.1.rotate_left(bits))
    }

    // Left in locals, the 25 lanes overwhelm V8's register allocator. Volatile accesses keep them
    // in memory and keep the rounds in their written order, which is about half as fast again.
    #[inline(always)]
    fn load(&self) -> Self {
        // SAFETY: references are valid for reads.
        unsafe { Self(ptr::read_volatile(&self.0), ptr::read_volatile(&self.1)) }
    }

    #[inline(always)]
    fn store(&mut self, lane: Self) {
        // SAFETY: unique references are valid for writes.
        unsafe {
            ptr::write_volatile(&mut self.0, lane.0);
            ptr::write_volatile(&mut self.1, lane.1);
        }
    }
}
