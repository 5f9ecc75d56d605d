//! Zeroed arrays, and bytes that are worked on eight to a word.

use alloc::boxed::Box;
use alloc::vec;

/// 1 in each byte of a word.
pub const EACH: u64 = 0x0101_0101_0101_0101;

/// A zeroed array on the heap, since the programs' stack is small.
pub fn boxed<T: Clone, const N: usize>(zero: T) -> Box<[T; N]> {
    vec![zero; N].into_boxed_slice().try_into().unwrap_or_else(|_| unreachable!())
}
