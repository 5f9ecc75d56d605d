//! The key of the mappings that a replay reads.

use alloy_primitives::{B256, U256};
use stylus_sdk::storage::StorageKey;

use crate::keccak;

/// A number as a key. It leads to the same slot as a `u64` does, for 50 gas less: the SDK joins a
/// key to its mapping's slot one byte at a time.
#[derive(Clone, Copy)]
pub(crate) struct Id(pub u64);

impl StorageKey for Id {
    fn to_slot(&self, root: B256) -> U256 {
        let mut key = B256::ZERO;
        key.as_chunks_mut().0[3] = self.0.to_be_bytes();
        U256::from_be_bytes(keccak([key.0, root.0].as_flattened()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_has_the_slot_of_the_same_number() {
        let root = B256::from(keccak(b"any"));
        for number in [0, 1, 0x0102_0304_0506_0708, u64::MAX] {
            assert_eq!(Id(number).to_slot(root), number.to_slot(root));
        }
    }
}
