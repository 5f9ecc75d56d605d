//! [drand](https://drand.love) networks of the scheme `bls-unchained-g1-rfc9380`.
//!
//! Such a network signs a round number at fixed times with a threshold key. A round has exactly one
//! valid signature, which nobody knows beforehand, and its SHA-256 is the round's randomness.
//! Signatures are verified on the chain, by the `beacon` program.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "dev-signer")]
pub mod dev_signer;
mod networks;
mod schedule;
mod signature;

pub use networks::{DEV, Network, QUICKNET};
pub use schedule::Schedule;
pub use signature::{LongSignature, Signature, SignedRound, signed_round, with_y};

/// The tag with which RFC 9380 hashes a round to the curve.
pub const DOMAIN_TAG: &[u8] = b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
