//! The rules of the two games for a Miner whose run is over.
//!
//! On an [`expedition`] a Miner earns resources, and as a [`hero`] it spends them on training. In
//! both, an action fixes all its terms when it begins, and its outcome follows from one [`roll`].
//! The contracts, the command and the site all use this crate, so they cannot disagree.
//!
//! ```
//! use dungeon_miners_engine::Hash;
//! use dungeon_miners_expansions::expedition::{Outfit, Task};
//! use dungeon_miners_expansions::hero::{Attributes, Dungeon, Grade};
//! use dungeon_miners_expansions::roll;
//!
//! let keccak = |bytes: &[u8]| -> Hash { alloy_primitives::keccak256(bytes).0 };
//! let roll = roll(&keccak, &keccak(b"a block"), &[7; 20], &[0; 32]);
//!
//! let haul = Task::BasicExtraction.forecast(Outfit::NEW).haul(&roll);
//! assert_eq!(haul.amount, 300);
//!
//! let hoard = Dungeon::StarfallSpire.hoard(&keccak, 0);
//! assert_eq!(hoard.appraise(Attributes::NEW).grade(), Grade::AA);
//! assert!(hoard.train(Attributes::NEW, &roll).power() >= Attributes::NEW.power());
//! ```
#![no_std]
#![forbid(unsafe_code)]

pub mod expedition;
mod goods;
pub mod hero;

use dungeon_miners_engine::{Hash, Keccak};

pub use goods::{Goods, Hundredths, Resource};

/// The chance in the action that a token began at `contract`, from the randomness of its round.
///
/// An action is collected only once its round is out, so no two of a Miner's share a roll.
pub fn roll(keccak: &impl Keccak, randomness: &Hash, contract: &[u8; 20], token_id: &Hash) -> Hash {
    let mut preimage = [0; 84];
    preimage[..32].copy_from_slice(randomness);
    preimage[32..52].copy_from_slice(contract);
    preimage[52..].copy_from_slice(token_id);
    keccak.hash(&preimage)
}

/// A number below `bound` from the `index`th 8 bytes of a roll. Its bias is under 2^-44.
///
/// No bound is 0. Here and in [`pick`], a way to panic would only add to the program's size.
#[inline]
fn point(roll: &Hash, index: usize, bound: u32) -> u32 {
    u64::from_be_bytes(roll.as_chunks().0[index]).checked_rem(bound.into()).unwrap_or(0) as u32
}

/// The index of the weight that holds `point`, when the weights are laid end to end.
#[inline]
fn pick<const N: usize>(weights: &[u32; N], point: u32) -> usize {
    let mut end = 0;
    let before = weights.iter().take_while(|&weight| {
        end += weight;
        end <= point
    });
    before.count().min(N - 1)
}
