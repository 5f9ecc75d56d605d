//! One sender's search for one mint.

use std::ops::Range;

use dungeon_miners_engine::mining::{self, Window};
use sha3::{Digest, Keccak256};

use crate::{
    Kernel,
    sieve::{COUNTER_OFFSET, Sieve},
};

/// Where the counter lies in the nonce, which follows `sender` and `prev` in the message.
const COUNTER_AT: usize = COUNTER_OFFSET - 20 - 32;

/// Counters for one call of a kernel. A WASM engine swaps in optimised code only between calls.
const COUNTERS_PER_SCAN: u64 = 4096;

/// What to search for. Each `u64` counter stands for one nonce.
#[derive(Clone, Debug)]
pub struct Job {
    sender: [u8; 20],
    prev: [u8; 32],
    window: Window,
    prefix: u64,
    sieve: Sieve,
}

/// A nonce that the game accepts from the job's sender, until the next mint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The counter that gave it.
    pub counter: u64,
    /// The `uint256` to pass to the game's `mine`, big-endian.
    pub nonce: [u8; 32],
    /// `keccak(sender ‖ prev ‖ nonce)`.
    pub work: [u8; 32],
}

impl Job {
    /// A job for `sender`, from the `prev` and window that the game's `challenge` reports.
    ///
    /// Jobs with different prefixes share no nonce. Draw `prefix` at random, so that two machines
    /// mining for one sender do not repeat each other's work.
    pub fn new(sender: [u8; 20], prev: [u8; 32], window: Window, prefix: u64) -> Self {
        let mut message = [0; _];
        message[..20].copy_from_slice(&sender);
        message[20..52].copy_from_slice(&prev);
        message[52..].copy_from_slice(&nonce(prefix, 0));
        Self { sieve: Sieve::new(&message, &window), sender, prev, window, prefix }
    }

    /// The solution with the lowest counter in `counters`, found on the calling thread.
    pub fn search(&self, kernel: Kernel, mut counters: Range<u64>) -> Option<Solution> {
        while !counters.is_empty() {
            let end = counters.end.min(counters.start.saturating_add(COUNTERS_PER_SCAN));
            counters.start = match kernel.scan(&self.sieve, counters.start..end) {
                None => end,
                Some(candidate) => match self.confirm(candidate) {
                    None => candidate + 1,
                    solution => return solution,
                },
            };
        }
        None
    }

    /// Judges a candidate with the contract's own functions.
    fn confirm(&self, counter: u64) -> Option<Solution> {
        let nonce = nonce(self.prefix, counter);
        let keccak = |bytes: &[u8]| Keccak256::digest(bytes).into();
        let work = mining::work(&keccak, &self.sender, &self.prev, &nonce);
        self.window.contains(&work).then_some(Solution { counter, nonce, work })
    }
}

/// Half of a nonce is zeros, which are the cheapest calldata.
fn nonce(prefix: u64, counter: u64) -> [u8; 32] {
    let mut nonce = [0; 32];
    nonce[COUNTER_AT - 8..][..8].copy_from_slice(&prefix.to_be_bytes());
    nonce[COUNTER_AT..][..8].copy_from_slice(&counter.to_le_bytes());
    nonce
}
