//! The beacon's fast paths, against its plain one: a signature with its `y`, and many rounds to one
//! pairing (I8).

use alloy_primitives::U512;
use dungeon_miners_abi::IBeacon::{InvalidBatch, verifyAllCall, verifyCall};
use dungeon_miners_drand::{DEV, QUICKNET, signed_round, with_y};

use crate::support::*;
use crate::verifier::{MODULUS, Verifier, real_rounds};

type Signed = (u64, Vec<u8>);

fn long(signature: &[u8]) -> Vec<u8> {
    with_y(signature.try_into().unwrap()).to_vec()
}

fn verify_all(verifier: &Verifier, rounds: &[Signed]) -> Receipt {
    let packed = rounds.iter().flat_map(|(round, signature)| signed_round(*round, signature));
    verifier.ask(&verifyAllCall { signedRounds: packed.collect() })
}

/// A long signature's `x` and `y`.
fn coordinates(signature: &[u8]) -> [U512; 2] {
    let x = [&[signature[0] & 0x1f], &signature[1..48]].concat();
    [U512::from_be_slice(&x), U512::from_be_slice(&signature[48..])]
}

fn modulus() -> U512 {
    U512::from_be_slice(&MODULUS)
}

/// The long signature with these coordinates, and the flags that go with them.
fn encoded([x, y]: [U512; 2]) -> Vec<u8> {
    let mut bytes = [x, y].map(|number| number.to_be_bytes::<64>()[16..].to_vec()).concat();
    bytes[0] |= if y > modulus() >> 1 { 0xa0 } else { 0x80 };
    bytes
}

/// By the precompile that adds points, which takes any on the curve.
fn plus(signature: &[u8], point: [U512; 2]) -> Vec<u8> {
    let input = [coordinates(signature), point].concat();
    let input = input.iter().flat_map(U512::to_be_bytes::<64>).collect::<Vec<_>>();
    let sum = Chain::new().call_pending(Tx::call(ALICE, Address::with_last_byte(0x0b), input));
    encoded([&sum.output[..64], &sum.output[64..]].map(U512::from_be_slice))
}

fn negated([x, y]: [U512; 2]) -> [U512; 2] {
    [x, modulus() - y]
}

#[test]
fn quicknets_rounds_give_the_same_randomness_in_every_form() {
    let (quicknet, real) = (Verifier::of(&QUICKNET), real_rounds());
    let expected = Vec::from_iter(real.iter().map(|round| B256::from_slice(&round.2)));
    for has_y in [[false, false], [false, true], [true, false], [true, true]] {
        let forms = real.iter().zip(has_y).map(|((round, signature, _), has_y)| {
            (*round, if has_y { long(signature) } else { signature.clone() })
        });
        let forms = Vec::from_iter(forms);
        assert_eq!(returned::<verifyAllCall>(&verify_all(&quicknet, &forms)), expected);
        for ((round, signature), randomness) in forms.iter().zip(&expected) {
            assert_eq!(returned::<verifyCall>(&quicknet.verify(*round, signature)), *randomness);
        }
    }
}

#[test]
fn a_y_must_be_the_points_own() {
    let dev = Verifier::of(&DEV);
    for round in 1..=6 {
        let genuine = long_signature(round);
        let [x, y] = coordinates(&genuine);
        let with = |y: U512| [&genuine[..48], &y.to_be_bytes::<64>()[16..]].concat();
        // The true point under the other flag would be a second randomness for the round.
        let other_flag = [&[genuine[0] ^ 0x20], &genuine[1..]].concat();
        let unreduced = [&other_flag[..48], &with(y + modulus())[48..]].concat();
        for wrong in [
            with(y + U512::ONE),
            with(y + modulus()),
            with(modulus() - y),
            encoded(negated([x, y])),
            other_flag,
            unreduced,
            genuine[..95].to_vec(),
            [&genuine[..], &[0]].concat(),
        ] {
            dev.refuses(round, &wrong);
            let batch = [(9, long_signature(9).to_vec()), (round, wrong)];
            assert_reverts(&verify_all(&dev, &batch), InvalidSignature { round });
        }
    }
}

#[test]
fn two_signatures_whose_errors_cancel_are_refused() {
    let (dev, error) = (Verifier::of(&DEV), coordinates(&long_signature(99)));
    let [first, second] = [1, 2].map(|round| long_signature(round).to_vec());
    let shifted = [plus(&first, error), plus(&second, negated(error))];
    let sum = plus(&first, coordinates(&second));
    for [one, other] in [shifted, [second, first]] {
        assert_eq!(plus(&one, coordinates(&other)), sum, "a plain sum would pass");
        assert_reverts(&verify_all(&dev, &[(1, one), (2, other)]), InvalidSignature { round: 1 });
    }
}

/// A pairing can't see a point of order 3, and a third of all weights would make it vanish.
#[test]
fn a_true_signature_plus_a_point_outside_the_subgroup_is_refused() {
    let (dev, order_3) = (Verifier::of(&DEV), [U512::ZERO, U512::from(2)]);
    for round in 1..=12 {
        let outside = plus(&long_signature(round), order_3);
        assert_eq!(plus(&plus(&outside, order_3), order_3), long_signature(round).to_vec());
        for form in [&outside[..48], &outside] {
            dev.refuses(round, form);
            let batch = [(20, long_signature(20).to_vec()), (round, form.to_vec())];
            assert_reverts(&verify_all(&dev, &batch), InvalidSignature { round });
        }
    }
}

#[test]
fn a_random_batch_gives_what_its_rounds_give_one_by_one() {
    let (dev, mut rng, mut refused) = (Verifier::of(&DEV), fastrand::Rng::with_seed(24), 0);
    for _ in 0..40 {
        let size = rng.usize(..7);
        let signed = |_| {
            let round = rng.u64(1..20);
            let mut bytes = long_signature(round + u64::from(rng.u8(..16) == 0)).to_vec();
            bytes.truncate(if rng.bool() { 48 } else { 96 });
            if rng.u8(..16) == 0 {
                let place = rng.usize(..bytes.len());
                bytes[place] ^= 1 << rng.u8(..8);
            }
            (round, bytes)
        };
        let batch = Vec::from_iter((0..size).map(signed));
        let singly = Vec::from_iter(batch.iter().map(|(round, bytes)| dev.verify(*round, bytes)));
        let together = verify_all(&dev, &batch);
        if let Some(failure) = singly.iter().find(|receipt| !receipt.is_success()) {
            assert_eq!((together.is_success(), &together.output), (false, &failure.output));
            refused += 1;
        } else {
            let expected = Vec::from_iter(singly.iter().map(returned::<verifyCall>));
            assert_eq!(returned::<verifyAllCall>(&together), expected);
            // The plain path would give the same answer, but for a pairing each.
            assert!(together.gas_used < 170_000 + 60_000 * size as u64, "{size} rounds");
        }
    }
    assert!((8..32).contains(&refused), "{refused} of 40 were refused");
}

#[test]
fn a_batch_must_be_whole_rounds() {
    let dev = Verifier::of(&DEV);
    for length in [1, 103, 105] {
        let receipt = dev.ask(&verifyAllCall { signedRounds: vec![0; length].into() });
        assert_reverts(&receipt, InvalidBatch { length: uint(length) });
    }
}
