//! The seven properties of the shuffle.

use std::collections::{BTreeSet, HashSet};

use dungeon_miners_expansions::hero::Rarity::{Epic, Legendary, Normal, Rare};
use dungeon_miners_expansions::hero::*;

use crate::{keccak, piece, random_hero, rolls};

/// 200,000 trainings, of mixed heroes of every rarity and of every whole set.
fn trainings() -> impl Iterator<Item = (Dungeon, Attributes, Attributes)> {
    (0..200_000).zip(rolls(4)).map(|(state, roll)| {
        let dungeon = Dungeon::ALL[usize::from(roll[20] % 4)];
        let mut hero = random_hero(&roll, 32);
        if roll[21].is_multiple_of(2) {
            hero = Attributes([hero.0[0]; 8]);
        }
        (dungeon, hero, dungeon.hoard(&keccak, state).train(hero, &roll))
    })
}

/// Each piece that a training changed: where, from what, and to what.
fn changes() -> impl Iterator<Item = (Dungeon, Piece, Piece)> {
    trainings().flat_map(|(dungeon, before, after)| {
        let pairs = before.0.into_iter().zip(after.0).filter(|(old, new)| old != new);
        pairs.map(move |(old, new)| (dungeon, old, new))
    })
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<_> = values.into_iter().collect();
    assert!(!values.is_empty());
    values.iter().sum::<f64>() / values.len() as f64
}

/// The chance of success, over the dungeon's first 64 states.
fn chance(hero: Attributes, dungeon: Dungeon) -> f64 {
    mean((0..64).map(|state| dungeon.hoard(&keccak, state).appraise(hero).probability()))
}

/// Heroes at every stage of 60 careers of 300 trainings in random dungeons, weakest first.
fn heroes_in_play() -> Vec<Attributes> {
    let mut heroes = HashSet::new();
    for career in 0..60 {
        let mut hero = Attributes::NEW;
        for (state, roll) in (300 * career..).zip(rolls(100 + career).take(300)) {
            heroes.insert(hero);
            hero = Dungeon::ALL[usize::from(roll[20] % 4)].hoard(&keccak, state).train(hero, &roll);
        }
    }
    let mut heroes = Vec::from_iter(heroes);
    heroes.sort_by_key(|hero| (hero.power(), hero.digits()));
    heroes
}

fn assert_falling(values: &[f64]) {
    assert!(values.is_sorted_by(|a, b| a > b), "{values:?}");
}

#[test]
fn a_dungeon_yields_only_its_own_theme() {
    let mut yielded = BTreeSet::new();
    for (dungeon, _, new) in changes() {
        assert!(dungeon.theme().contains(&new), "{dungeon} gave {new:?}");
        yielded.insert(new);
    }
    let themes: BTreeSet<_> = Dungeon::ALL.into_iter().flat_map(Dungeon::theme).collect();
    assert_eq!(themes.len(), 32, "no piece is in two themes");
    assert_eq!(yielded.len(), 31, "nothing is weaker than digit 0");
}

#[test]
fn a_weaker_hero_succeeds_more_often() {
    let heroes = heroes_in_play();
    for dungeon in Dungeon::ALL {
        let fifths = heroes.chunks(heroes.len().div_ceil(5));
        let chances = fifths.map(|fifth| mean(fifth.iter().map(|&hero| chance(hero, dungeon))));
        assert_falling(&chances.collect::<Vec<_>>());
    }
}

#[test]
fn weakening_a_normal_piece_never_lowers_the_chance() {
    for (state, roll) in (0..20_000).zip(rolls(5)) {
        let (strong, other) = (random_hero(&roll, 16), piece(roll[0] % 16));
        let mut weak = strong;
        let slot = &mut weak.0[usize::from(roll[1] % 8)];
        *slot = std::cmp::min_by_key(*slot, other, |piece| piece.power());
        let hoard = Dungeon::ALL[usize::from(roll[2] % 4)].hoard(&keccak, state);
        assert!(hoard.appraise(weak).chance >= hoard.appraise(strong).chance, "{weak} {strong}");
    }
}

#[test]
fn a_harder_dungeon_succeeds_more_often() {
    let heroes = heroes_in_play();
    for group in [&[Attributes::NEW], &heroes[..heroes.len() / 2], &heroes[heroes.len() / 2..]] {
        let mut chances = Dungeon::ALL.map(|at| mean(group.iter().map(|&hero| chance(hero, at))));
        chances.reverse();
        assert_falling(&chances);
    }
    assert_eq!(Dungeon::ALL.map(Dungeon::difficulty), [1, 2, 3, 4]);
}

