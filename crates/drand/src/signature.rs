//! The two forms in which the contracts take a signature.

use alloy_primitives::{Uint, uint};

/// A compressed point of BLS12-381's G1, as relays serve it.
pub type Signature = [u8; 48];

/// A [`Signature`] and then its point's `y`, which spares the beacon a square root.
pub type LongSignature = [u8; 96];

/// One entry of the beacon's `verifyAll`: a round in 8 bytes, and a [`LongSignature`] whose `y` may
/// be zeros.
pub type SignedRound = [u8; 104];

type Element = Uint<384, 6>;

const MODULUS: Element = uint!(
    0x1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab_U384
);

/// A signature with its `y`. It checks nothing, and a false signature stays false.
pub fn with_y(signature: &Signature) -> LongSignature {
    // The first three bits are flags.
    let x: Element = Element::from_be_bytes(*signature) << 3 >> 3;
    let square = x.pow_mod(Element::from(3), MODULUS).add_mod(Element::from(4), MODULUS);
    // The modulus is 3 modulo 4, so a root is one power.
    let root: Element = square.pow_mod((MODULUS >> 2) + Element::ONE, MODULUS);
    let is_larger = signature[0] & 0x20 != 0;
    let y = if (root > MODULUS >> 1) == is_larger { root } else { MODULUS - root };
    let mut long = [0; 96];
    long[..48].copy_from_slice(signature);
    long[48..].copy_from_slice(&y.to_be_bytes::<48>());
    long
}

/// Packs a signature of either form. Any other length becomes zeros, which are no round's signature.
pub fn signed_round(round: u64, signature: &[u8]) -> SignedRound {
    let mut signed = [0; 104];
    signed[..8].copy_from_slice(&round.to_be_bytes());
    if let length @ (48 | 96) = signature.len() {
        signed[8..8 + length].copy_from_slice(signature);
    }
    signed
}
