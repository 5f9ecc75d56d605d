//! SHA-256, and the curve's precompiles.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256};
use dungeon_miners_abi::IBeacon::PrecompileFailed;
use dungeon_miners_base::Result;
use dungeon_miners_drand::DOMAIN_TAG;
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::points;

const SHA256: Address = Address::with_last_byte(0x02);
const G1_ADD: Address = Address::with_last_byte(0x0b);
const G1_MSM: Address = Address::with_last_byte(0x0c);
const PAIRING: Address = Address::with_last_byte(0x0f);
const MAP_TO_G1: Address = Address::with_last_byte(0x10);

/// A precompile that refuses its input burns all that it is given. The dearest call takes 102,900,
/// and the rest leaves room for the chain to raise its prices, which no one could patch for.
const GAS_CAP: u64 = 500_000;

/// Likewise for each term of a sum, which takes 12,000 at most.
const TERM_GAS_CAP: u64 = 60_000;

/// A point of G1, and a number of 32 bytes to multiply it by.
const TERM: usize = 160;

/// The hash of these parts, end to end.
pub fn sha256(vm: &impl Host, parts: &[&[u8]]) -> Result<[u8; 32]> {
    let mut digest = [0; 32];
    digest.copy_from_slice(&run(vm, SHA256, &parts.concat(), 32)?);
    Ok(digest)
}

/// A round's message, as a point of G1: RFC 9380's `hash_to_curve`, with `expand_message_xmd`.
pub fn hash_to_curve(vm: &impl Host, round: u64) -> Result<Vec<u8>> {
    let (message, tag_length) = (sha256(vm, &[&round.to_be_bytes()])?, [DOMAIN_TAG.len() as u8]);
    // A block of zeros, the message, and that 128 bytes are wanted.
    let seed = sha256(vm, &[&[0; 64], &message, &[0, 128, 0], DOMAIN_TAG, &tag_length])?;
    let (mut blocks, mut last) = ([[0; 32]; 4], B256::ZERO);
    for (index, block) in (1..).zip(&mut blocks) {
        *block = sha256(vm, &[&(B256::new(seed) ^ last).0, &[index], DOMAIN_TAG, &tag_length])?;
        last = B256::new(*block);
    }
    // The map clears the cofactor of each, which comes to the same as clearing their sum's.
    let mut points = run(vm, MAP_TO_G1, &points::reduce(&blocks[0], &blocks[1]), 128)?;
    points.extend(run(vm, MAP_TO_G1, &points::reduce(&blocks[2], &blocks[3]), 128)?);
    run(vm, G1_ADD, &points, 128)
}

/// The sum of these terms, or `None` if a point is off the curve or outside the subgroup.
pub fn weighted_sum(vm: &impl Host, terms: &[u8]) -> Option<Vec<u8>> {
    let call = Call::new().gas(TERM_GAS_CAP * (terms.len() / TERM) as u64);
    static_call(vm, call, G1_MSM, terms).ok().filter(|sum| sum.len() == 128)
}

/// Whether the pairings' product is 1. It is not if a point is off its curve or outside its subgroup.
pub fn pairing_holds(vm: &impl Host, pairs: &[u8]) -> Result<bool> {
    match static_call(vm, Call::new().gas(GAS_CAP), PAIRING, pairs) {
        Ok(answer) if answer.is_empty() => Err(PrecompileFailed { precompile: PAIRING }.into()),
        Ok(answer) => Ok(answer == B256::with_last_byte(1).0),
        Err(_) => Ok(false),
    }
}

/// Where a chain lacks a precompile, the call succeeds and returns nothing.
fn run(vm: &impl Host, precompile: Address, input: &[u8], length: usize) -> Result<Vec<u8>> {
    let answer = static_call(vm, Call::new().gas(GAS_CAP), precompile, input);
    Ok(answer
        .ok()
        .filter(|answer| answer.len() == length)
        .ok_or(PrecompileFailed { precompile })?)
}
