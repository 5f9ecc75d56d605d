//! Checks any number of signatures with one pairing.
//!
//! Each signature and each message is multiplied by a weight, and the two sums are checked as if they
//! were one signature and its message. A plain sum would let two false signatures cancel, and each
//! one's bytes become randomness. So the weights are hashes of all the input: to fit an error to them
//! is to change them.

use alloc::vec::Vec;

use alloy_primitives::B256;
use dungeon_miners_abi::IBeacon::InvalidSignature;
use dungeon_miners_base::{Result, keccak};
use dungeon_miners_drand::SignedRound;
use stylus_sdk::prelude::*;

use crate::points::{self, Key, Point};
use crate::precompiles;

/// What a signed round asserts: that `signature` is `message` times the secret key.
struct Claim {
    round: u64,
    /// `None` if the bytes are no point's.
    signature: Option<Point>,
    message: Vec<u8>,
}

/// Each round's randomness, or the first round whose signature is false.
pub fn verify(vm: &impl Host, key: &Key, rounds: &[SignedRound]) -> Result<Vec<B256>> {
    let (mut claims, mut randomness) = (Vec::new(), Vec::new());
    for signed in rounds {
        let round = u64::from_be_bytes(signed.as_chunks().0[0]);
        let halves = signed[8..].as_chunks().0;
        let signature = points::signature_point(&halves[0], &halves[1]);
        claims.push(Claim { round, signature, message: precompiles::hash_to_curve(vm, round)? });
        randomness.push(B256::new(precompiles::sha256(vm, &[&halves[0]])?));
    }
    let (generator, key) = (points::negated_generator(), points::expand(key));
    let holds = |signature: &[u8], message: &[u8]| {
        precompiles::pairing_holds(vm, &[signature, &generator, message, &key].concat())
    };
    if claims.len() > 1
        && let Some((signature, message)) = weigh(vm, &claims, &[&key, rounds.as_flattened()])
        && holds(&signature, &message)?
    {
        return Ok(randomness);
    }
    // One round needs no weights. Of several, this finds the one to blame.
    for Claim { round, signature, message } in claims {
        match signature {
            Some(signature) if holds(signature.as_flattened(), &message)? => {}
            _ => return Err(InvalidSignature { round }.into()),
        }
    }
    Ok(randomness)
}

/// The weighted sums of the signatures and of the messages, unless a signature is not in G1.
fn weigh(vm: &impl Host, claims: &[Claim], input: &[&[u8]]) -> Option<(Vec<u8>, Vec<u8>)> {
    let (mut signatures, mut messages) = (Vec::new(), Vec::new());
    let mut weight = keccak(&input.concat());
    for claim in claims {
        for (terms, point) in
            [(&mut signatures, claim.signature?.as_flattened()), (&mut messages, &claim.message)]
        {
            terms.extend_from_slice(point);
            terms.extend_from_slice(&weight);
        }
        weight = keccak(&weight);
    }
    Some((precompiles::weighted_sum(vm, &signatures)?, precompiles::weighted_sum(vm, &messages)?))
}
