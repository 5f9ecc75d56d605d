//! Each target on its seeds, and on the same few hundred mutations of them every time.

use std::panic::catch_unwind;

use alloy_primitives::hex;
use dungeon_miners_test_support::fuzz::{
    BEACON, EXPEDITIONS, GAME, HOSTIOS, PORTRAITS, RENDERER, RPC, TRAINING, Target, WASM,
};
use fastrand::Rng;

fn mutate(rng: &mut Rng, seed: &[u8]) -> Vec<u8> {
    let mut input = seed.to_vec();
    let at = rng.usize(..input.len());
    match rng.u8(..8) {
        0 => input.truncate(at),
        1 => input.insert(at, rng.u8(..)),
        2 => input[at] = rng.u8(..),
        3 => input[at] = u8::MAX,
        _ => input[at] ^= 1 << rng.u8(..4),
    }
    input
}

fn survives(target: &Target, mutations: usize) {
    let (seeds, mut rng) = ((target.seeds)(), Rng::with_seed(1));
    let mutants = seeds.iter().cycle().take(mutations).map(|seed| mutate(&mut rng, seed));
    for input in seeds.iter().cloned().chain(mutants) {
        let result = catch_unwind(|| (target.check)(&input));
        assert!(result.is_ok(), "{} failed on {}", target.name, hex::encode(&input));
    }
}

#[test]
fn the_devnet_survives_mutated_wasm() {
    survives(&WASM, 500);
}

#[test]
fn the_devnet_survives_mutated_hostio_calls() {
    survives(&HOSTIOS, 500);
}

#[test]
fn the_devnet_survives_mutated_requests() {
    survives(&RPC, 500);
}

#[test]
fn the_game_survives_mutated_calldata() {
    survives(&GAME, 1_200);
}

#[test]
fn the_beacon_survives_mutated_calldata() {
    survives(&BEACON, 150);
}

#[test]
fn the_renderer_survives_mutated_calldata() {
    survives(&RENDERER, 300);
}

#[test]
fn the_portraits_survive_mutated_calldata() {
    survives(&PORTRAITS, 300);
}

#[test]
fn the_expeditions_survive_mutated_calldata() {
    survives(&EXPEDITIONS, 500);
}

#[test]
fn training_survives_mutated_calldata() {
    survives(&TRAINING, 300);
}
