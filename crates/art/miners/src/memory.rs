//! Memory as Stylus prices it: arrays that come zeroed, and bytes worked on eight to a word.

use alloc::boxed::Box;
use alloc::vec;

/// 1 in each byte of a word.
pub const EACH: u64 = 0x0101_0101_0101_0101;

/// A zeroed array on the heap, since the programs' stack is small.
pub fn boxed<T: Clone, const N: usize>(zero: T) -> Box<[T; N]> {
    vec![zero; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!())
}

/// The eight bytes from `at` on, with the first lowest.
#[inline(always)]
pub fn word_at(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(bytes[at..].as_chunks().0[0])
}

/// 1 in each byte that is not 0.
#[inline(always)]
pub const fn nonzero_bytes(word: u64) -> u64 {
    (((word & (0x7f * EACH)) + 0x7f * EACH) | word) >> 7 & EACH
}

/// A bit for each byte that is not 0, with the lowest byte's lowest.
#[inline(always)]
pub const fn nonzero_bits(word: u64) -> u64 {
    nonzero_bytes(word).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = core::num::NonZero::new(word)?.trailing_zeros();
        word &= word - 1;
        Some(lowest as usize)
    })
}
