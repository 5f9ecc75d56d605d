//! Signs any round of [`DEV`](crate::DEV), future ones too.

use ark_bls12_381::{Fr, G1Projective, g1};
use ark_ec::CurveGroup;
use ark_ec::hashing::HashToCurve;
use ark_ec::hashing::curve_maps::wb::WBMap;
use ark_ec::hashing::map_to_curve_hasher::MapToCurveBasedHasher;
use ark_ff::PrimeField;
use ark_ff::field_hashers::DefaultFieldHasher;
use ark_serialize::CanonicalSerialize;
use sha2::{Digest, Sha256};

use crate::{DOMAIN_TAG, Signature};

type Hasher = MapToCurveBasedHasher<G1Projective, DefaultFieldHasher<Sha256>, WBMap<g1::Config>>;

/// The round's one valid signature.
pub fn sign(round: u64) -> Signature {
    let secret = Fr::from_be_bytes_mod_order(&Sha256::digest("devnet beacon"));
    let message = Sha256::digest(round.to_be_bytes());
    let point = Hasher::new(DOMAIN_TAG).and_then(|hasher| hasher.hash(&message));
    let point = (point.expect("every message has a point") * secret).into_affine();
    let mut signature = [0; 48];
    point.serialize_compressed(&mut signature[..]).expect("a point is 48 bytes");
    signature
}

/// The randomness that a signature gives.
pub fn randomness(signature: &Signature) -> [u8; 32] {
    Sha256::digest(signature).into()
}
