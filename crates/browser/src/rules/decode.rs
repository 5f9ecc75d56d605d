//! What each byte of a token hash decides. The engine is asked by trying the byte's values, so the
//! layout is written down nowhere else.

use dungeon_miners_engine::{Choices, Hash, Miner, Slot};
use dungeon_miners_miner_art::LOOKS;
use serde::Serialize;

use super::input::Token;

/// What one byte decides.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Trait {
    name: String,
    value: String,
}

/// A trait for each byte, or none for a byte that decides nothing at the spawn.
pub fn traits(token: &Token) -> Vec<Option<Trait>> {
    let (hash, choices) = (token.hash.0, token.choices());
    let meaning = |index| {
        let (name, value) = decided_by(index, hash[index], choices)?;
        Some(Trait { name, value })
    };
    (0..hash.len()).map(meaning).collect()
}

fn decided_by(index: usize, byte: u8, choices: Choices) -> Option<(String, String)> {
    let spawn = |byte| {
        let mut hash = Hash::default();
        hash[index] = byte;
        Miner::spawn(&hash, choices)
    };
    // The top value of a byte gives another result than 0 in every roll.
    let (least, most, miner) = (spawn(0), spawn(u8::MAX), spawn(byte));

    // Gear comes first, since it changes the stats too.
    if let Some(slot) = Slot::ALL.into_iter().find(|&slot| least.wears(slot) != most.wears(slot)) {
        let gear = miner.wears(slot);
        return Some((slot.to_string(), format!("{gear} ({})", gear.tier().rarity())));
    }
    let looks = [least, most, miner].map(|miner| miner.looks.to_array());
    if let Some(look) = first_difference(&looks[0], &looks[1]) {
        let value = LOOKS[look].values().nth(looks[2][look].into())?;
        return Some((LOOKS[look].name.into(), value.into()));
    }
    let stats = [least, most, miner].map(|miner| [miner.hp, miner.ap, miner.atk, miner.spd]);
    let stat = first_difference(&stats[0], &stats[1])?;
    let name = ["HP", "AP", "ATK", "SPD"][stat];
    Some((format!("{name} roll"), format!("+{}", stats[2][stat] - stats[0][stat])))
}

fn first_difference<T: PartialEq>(left: &[T], right: &[T]) -> Option<usize> {
    left.iter().zip(right).position(|(left, right)| left != right)
}
