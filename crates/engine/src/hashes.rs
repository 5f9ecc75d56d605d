//! Where token hashes come from.
//!
//! Each token has an 8-byte seed, drawn from the hash before it and from its game's [`Entropy`].
//! Its hash is that seed stretched with its id. The player's choices are no part of either, since
//! every free candidate lets a minter steer the Miners ahead.

use crate::named::named_enum;
use crate::{Hash, Keccak, word};

/// What the game stores for each token.
pub type Seed = [u8; 8];

named_enum! {
    /// The kind of a game: where its chance comes from. It is fixed at deployment.
    #[derive(Default)]
    Entropy {
        /// The 2022 rules. From the proof of work, which the minter knows: for play money only.
        Instant = "instant",
        /// From the hash of the mint's block. Only earlier releases could deploy such a game.
        Sealed = "sealed",
        /// From a drand round that is published after the mint, by the rules in
        /// [`beacon`](crate::beacon).
        #[default]
        Beacon = "beacon",
    }
}

/// What stands for the previous token's hash before the first mint.
pub fn genesis(keccak: &impl Keccak, chain_id: u64, game: &[u8; 20]) -> Hash {
    let mut preimage = [0; 52];
    preimage[24..32].copy_from_slice(&chain_id.to_be_bytes());
    preimage[32..].copy_from_slice(game);
    keccak.hash(&preimage)
}

/// The seed of the token after the one with hash `prev`. `entropy` is the work, the block
/// hash or a round's randomness.
pub fn seed(keccak: &impl Keccak, prev: &Hash, entropy: &Hash) -> Seed {
    let mut seed = Seed::default();
    seed.copy_from_slice(&keccak.hash([*prev, *entropy].as_flattened())[..size_of::<Seed>()]);
    seed
}

/// The hash of token `id`.
pub fn token_hash(keccak: &impl Keccak, seed: &Seed, id: u64) -> Hash {
    let mut preimage = [0; 40];
    preimage[..8].copy_from_slice(seed);
    preimage[8..].copy_from_slice(&word::from_u128(id.into()));
    keccak.hash(&preimage)
}
