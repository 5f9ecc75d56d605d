//! The little 256-bit arithmetic that the rules need, on big-endian words.
//!
//! A general big-integer division would add kilobytes to the contract, which every call pays for.

use core::num::NonZeroU64;

use crate::Hash;

/// `value` as a 32-byte word.
pub(crate) fn from_u128(value: u128) -> Hash {
    let mut word = [0; 32];
    word[16..].copy_from_slice(&value.to_be_bytes());
    word
}

/// The sum modulo 2^256, and whether it wrapped.
pub(crate) fn overflowing_add(mut sum: Hash, other: &Hash) -> (Hash, bool) {
    let mut carry = false;
    for (byte, &other) in sum.iter_mut().zip(other).rev() {
        (*byte, carry) = byte.carrying_add(other, carry);
    }
    (sum, carry)
}

/// The quotient and remainder, by long division, one bit at a time.
pub(crate) fn div_rem(mut word: Hash, divisor: NonZeroU64) -> (Hash, u64) {
    let divisor = u128::from(divisor.get());
    let mut remainder = 0;
    for byte in &mut word {
        for _ in 0..8 {
            remainder = 2 * remainder + u128::from(*byte >> 7);
            *byte <<= 1;
            if remainder >= divisor {
                remainder -= divisor;
                *byte += 1;
            }
        }
    }
    // The remainder is below the divisor, so it fits.
    (word, remainder as u64)
}
