//! The engine never panics, overflows or loops for ever. Tests build it with overflow checks.

use dungeon_miners_engine::*;
use proptest::prelude::*;

use crate::{hash_of, keccak, plain, visit};

const MOST_TURNS: u8 = 9;

fn strongest_spawn(class: Class) -> Miner {
    let mut hash = [255; 32];
    hash[..4].copy_from_slice(&[47, 23, 23, 23]);
    Miner::spawn(&hash, Choices { class, gender: Gender::Male, item: Item::AncientBlessing })
}

fn repeat(start: Miner, encounter: Encounter, bytes: &[(usize, u8)]) -> Miner {
    (0..LAST_CHAMBER).fold(start, |miner, _| visit(miner, encounter, bytes).0)
}

#[test]
fn no_chamber_adds_more_than_an_armory_of_legendaries() {
    let row = |Stats { hp, ap, atk, spd }| [hp, ap, atk, spd];
    let tier_row = |slot, roll| row(Gear::new(slot, Tier::from_roll(roll), Class::Mage).stats());
    for stat in 0..4 {
        let armory: u8 = Slot::ALL.iter().map(|&slot| tier_row(slot, 255)[stat]).sum();
        assert!(
            Slot::ALL.iter().all(|&slot| tier_row(slot, 253)[stat] <= tier_row(slot, 255)[stat])
        );
        assert!(Gear::all().all(|gear| row(gear.stats())[stat] < armory));
    }
}

#[test]
fn a_perfect_spawn_and_46_such_armories_stay_below_3000() {
    let legendaries = [16, 17, 18, 19, 20].map(|index| (index, 3));
    let best =
        Class::ALL.map(|class| repeat(strongest_spawn(class), Encounter::Armory, &legendaries));
    let most = |stat: fn(&Miner) -> u16| best.iter().map(stat).max().unwrap();
    assert_eq!(
        [most(|m| m.base_hp), most(|m| m.base_ap), most(|m| m.atk), most(|m| m.spd)],
        [2_914, 2_572, 2_517, 2_480]
    );
}

#[test]
fn gold_and_counters_stay_far_inside_their_types() {
    let start = plain(Class::Mage);
    assert_eq!(repeat(start, Encounter::Treasure, &[(8, 47)]).gold, 3_450);
    assert_eq!(repeat(start, Encounter::Buff, &[]).buff, 138);
    assert_eq!(repeat(start, Encounter::Debuff, &[]).debuff, 138);
    assert_eq!(repeat(start, Encounter::Revive, &[]).revives, 46);
}

#[test]
fn the_longest_battle_is_the_weakest_blows_against_the_toughest_monster() {
    let mut miner = Miner { chamber: 45, debuff: 1, revives: 44, ..plain(Class::Assassin) };
    let hash = hash_of(Encounter::Skeleton, &[(0, 47), (2, 23)]);
    let mut events = Vec::new();
    miner.enter(&hash, Curve::Classic, &|_: &[u8]| [0; 32], &mut |event| events.push(event));
    assert_eq!(events[1], Event::BattleBegan(Monster { hp: 177, atk: 78, spd: 40 }));
    assert!(events.contains(&Event::MonsterSlain { turns: MOST_TURNS }));
}

proptest! {
    /// Kinds are drawn evenly, so the rare ones and their combinations come up all the time.
    #[test]
    fn any_hashes_give_a_run_that_ends_and_keeps_its_invariants(
        hash: Hash,
        (class, item, curve) in (0..4usize, 0..8usize, 0..2usize),
        chambers in prop::collection::vec((0..18usize, any::<Hash>()), 46),
    ) {
        let choices = Choices { class: Class::ALL[class], gender: Gender::Male, item: Item::ALL[item] };
        let mut miner = Miner::spawn(&hash, choices);
        for (kind, mut hash) in chambers {
            hash[14..16].copy_from_slice(&hash_of(Encounter::ALL[kind], &[])[14..16]);
            miner.enter(&hash, Curve::ALL[curve], &keccak, &mut |event| {
                assert!(!matches!(event, Event::Struck(strike) if strike.turn >= MOST_TURNS));
            });
            prop_assert!(miner.hp <= miner.base_hp && miner.ap <= miner.base_ap);
            prop_assert_eq!(miner.hp == 0, miner.status == Status::Dead);
            prop_assert!(miner.hp > 0 || miner.revives == 0);
        }
        prop_assert_ne!(miner.status, Status::Exploring);
    }
}
