//! The deployable beacon program, which verifies a drand network's signatures.
//!
//! A signature is valid when `e(signature, generator) = e(message, key)`. EIP-2537's precompiles map
//! the message to the curve and check the pairing. They take no compressed point, so a signature
//! that comes without its `y` is decompressed here, with arkworks' field arithmetic.

extern crate alloc;

mod contract;
mod field;
mod points;
mod precompiles;
mod verifying;
