//! The proof of work. The contract and every miner share these functions, so they cannot drift.

use core::num::NonZeroU64;

use crate::{Hash, Keccak, word};

/// The range that a proof of work must land in. It moves with every mint.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The least accepted work, big-endian.
    pub low: Hash,
    /// The least work above the window, big-endian.
    pub high: Hash,
}

impl Window {
    /// The window after the token with hash `prev`. One hash in `difficulty` falls inside.
    ///
    /// `width = (2^256 − 1) / difficulty`, `low = prev mod (2^256 − width)`, `high = low + width`.
    pub fn new(prev: &Hash, difficulty: NonZeroU64) -> Self {
        let (width, _) = word::div_rem([0xff; 32], difficulty);
        if difficulty == NonZeroU64::MIN {
            return Self { low: [0; 32], high: width };
        }
        // The modulus is over 2^255, so it goes into `prev` at most once. It does so just when
        // `prev + width` wraps, and the wrapped sum is then the remainder.
        let (sum, wrapped) = word::overflowing_add(*prev, &width);
        let low = if wrapped { sum } else { *prev };
        Self { low, high: word::overflowing_add(low, &width).0 }
    }

    /// Whether `low ≤ work < high`.
    pub fn contains(&self, work: &Hash) -> bool {
        // Byte by byte, as comparing the arrays compiles to 2 KB, which every call pays for.
        work.iter().ge(&self.low) && work.iter().lt(&self.high)
    }
}

/// The work that `sender` shows with `nonce`: `keccak(sender ‖ prev ‖ nonce)`.
pub fn work(keccak: &impl Keccak, sender: &[u8; 20], prev: &Hash, nonce: &[u8; 32]) -> Hash {
    let mut preimage = [0; 84];
    preimage[..20].copy_from_slice(sender);
    preimage[20..52].copy_from_slice(prev);
    preimage[52..].copy_from_slice(nonce);
    keccak.hash(&preimage)
}
