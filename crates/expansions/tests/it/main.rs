//! The rules of both games, without a chain.

mod appraisal;
mod expeditions;
mod pace;
mod pieces;
mod shuffle;

use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::hero::{Attributes, Piece};

fn keccak(bytes: &[u8]) -> Hash {
    alloy_primitives::keccak256(bytes).0
}

/// An endless, repeatable run of rolls.
fn rolls(seed: u64) -> impl Iterator<Item = Hash> {
    (0u64..).map(move |n| keccak([seed.to_be_bytes(), n.to_be_bytes()].as_flattened()))
}

fn piece(digit: u8) -> Piece {
    Piece::from_digit(digit).unwrap()
}

/// A hero whose eight digits are drawn evenly from those below `bound`.
fn random_hero(roll: &Hash, bound: u8) -> Attributes {
    Attributes(std::array::from_fn(|slot| piece(roll[31 - slot] % bound)))
}

/// Fails unless `hits` is within 4.5 standard deviations of what `chance` predicts.
#[track_caller]
fn assert_sampled(hits: usize, samples: usize, chance: f64) {
    let (mean, n) = (chance * samples as f64, samples as f64);
    let deviation = (n * chance * (1.0 - chance)).sqrt();
    assert!((hits as f64 - mean).abs() <= 4.5 * deviation, "{hits} of {samples}, not {mean:.1}");
}
