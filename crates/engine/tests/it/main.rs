//! The engine against its reference runs, its tables, and plain big-integer arithmetic.

mod bounds;
mod chambers;
mod ledgers;
mod names;
mod numbers;
mod outlook;
mod reference;
mod story;
mod tables;

use dungeon_miners_engine::*;

fn keccak(bytes: &[u8]) -> Hash {
    alloy_primitives::keccak256(bytes).0
}

/// A Miner with every roll at zero, and so no gear.
fn plain(class: Class) -> Miner {
    Miner::spawn(&[0; 32], Choices { class, ..Choices::default() })
}

/// An encounter hash of this kind, with `bytes` set and the rest zero.
fn hash_of(encounter: Encounter, bytes: &[(usize, u8)]) -> Hash {
    let first_roll: u32 = Encounter::ALL[..encounter as usize].iter().map(|e| e.rolls()).sum();
    let mut hash = [0; 32];
    hash[14..16].copy_from_slice(&u16::try_from(first_roll).unwrap().to_be_bytes());
    for &(index, value) in bytes {
        hash[index] = value;
    }
    hash
}

/// The Miner after one chamber, and what happened there.
fn visit(mut miner: Miner, encounter: Encounter, bytes: &[(usize, u8)]) -> (Miner, Vec<Event>) {
    let mut events = Vec::new();
    let hash = hash_of(encounter, bytes);
    let kind = miner.enter(&hash, Curve::Standard, &keccak, &mut |event| events.push(event));
    assert_eq!(kind, Some(encounter));
    (miner, events)
}
