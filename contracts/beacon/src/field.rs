//! The curve's base field, with every operation built on one product.
//!
//! ark-ff inlines several kilobytes for each product, square and conversion, and every call pays
//! for the program's size. An `Fq` holds its value times the Montgomery constant R.

use ark_bls12_381::Fq;
use ark_ff::{BigInt, Field};

#[inline(never)]
pub fn product(a: &Fq, b: &Fq) -> Fq {
    a * b
}

/// As `Fq::new`, for a number below the modulus.
pub fn element(number: BigInt<6>) -> Fq {
    product(&Fq::new_unchecked(number), &Fq::new_unchecked(Fq::R2))
}

/// As `Fq::into_bigint`.
pub fn value(element: Fq) -> BigInt<6> {
    product(&element, &Fq::new_unchecked(BigInt::one())).0
}

/// The modulus is 3 modulo 4, so a root is one power. Taking that power's bits four at a time
/// saves a fifth of the products of `Field::pow`.
pub fn square_root(square: Fq) -> Option<Fq> {
    const POWER: BigInt<6> = ark_ff::BigInt!(
        "1000602388805416848354447456433976039139220704984751971333014534031007912622709466110671907282253916009473568139947"
    );
    let mut powers = [Fq::ONE; 16];
    for index in 1..powers.len() {
        powers[index] = product(&powers[index - 1], &square);
    }
    let mut root = Fq::ONE;
    for limb in POWER.0.into_iter().rev() {
        for shift in (0..u64::BITS).step_by(4).rev() {
            (0..4).for_each(|_| root = product(&root, &root));
            root = product(&root, &powers[(limb >> shift) as usize % powers.len()]);
        }
    }
    (product(&root, &root) == square).then_some(root)
}
