//! The entry points of `IBeacon`.

use alloc::vec::Vec;

use alloy_primitives::{B256, Bytes, U8, U32, U64, U256};
use dungeon_miners_abi::IBeacon::{InvalidBatch, InvalidBeaconSettings};
use dungeon_miners_base::{Reply, Revert};
use dungeon_miners_drand::{DEV, QUICKNET, signed_round};
use stylus_sdk::prelude::*;
use stylus_sdk::storage::{StorageArray, StorageB256, StorageU8, StorageU32, StorageU64};

use crate::points::{self, Key};
use crate::verifying::verify;

/// Knowing these keys spares each verification five reads of storage.
const BUILT_IN: [[u8; 192]; 2] = [QUICKNET.uncompressed_key, DEV.uncompressed_key];

#[storage]
#[entrypoint]
pub struct Beacon {
    /// A [`Key`], unless it is built in.
    key: StorageArray<StorageB256, 6>,
    /// The key's place in [`BUILT_IN`], from 1, or 0.
    built_in: StorageU8,
    genesis_time: StorageU64,
    period: StorageU32,
}

#[public]
impl Beacon {
    /// Fixes the network for good, and proves its key on one known round.
    ///
    /// `key` is the public key in its uncompressed form, of 192 bytes.
    ///
    /// # Errors
    /// `InvalidBeaconSettings`, and those of [`Self::verify`].
    #[constructor]
    pub fn constructor(
        &mut self,
        key: Bytes,
        genesis_time: u64,
        period: u32,
        round: u64,
        signature: Bytes,
    ) -> Result<(), Revert> {
        if key.len() != size_of::<Key>() || period == 0 {
            return Err(InvalidBeaconSettings {}.into());
        }
        if let Some(place) = BUILT_IN.iter().position(|known| known[..] == key[..]) {
            self.built_in.set(U8::from(place + 1));
        } else {
            for (index, word) in key.as_chunks().0.iter().enumerate() {
                self.key.setter(index).ok_or(InvalidBeaconSettings {})?.set(B256::new(*word));
            }
        }
        self.genesis_time.set(U64::from(genesis_time));
        self.period.set(U32::from(period));
        self.verify(round, signature).map(drop)
    }

    /// The key as a relay gives it.
    pub fn public_key(&self) -> Bytes {
        points::compress(&self.key()).into()
    }

    /// The Unix time of round 1.
    pub fn genesis_time(&self) -> u64 {
        self.genesis_time.get().to()
    }

    /// The seconds between rounds.
    pub fn period(&self) -> u32 {
        self.period.get().to()
    }

    /// The randomness of `round`, if `signature` is that round's.
    ///
    /// # Errors
    /// `InvalidSignature`, `PrecompileFailed`.
    pub fn verify(&self, round: u64, signature: Bytes) -> Result<B256, Revert> {
        Ok(verify(self.vm(), &self.key(), &[signed_round(round, &signature)])?[0])
    }

    /// The randomness of each round, if each has its signature.
    ///
    /// They come packed, since the code to decode lists would make every call dearer.
    ///
    /// # Errors
    /// `InvalidBatch`, and those of [`Self::verify`].
    pub fn verify_all(&self, signed_rounds: Bytes) -> Reply<Vec<B256>> {
        Reply(match signed_rounds.as_chunks() {
            (rounds, []) => verify(self.vm(), &self.key(), rounds),
            _ => Err(InvalidBatch { length: U256::from(signed_rounds.len()) }.into()),
        })
    }
}

impl Beacon {
    fn key(&self) -> Key {
        let mut key = [[0; 48]; 4];
        if let Some(known) = BUILT_IN.get(self.built_in.get().to::<usize>().wrapping_sub(1)) {
            key.as_flattened_mut().copy_from_slice(known);
            return key;
        }
        for (index, word) in key.as_flattened_mut().as_chunks_mut().0.iter_mut().enumerate() {
            *word = self.key.get(index).unwrap_or_default().0;
        }
        key
    }
}
