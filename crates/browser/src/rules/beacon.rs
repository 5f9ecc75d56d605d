//! The hashes that a beacon game will store, once it is given their rounds.

use dungeon_miners_engine::{Hash, hashes};

use super::input::Bytes32;
use super::keccak;

pub fn genesis_hash(chain_id: u64, game: &str) -> Result<Bytes32, hex::FromHexError> {
    let game = hex::FromHex::from_hex(game.trim_start_matches("0x"))?;
    Ok(Bytes32(hashes::genesis(&keccak, chain_id, &game)))
}

/// `prev` is the hash of the token before `first_id`.
pub fn arriving_hashes(mut prev: Hash, first_id: u32, randomness: &[Bytes32]) -> Vec<Bytes32> {
    let next = |(randomness, id): (&Bytes32, u64)| {
        prev = hashes::token_hash(&keccak, &hashes::seed(&keccak, &prev, &randomness.0), id);
        Bytes32(prev)
    };
    randomness.iter().zip(u64::from(first_id)..).map(next).collect()
}
