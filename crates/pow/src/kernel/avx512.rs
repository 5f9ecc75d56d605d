//! Eight hashes at a time, with AVX-512. The compiler fuses the logic into `vpternlogq`.

use std::{arch::x86_64::*, mem::transmute, ops::Range};

use crate::{keccak::Lane, sieve::Sieve};

#[target_feature(enable = "avx512f")]
pub(super) fn scan(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<8, Avx512>(counters)
}

/// Private to this module, so its methods run only where the CPU has AVX-512F.
#[derive(Clone, Copy)]
struct Avx512(__m512i);

impl Lane<8> for Avx512 {
    #[inline(always)]
    fn from_words(words: [u64; 8]) -> Self {
        // SAFETY: both types are plain bits of one size.
        Self(unsafe { transmute::<[u64; 8], __m512i>(words) })
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 8] {
        // SAFETY: both types are plain bits of one size.
        unsafe { transmute::<__m512i, [u64; 8]>(self.0) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512F.
        Self(unsafe { _mm512_xor_si512(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the CPU has AVX-512F.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        // SAFETY: the CPU has AVX-512F.
        Self(unsafe { _mm512_rolv_epi64(self.0, Self::splat(bits.into()).0) })
    }
}
