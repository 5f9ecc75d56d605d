//! The search, through its public API, on every kernel that the target can run.

mod kernels;
mod search;
#[cfg(not(target_family = "wasm"))]
mod threads;

use sha3::{Digest, Keccak256};

const SENDER: [u8; 20] = [0xaa; 20];
const PREV: [u8; 32] = [0x42; 32];

/// `keccak(sender ‖ prev ‖ nonce)`, by a Keccak that shares no code with the kernels.
fn plain_work(sender: &[u8; 20], prev: &[u8; 32], nonce: &[u8; 32]) -> [u8; 32] {
    Keccak256::digest([&sender[..], prev, nonce].concat()).into()
}
