//! The order of a chamber's steps, and the corners that random runs rarely reach.

use dungeon_miners_engine::Encounter::*;
use dungeon_miners_engine::{Chamber, Choices, Class, Event, Miner, Slot, Status};

use crate::{plain, visit};

#[test]
fn class_skills_act_first_and_never_pass_the_base() {
    let (warrior, events) = visit(Miner { ap: 74, ..plain(Class::Warrior) }, Empty, &[]);
    assert_eq!((warrior.ap, events), (75, vec![Event::Fortified { ap: 1 }, Event::Met(Empty)]));
    let (ranger, events) = visit(plain(Class::Ranger), Empty, &[]);
    assert_eq!((ranger.hp, ranger.base_hp, events[0]), (175, 177, Event::Toughened { hp: 0 }));
}

#[test]
fn what_armor_cannot_absorb_goes_to_health() {
    let (mage, _) = visit(Miner { ap: 5, ..plain(Class::Mage) }, Trap, &[]);
    assert_eq!((mage.hp, mage.ap), (195 - 27, 0));
    let (warrior, _) = visit(plain(Class::Warrior), Trap, &[]);
    assert_eq!((warrior.hp, warrior.ap), (200 - 16, 75 - 16));
}

#[test]
fn a_second_curse_restarts_the_first_and_hurts_once() {
    let (after, events) = visit(Miner { curse: 2, ..plain(Class::Assassin) }, Curse, &[]);
    assert_eq!((after.hp, after.curse), (225 - 22, 4));
    assert_eq!(events, [Event::Met(Curse), Event::Cursed { damage: 22 }]);
    let (mage, events) = visit(plain(Class::Mage), Curse, &[]);
    assert_eq!((mage.hp, mage.curse, events[1]), (195, 0, Event::Warded));
}

#[test]
fn a_lingering_curse_kills_before_the_encounter_and_effects_still_fall() {
    let cursed = Miner { hp: 5, curse: 1, buff: 2, debuff: 3, ..plain(Class::Assassin) };
    let (after, events) = visit(cursed, Heal, &[]);
    assert_eq!((after.status, after.hp, after.curse), (Status::Dead, 0, 0));
    assert_eq!((after.buff, after.debuff), (1, 2));
    assert_eq!(events, [Event::CurseLingered { damage: 5 }, Event::Died]);
    assert!(!Chamber { encounter: Heal, events, after }.was_met());
}

#[test]
fn a_revive_acts_at_once_so_the_encounter_still_happens() {
    let cursed = Miner { hp: 5, ap: 3, curse: 1, revives: 2, ..plain(Class::Assassin) };
    let (after, events) = visit(cursed, Gold, &[]);
    assert_eq!((after.hp, after.ap, after.revives, after.gold), (56, 22, 1, 2));
    assert_eq!(events[1..], [Event::Revived { hp: 56 }, Event::Met(Gold), Event::FoundGold(2)]);
}

#[test]
fn a_revive_undoes_a_trap_a_curse_or_a_blow_and_keeps_better_armor() {
    for encounter in [Trap, Curse, Slime] {
        let frail = Miner { hp: 1, spd: 0, atk: 200, revives: 1, ..plain(Class::Assassin) };
        let (after, _) = visit(frail, encounter, &[]);
        assert_eq!((after.status, after.hp, after.revives), (Status::Exploring, 56, 0));
        assert!(after.ap > 22, "{encounter}");
    }
}

#[test]
fn the_last_chamber_frees_the_living_only() {
    let last = Miner { chamber: 45, ..plain(Class::Mage) };
    let (free, events) = visit(last, Trap, &[]);
    assert_eq!((free.status, free.chambers_cleared()), (Status::Escaped, 46));
    assert_eq!(events.last(), Some(&Event::Escaped));
    let (dead, _) = visit(Miner { hp: 1, ..last }, Trap, &[]);
    assert_eq!((dead.status, dead.chamber, dead.chambers_cleared()), (Status::Dead, 46, 45));
}

#[test]
fn a_worse_item_adds_its_stats_but_is_not_worn() {
    let (crowned, _) = visit(plain(Class::Mage), Gear, &[(16, 255)]);
    let (after, _) = visit(crowned, Gear, &[]);
    assert_eq!(after.wears(Slot::Headgear).name(), "Ancient Mask");
    assert_eq!((after.base_hp, after.atk), (195 + 13 + 3, 35 + 13 + 5));
}

#[test]
fn the_poor_buy_nothing_and_lose_only_what_they_have() {
    let poor = Miner { gold: 24, ..plain(Class::Mage) };
    let (after, events) = visit(poor, Merchant, &[]);
    assert_eq!((after, events[1]), (Miner { chamber: 1, ..poor }, Event::Paid(0)));
    let (after, events) = visit(Miner { gold: 3, ..poor }, Thief, &[(8, 15)]);
    assert_eq!((after.gold, events[1]), (0, Event::Robbed(3)));
}

#[test]
fn healing_gives_back_half_and_the_armory_everything() {
    let hurt = Miner { hp: 10, ap: 0, ..plain(Class::Mage) };
    assert_eq!(visit(hurt, Heal, &[]).1[1], Event::Restored { hp: 97, ap: 42 });
    let (after, _) = visit(hurt, Armory, &[]);
    assert_eq!((after.hp, after.ap), (after.base_hp, after.base_ap));
}

#[test]
fn buffs_and_debuffs_stack_and_last_three_chambers_each() {
    let (buffed, _) = visit(Miner { buff: 2, ..plain(Class::Mage) }, Buff, &[]);
    let (after, _) = visit(buffed, Debuff, &[]);
    assert_eq!((buffed.buff, after.buff, after.debuff), (5, 4, 3));
}

#[test]
fn an_arriving_miner_enters_nothing() {
    let mut miner = Miner::arriving(Choices::default());
    assert_eq!(miner.enter(&[0; 32], Default::default(), &crate::keccak, &mut |_| {}), None);
    assert_eq!(miner, Miner::arriving(Choices::default()));
}
