//! Every roll of each table of odds, counted. One `>=` for `>` would move a count by one.

use std::collections::BTreeMap;

use dungeon_miners_engine::{Choices, Class, Curve, Encounter, Event, Hash, Looks, Miner, Tier};

use crate::harness::keccak;

/// How many of a byte's 256 values give each result, in the results' order.
fn counts<T: Ord>(result: impl Fn(u8) -> T) -> Vec<(T, u32)> {
    let mut counts = BTreeMap::new();
    (0..=u8::MAX).for_each(|roll| *counts.entry(result(roll)).or_default() += 1);
    counts.into_iter().collect()
}

fn from(first: u8, counts: &[u32]) -> Vec<(u8, u32)> {
    (first..).zip(counts.iter().copied()).collect()
}

/// The tier of the first item that an Assassin with `gold` gains from an encounter.
fn tiers(encounter_roll: u16, gold: u16) -> Vec<(u8, u32)> {
    counts(|roll| {
        let mut hash = Hash::default();
        hash[14..16].copy_from_slice(&encounter_roll.to_be_bytes());
        hash[16] = roll;
        let choices = Choices { class: Class::Assassin, ..Choices::default() };
        let (mut miner, mut tier) = (Miner { gold, ..Miner::spawn(&[0; 32], choices) }, None);
        miner.enter(&hash, Curve::Standard, &keccak, &mut |event| {
            if let Event::Gained(gear) = event {
                tier.get_or_insert(gear.tier().level());
            }
        });
        tier.unwrap_or(0)
    })
}

#[test]
fn each_encounter_has_its_share_of_the_65_536_rolls() {
    let mut counts = [0; 18];
    (0..=u16::MAX).for_each(|roll| counts[usize::from(Encounter::from_roll(roll).id())] += 1);
    let expected = [&[6_144; 4][..], &[3_900; 8], &[3_005; 2], &[1_815; 2], &[80, 40]];
    assert_eq!(counts[..], expected.concat());
}

#[test]
fn each_tier_has_its_share_of_the_256_rolls_wherever_gear_is_found() {
    let spawn = counts(|roll| Tier::from_roll(roll).level());
    assert_eq!(spawn, from(0, &[128, 24, 24, 24, 24, 9, 9, 9, 2, 2, 1]));

    let (thief, found, merchant, treasure, armory) = (44_076, 55_776, 58_781, 61_786, 65_496);
    assert_eq!(tiers(thief, 0), from(1, &[58, 48, 48, 48, 18, 18, 18]));
    assert_eq!(tiers(found, 0), from(1, &[48, 48, 48, 48, 18, 18, 18, 4, 4, 2]));
    assert_eq!(tiers(treasure, 0), from(5, &[72, 72, 72, 16, 16, 8]));
    assert_eq!(tiers(armory, 0), from(9, &[192, 64]));
    for (purses, expected) in [
        ([0, 24], from(0, &[256])),
        ([25, 49], from(1, &[64; 4])),
        ([50, 74], from(5, &[86, 85, 85])),
        ([75, 99], from(8, &[128; 2])),
        ([100, 4_000], from(10, &[256])),
    ] {
        assert_eq!(purses.map(|gold| tiers(merchant, gold)), [expected.clone(), expected]);
    }
}

#[test]
fn each_look_has_its_share_of_the_256_rolls() {
    let expected: [&[u32]; 6] = [
        &[&[25; 10][..], &[1; 6]].concat(),
        &[&[28; 9][..], &[1; 4]].concat(),
        &[64; 4],
        &[32; 8],
        &[32; 8],
        &[32; 8],
    ];
    for (look, expected) in expected.into_iter().enumerate() {
        assert_eq!(
            counts(|roll| Looks::from_hash(&[roll; 32]).to_array()[look]),
            from(0, expected)
        );
    }
}
