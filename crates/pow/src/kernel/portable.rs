//! One hash at a time, in ordinary registers.

use std::ops::Range;

use crate::{keccak::Lane, sieve::Sieve};

pub(super) fn scan(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<1, u64>(counters)
}

impl Lane<1> for u64 {
    #[inline(always)]
    fn from_words([word]: [u64; 1]) -> Self {
        word
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 1] {
        [self]
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        u64::rotate_left(self, bits)
    }
}
