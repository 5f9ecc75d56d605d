//! Solidity's encoding, in little code.
//!
//! alloy writes an encoder out in full for each error, event and call, and WASM has no instruction to
//! reverse a number's bytes. Here all share one function for each type of field.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256, U256};
use alloy_sol_types::{SolCall, SolEvent, SolType};
use stylus_sdk::prelude::*;

/// The bytes in a word.
pub const WORD: usize = 32;

/// A field, or a tuple of fields. A dynamic one's offset is for the caller to give, as a `usize`.
pub trait Words {
    /// The bytes that a field or a struct takes, for a caller that makes room for many.
    const SIZE: usize = WORD;

    /// Appends its encoding.
    fn write(&self, out: &mut Vec<u8>);
}

impl Words for B256 {
    #[inline(never)]
    fn write(&self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.0);
    }
}

impl Words for U256 {
    #[inline(never)]
    fn write(&self, out: &mut Vec<u8>) {
        let mut word = B256::from(self.to_le_bytes());
        word.reverse();
        word.write(out);
    }
}

impl Words for Address {
    #[inline(never)]
    fn write(&self, out: &mut Vec<u8>) {
        self.into_word().write(out);
    }
}

#[inline(never)]
fn write_number(number: u64, out: &mut Vec<u8>) {
    out.extend_from_slice([[0; 8], [0; 8], [0; 8], number.to_be_bytes()].as_flattened());
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Words for $number {
            #[inline(always)]
            fn write(&self, out: &mut Vec<u8>) {
                write_number(*self as u64, out);
            }
        }
    )*};
}
numbers!(bool, u8, u16, u32, u64, usize);

impl Words for u128 {
    #[inline(never)]
    fn write(&self, out: &mut Vec<u8>) {
        U256::from(*self).write(out);
    }
}

/// A `uint8[N]`.
impl<const N: usize> Words for [u8; N] {
    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|number| number.write(out));
    }
}

macro_rules! tuples {
    ($(($($field:ident $place:tt),*))*) => {$(
        impl<$($field: Words),*> Words for ($($field,)*) {
            #[inline(always)]
            fn write(&self, _out: &mut Vec<u8>) {
                $(self.$place.write(_out);)*
            }
        }
    )*};
}
tuples!(() (A 0) (A 0, B 1) (A 0, B 1, C 2) (A 0, B 1, C 2, D 3));

/// The fields of an error or a call, in the order of its declaration.
pub type Fields<Parameters> = <Parameters as SolType>::RustType;

/// The selector goes by value, which keeps it out of the program's data.
#[inline(never)]
fn selected(selector: u32) -> Vec<u8> {
    selector.to_le_bytes().into()
}

/// An error or a call with these fields.
#[inline(always)]
pub fn encode(selector: [u8; 4], fields: &impl Words) -> Vec<u8> {
    let mut out = selected(u32::from_le_bytes(selector));
    fields.write(&mut out);
    out
}

/// The same as `call.abi_encode()`.
#[inline(always)]
pub fn calldata<C: SolCall>(call: C) -> Vec<u8>
where
    Fields<C::Parameters<'static>>: From<C> + Words,
{
    encode(C::SELECTOR, &Fields::<C::Parameters<'static>>::from(call))
}

/// The hash goes by value, as a selector does.
#[inline(never)]
fn first_topic(a: u64, b: u64, c: u64, d: u64) -> Vec<u8> {
    let mut out = Vec::new();
    U256::from_limbs([a, b, c, d]).write(&mut out);
    out
}

/// Logs an `E`, given its indexed fields and then its others, each in the order of its declaration.
#[inline(always)]
pub fn log<E: SolEvent>(vm: &impl Host, indexed: impl Words, others: impl Words) {
    let [a, b, c, d] = const { U256::from_be_bytes(E::SIGNATURE_HASH.0).into_limbs() };
    let mut out = first_topic(a, b, c, d);
    indexed.write(&mut out);
    others.write(&mut out);
    vm.emit_log(&out, <E::TopicList as alloy_sol_types::TopicList>::COUNT);
}

/// A `uint256[]`, where its offset leads.
impl Words for &[U256] {
    #[inline(never)]
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        self.iter().for_each(|number| number.write(out));
    }
}

/// A `bytes`, where its offset leads.
impl Words for &[u8] {
    #[inline(never)]
    fn write(&self, out: &mut Vec<u8>) {
        self.len().write(out);
        out.extend_from_slice(self);
        out.resize(out.len() + self.len().wrapping_neg() % WORD, 0);
    }
}
