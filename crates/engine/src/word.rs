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

/// The quotient and remainder, by long division.
pub(crate) fn div_rem(mut word: Hash, divisor: NonZeroU64) -> (Hash, u64) {
    if divisor.get() > 1 << 56 {
        return div_rem_by_bits(word, divisor);
    }
    // The remainder is below the divisor, so there is room to bring down a whole byte.
    let mut remainder = 0;
    for byte in &mut word {
        let dividend = remainder << 8 | u64::from(*byte);
        (*byte, remainder) = ((dividend / divisor) as u8, dividend % divisor);
    }
    (word, remainder)
}

/// For any divisor, at ten times the gas.
fn div_rem_by_bits(mut word: Hash, divisor: NonZeroU64) -> (Hash, u64) {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_divisions_agree_on_each_side_of_where_they_meet() {
        let mixed = core::array::from_fn(|at| (at as u8).wrapping_mul(157) ^ 0xe5);
        for divisor in [1, 255, 84_000_000, (1 << 56) - 1, 1 << 56, (1 << 56) + 1, (1 << 57) - 1] {
            for word in [[0; 32], [0xff; 32], mixed] {
                let divisor = NonZeroU64::new(divisor).unwrap();
                assert_eq!(div_rem(word, divisor), div_rem_by_bits(word, divisor));
            }
        }
    }
}