#[test]
fn epic_and_legendary_pieces_come_only_from_reforging_another_dungeons_piece() {
    let mut forged = BTreeSet::new();
    for (dungeon, old, new) in changes().filter(|(_, _, new)| new.rarity() >= Epic) {
        assert!(old.theme() != dungeon, "{dungeon} reforged its own {old:?}");
        forged.insert((old.rarity(), new.rarity()));
    }
    assert_eq!(forged, [(Rare, Epic), (Epic, Legendary), (Legendary, Legendary)].into());
}

#[test]
fn the_rarer_a_piece_the_harder_it_is_to_upgrade() {
    // Seven of the best piece leave one slot that can change. Each piece trains where it does best.
    let best_chance = |worn: Piece| {
        let mut hero = Attributes([piece(31); 8]);
        hero.0[0] = worn;
        Dungeon::ALL.map(|dungeon| chance(hero, dungeon)).into_iter().fold(0.0, f64::max)
    };
    let of =
        |rarity| Piece::all().filter(move |piece| piece.rarity() == rarity && piece.digit() < 31);
    assert_falling(
        &[Normal, Rare, Epic, Legendary].map(|rarity| mean(of(rarity).map(best_chance))),
    );
    assert!(Rarity::ALL.map(Rarity::loose_faces).is_sorted_by(|a, b| a > b));
}

#[test]
fn training_never_lowers_power_or_costs_a_super_hero_its_status() {
    let mut promoted_sets = 0;
    for (_, before, after) in trainings() {
        assert!(after == before || after.power() > before.power(), "{before} became {after}");
        assert!(after.is_super() || !before.is_super(), "{before} became {after}");
        promoted_sets += usize::from(before.is_super() && after != before);
    }
    assert!(promoted_sets > 100, "only {promoted_sets} Super Heroes gained");
}

/// Every piece that one round can turn the hero's weapon into.
fn next_weapons(hero: Attributes) -> BTreeSet<Piece> {
    let hoards = Dungeon::ALL.into_iter().flat_map(|at| (0..64).map(move |n| at.hoard(&keccak, n)));
    hoards.filter_map(|hoard| Some(hoard.gain(hero, Slot::Weapon)?.wears(Slot::Weapon))).collect()
}

#[test]
fn every_piece_can_be_reached_and_none_is_a_dead_end() {
    let with_weapon =
        |weapon| Attributes(std::array::from_fn(|n| if n == 0 { weapon } else { piece(0) }));
    let (mut reached, mut unexplored) = (BTreeSet::from([piece(0)]), vec![piece(0)]);
    while let Some(weapon) = unexplored.pop() {
        let next = next_weapons(with_weapon(weapon));
        assert_eq!(next.is_empty(), weapon == piece(31), "{weapon:?}");
        unexplored.extend(next.into_iter().filter(|&piece| reached.insert(piece)));
    }
    assert_eq!(reached.len(), 32);
    for set in Piece::all().filter(|piece| piece.rarity() >= Rare) {
        assert_eq!(next_weapons(Attributes([set; 8])).is_empty(), set == piece(31), "{set:?}");
    }
}

#[test]
fn a_new_hero_can_become_a_super_hero_and_then_the_strongest() {
    let mut hero = Attributes::NEW;
    let mut rolls = (0..).zip(rolls(6));
    let route =
        [(Dungeon::MossyWarren, 20), (Dungeon::EmberForge, 23), (Dungeon::StarfallSpire, 27)];
    for (dungeon, goal) in
        route.into_iter().chain([(Dungeon::SunkenTemple, 29), (Dungeon::StarfallSpire, 31)])
    {
        for (state, roll) in rolls.by_ref().take(3_000) {
            hero = dungeon.hoard(&keccak, state).train(hero, &roll);
        }
        assert!(hero.is_super());
        assert_eq!(hero, Attributes([piece(goal); 8]), "in {dungeon}");
    }
}

#[test]
fn only_a_rare_find_reforges_and_a_stronger_find_is_taken_instead() {
    // Worn, found, and what the hero ends with.
    for (worn, found, kept) in [
        (17, 16, Some(24)),
        (17, 20, Some(24)),
        (17, 3, None),
        (17, 6, Some(6)),
        (17, 18, Some(25)),
        (17, 23, Some(23)),
        (18, 23, Some(23)),
        (25, 18, None),
        (24, 18, Some(30)),
        (24, 7, Some(7)),
        (30, 16, None),
    ] {
        let (mut hero, found) = (Attributes::NEW, piece(found));
        hero.0[0] = piece(worn);
        let mut hoards = (0..).map(|state| found.theme().hoard(&keccak, state));
        let hoard = hoards.find(|hoard| hoard.pieces[0] == found).unwrap();
        let weapon = hoard.gain(hero, Slot::Weapon).map(|hero| hero.digits()[0]);
        assert_eq!(weapon, kept, "{worn} meets {found:?}");
    }
}
