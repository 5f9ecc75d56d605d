//! Two hashes at a time, with NEON.

use std::{arch::aarch64::*, mem::transmute, ops::Range};

use crate::{keccak::Lane, sieve::Sieve};

#[target_feature(enable = "neon")]
pub(super) fn scan(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<2, Neon>(counters)
}

/// The same code, which the compiler fuses into `eor3`, `rax1`, `xar` and `bcax`.
#[target_feature(enable = "neon,sha3")]
pub(super) fn scan_with_sha3(sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
    sieve.first_candidate::<2, Neon>(counters)
}

/// Private to this module, so its methods run only where the CPU has NEON.
#[derive(Clone, Copy)]
struct Neon(uint64x2_t);

impl Lane<2> for Neon {
    #[inline(always)]
    fn from_words(words: [u64; 2]) -> Self {
        // SAFETY: both types are plain bits of one size.
        Self(unsafe { transmute::<[u64; 2], uint64x2_t>(words) })
    }

    #[inline(always)]
    fn to_words(self) -> [u64; 2] {
        // SAFETY: both types are plain bits of one size.
        unsafe { transmute::<uint64x2_t, [u64; 2]>(self.0) }
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        // SAFETY: the CPU has NEON.
        Self(unsafe { veorq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the CPU has NEON.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn rotate_left(self, bits: u32) -> Self {
        let bits = i64::from(bits);
        // SAFETY: the CPU has NEON.
        Self(unsafe {
            // A negative count shifts right.
            vorrq_u64(
                vshlq_u64(self.0, vdupq_n_s64(bits)),
                vshlq_u64(self.0, vdupq_n_s64(bits - 64)),
            )
        })
    }
}
