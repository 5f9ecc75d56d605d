//! Points of BLS12-381, between drand's encodings and EIP-2537's.
//!
//! drand writes a field element in 48 bytes, and uses the first three bits of a point as flags.
//! EIP-2537 pads an element to 64 bytes, and has an element of Fp2 in the other order.

use alloc::vec::Vec;

use ark_bls12_381::{Fq, g2};
use ark_ff::{BigInt, BigInteger, MontFp, PrimeField};
use dungeon_miners_drand::Signature;

use crate::field::{element, product, square_root, value};

const COMPRESSED: u8 = 0x80;
const INFINITY: u8 = 0x40;
/// Of the two points with this `x`, it is the one with the larger `y`.
const LARGER_Y: u8 = 0x20;
const FLAGS: u8 = COMPRESSED | INFINITY | LARGER_Y;

/// An uncompressed point of G2 as drand has it: `x.c1`, `x.c0`, `y.c1`, `y.c0`.
pub type Key = [[u8; 48]; 4];

/// A point of G1 as the precompiles take it: `x`, then `y`.
pub type Point = [[u8; 64]; 2];

/// A signature's point, given its `y` or zeros. `None` for any bytes but a point's one encoding, since
/// the randomness is a hash of them. The precompiles check that it is on the curve and in the subgroup.
pub fn signature_point(signature: &Signature, y: &[u8; 48]) -> Option<Point> {
    let (flags, mut x) = (signature[0] & FLAGS, *signature);
    x[0] &= !FLAGS;
    let (x, mut y, wants_larger) = (number(&x), number(y), flags & LARGER_Y != 0);
    if flags & !LARGER_Y != COMPRESSED || x >= Fq::MODULUS || y >= Fq::MODULUS {
        return None;
    }
    if y.is_zero() {
        let x = element(x);
        let root = square_root(product(&product(&x, &x), &x) + const { MontFp!("4") })?;
        y = value(if is_larger(value(root)) == wants_larger { root } else { -root });
    }
    (is_larger(y) == wants_larger).then(|| [pad(x), pad(y)])
}

/// 64 bytes of a hash, modulo the field's order.
pub fn reduce(high: &[u8; 32], low: &[u8; 32]) -> [u8; 64] {
    const TWO_TO_THE_256: Fq =
        MontFp!("115792089237316195423570985008687907853269984665640564039457584007913129639936");
    pad(value(product(&element(number(high)), &TWO_TO_THE_256) + element(number(low))))
}

/// The negative of G2's generator, which turns the equation into a product that must be 1.
pub fn negated_generator() -> Vec<u8> {
    let (x, y) = (g2::G2_GENERATOR_X, g2::G2_GENERATOR_Y);
    [x.c0, x.c1, -y.c0, -y.c1].map(|part| pad(value(part))).concat()
}

/// A key as the precompiles take it.
pub fn expand([x1, x0, y1, y0]: &Key) -> Vec<u8> {
    let padding = &[0; 16][..];
    [padding, x0, padding, x1, padding, y0, padding, y1].concat()
}

/// A key as relays give it.
pub fn compress([x1, x0, y1, y0]: &Key) -> Vec<u8> {
    let deciding = if *y1 == [0; 48] { y0 } else { y1 };
    let mut bytes = [*x1, *x0].concat();
    bytes[0] |= COMPRESSED | if is_larger(number(deciding)) { LARGER_Y } else { 0 };
    bytes
}

fn is_larger(y: BigInt<6>) -> bool {
    y > Fq::MODULUS_MINUS_ONE_DIV_TWO
}

/// Up to 48 big-endian bytes.
#[inline(never)]
fn number(bytes: &[u8]) -> BigInt<6> {
    let mut number = BigInt::zero();
    for (limb, bytes) in number.0.iter_mut().zip(bytes.as_chunks().0.iter().rev()) {
        *limb = u64::from_be_bytes(*bytes);
    }
    number
}

#[inline(never)]
fn pad(number: BigInt<6>) -> [u8; 64] {
    let mut padded = [0; 64];
    for (bytes, limb) in padded.as_chunks_mut().0.iter_mut().rev().zip(number.0) {
        *bytes = limb.to_be_bytes();
    }
    padded
}
