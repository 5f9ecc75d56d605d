//! The sums of a finale, written apart from the engine's.

use dungeon_miners_engine::{Log, Miner};

use super::*;

/// A token's hash from its seed and id, or a finale's from its seed and step.
pub fn hash_of_seed(seed: &[u8; 8], number: u64) -> Hash {
    keccak(&[&seed[..], &number.abi_encode()].concat())
}

pub fn finale_seed(round: u64, last_hash: &Hash) -> [u8; 8] {
    *keccak([randomness(round).0, *last_hash].as_flattened()).first_chunk().unwrap()
}

pub fn finale_hashes(seed: [u8; 8]) -> impl Iterator<Item = Hash> {
    (1..=46).map(move |step| hash_of_seed(&seed, step))
}

/// A Miner on the standard curve that has met these hashes.
pub fn replayed(hash: Hash, choices: Choices, met: impl Iterator<Item = Hash>) -> Miner {
    *Log::replay(keccak, hash, choices, Curve::Standard, met).miner()
}

/// The token from 1 to `newest` that `hash` draws for Miner `id`'s second prize.
pub fn second_draw(id: u64, hash: &Hash, newest: u64) -> u64 {
    let draw = keccak(&(id, B256::from(hash)).abi_encode());
    (U256::from_be_bytes(draw) % uint(newest)).to::<u64>() + 1
}

/// The finalists that cleared the most chambers.
pub fn furthest(finalists: impl Iterator<Item = (u64, Miner)>) -> Vec<u64> {
    let cleared = |miner: Miner| miner.chamber - u8::from(miner.status == Status::Dead);
    let scores = Vec::from_iter(finalists.map(|(id, miner)| (id, cleared(miner))));
    let most = scores.iter().map(|score| score.1).max();
    scores.iter().filter(|score| Some(score.1) == most).map(|score| score.0).collect()
}

/// The prizes of `winners` that share `pot`, which ends with token `newest`. `hash` draws the second.
pub fn shared(pot: U256, winners: &[u64], hash: &Hash, newest: u64) -> Vec<PrizeWon> {
    let (each, odd) = pot.div_rem(uint(winners.len()));
    let win = |&id: &u64| {
        let prize = if id == winners[0] { each + odd } else { each };
        let (second, drawn) = (prize / uint(10), uint(second_draw(id, hash, newest)));
        PrizeWon { tokenId: uint(id), first: prize - second, secondTokenId: drawn, second }
    };
    winners.iter().map(win).collect()
}

/// A season of 46, closed and with its finale unsealed, in which every Miner will escape.
pub fn tied_finale(gift: u128) -> Game {
    let mut game = game_at(46);
    game.sponsor(BOB, gift);
    let round = game.close();
    rig_46_escapes(&mut game, |last| finale_hashes(finale_seed(round, last)).collect());
    game
}
