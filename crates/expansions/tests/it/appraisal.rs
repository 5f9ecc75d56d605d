//! The appraisal is the true chance.

use dungeon_miners_engine::Hash;
use dungeon_miners_expansions::hero::*;

use crate::{assert_sampled, keccak, piece, random_hero, rolls};

fn heroes() -> impl Iterator<Item = Attributes> {
    let sets = [0, 17, 23, 26, 28].map(|digit| Attributes([piece(digit); 8]));
    let mixed = rolls(2).zip([8, 16, 16, 24, 24, 32, 32]);
    sets.into_iter().chain(mixed.map(|(roll, bound)| random_hero(&roll, bound)))
}

#[test]
fn the_appraised_chance_matches_the_sampled_one() {
    let sample: Vec<_> = rolls(3).take(20_000).collect();
    for (state, hero) in (0..).zip(heroes()) {
        for dungeon in Dungeon::ALL {
            let hoard = dungeon.hoard(&keccak, state);
            let wins = sample.iter().filter(|roll| hoard.train(hero, roll).power() > hero.power());
            assert_sampled(wins.count(), sample.len(), hoard.appraise(hero).probability());
        }
    }
}

#[test]
fn the_appraisal_of_one_round_counts_exactly_the_rolls_that_succeed() {
    for (state, hero) in (0..).zip(heroes()) {
        let hoard = Dungeon::MossyWarren.hoard(&keccak, state);
        let wins = (0..=u16::MAX).filter(|bytes| {
            let mut roll = Hash::default();
            roll[..2].copy_from_slice(&bytes.to_be_bytes());
            hoard.train(hero, &roll) != hero
        });
        let Appraisal { chance, out_of } = hoard.appraise(hero);
        assert_eq!(wins.count() as u64 * out_of, chance * 65_536, "{hero}");
    }
}

#[test]
fn each_grade_starts_at_its_threshold() {
    let grade = |chance| Appraisal { chance, out_of: 1_000 }.grade().name();
    let grades = [1_000, 800, 799, 600, 599, 400, 399, 200, 199, 50, 49, 0].map(grade);
    assert_eq!(grades, ["AA", "AA", "A", "A", "B", "B", "C", "C", "D", "D", "E", "E"]);
}

#[test]
fn each_grade_has_a_message_of_its_own() {
    assert_eq!(std::collections::HashSet::from(Grade::ALL.map(Grade::message)).len(), 6);
}
