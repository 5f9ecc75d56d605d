use dungeon_miners_engine::{Choices, Class, Curve, Encounter, Item, Miner, Status};
use dungeon_miners_odds::{CHANCE_RUNS, Odds, escape_chance, starting_odds};

use crate::assert_near;

fn chance(miner: Miner, seed: u64) -> Option<Odds> {
    escape_chance(&miner, Curve::Standard, CHANCE_RUNS, seed)
}

fn before_the_last_chamber(class: Class) -> Miner {
    Miner { chamber: 45, ..Miner::spawn(&[0; 32], Choices { class, ..Choices::default() }) }
}

#[test]
fn an_arriving_miner_has_the_odds_that_real_keccak_gave_the_table() {
    for (class, item, curve) in [
        (Class::Warrior, Item::None, Curve::Standard),
        (Class::Assassin, Item::AncientBlessing, Curve::Standard),
        (Class::Ranger, Item::StrengthPotion, Curve::Classic),
    ] {
        let miner = Miner::arriving(Choices { class, item, ..Choices::default() });
        let odds = escape_chance(&miner, curve, CHANCE_RUNS, 0).unwrap();
        assert_near(odds, 100.0 * starting_odds(class, item, curve).chance());
    }
}

#[test]
fn a_mage_at_deaths_door_escapes_unless_it_meets_a_monster_or_a_trap() {
    use Encounter::{Crawler, PoisonBat, Skeleton, Slime, Trap};
    let deadly: u32 =
        [Slime, Crawler, PoisonBat, Skeleton, Trap].map(Encounter::rolls).iter().sum();
    let miner = Miner { hp: 1, ..before_the_last_chamber(Class::Mage) };
    let expected = 1.0 - f64::from(deadly) / f64::from(Encounter::ROLLS);
    assert_near(chance(miner, 0).unwrap(), 100.0 * expected);
}

#[test]
fn a_curse_that_must_kill_leaves_no_chance() {
    let miner = Miner { hp: 5, curse: 1, ..before_the_last_chamber(Class::Warrior) };
    assert_eq!(chance(miner, 0).unwrap().escaped(), 0);
}

#[test]
fn a_finished_run_has_no_chance_to_estimate() {
    for status in [Status::Dead, Status::Escaped] {
        assert_eq!(chance(Miner { status, ..before_the_last_chamber(Class::Mage) }, 0), None);
    }
}

#[test]
fn the_seed_alone_decides_the_estimate() {
    let miner = Miner { chamber: 43, ..before_the_last_chamber(Class::Ranger) };
    assert_eq!(chance(miner, 1), chance(miner, 1));
    assert_ne!(chance(miner, 1), chance(miner, 2));
}
