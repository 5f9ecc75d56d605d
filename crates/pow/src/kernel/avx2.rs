//! Four hashes at a time, with AVX2.

use std::{arch::x86_64::*, mem::transmute, ops::Range};

use crate::{keccak::Lane, sieve::Sieve};

#[target_feature(enable = "avx2")]
pub(super) fn scan(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<4, Avx2>(counters)
}

/// Private to this module, so its methods run only where the CPU has AVX2.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

impl Lane<4> for Avx2 {
    #[inline(always)]
    fn from_words(words: [u64; 4]) -> Self {
        // SAFETY: both types are plain bits of one size.
        Self(unsafe { transmute::<[u64; 4], __m256i>(words) })
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 4] {
        // SAFETY: both types are plain bits of one size.
        unsafe { transmute::<__m256i, [u64; 4]>(self.0) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_xor_si256(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        let [left, right] = [Self::splat(bits.into()), Self::splat((64 - bits).into())];
        // SAFETY: the CPU has AVX2.
        Self(unsafe {
            _mm256_or_si256(_mm256_sllv_epi64(self.0, left.0), _mm256_srlv_epi64(self.0, right.0))
        })
    }
}
