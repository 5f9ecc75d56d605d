//! Every roll of every table, against figures written out again from the rule book.

use dungeon_miners_engine::*;

use crate::{hash_of, plain, visit};

/// The tier of each of the 256 rolls.
fn tier(roll: u8) -> u8 {
    let widths = [128, 24, 24, 24, 24, 9, 9, 9, 2, 2, 1];
    (0..).zip(widths).flat_map(|(tier, width)| vec![tier; width]).nth(roll.into()).unwrap()
}

fn gained(events: &[Event]) -> Vec<(Slot, u8)> {
    let gear = events.iter().filter_map(|event| match event {
        Event::Gained(gear) => Some((gear.slot(), gear.tier().level())),
        _ => None,
    });
    gear.collect()
}

#[test]
fn all_65536_rolls_give_the_encounters_their_widths_in_order() {
    let widths = [[6144; 4].as_slice(), &[3900; 8], &[3005; 2], &[1815; 2], &[80, 40]].concat();
    let expected = Encounter::ALL.into_iter().zip(&widths).flat_map(|(kind, &n)| vec![kind; n]);
    assert!((0..=u16::MAX).map(Encounter::from_roll).eq(expected));
    assert!(Encounter::ALL.iter().map(|kind| kind.rolls() as usize).eq(widths));
}

#[test]
fn the_gear_table_matches_gear_csv() {
    let rows = Gear::all().map(|gear| {
        let Stats { hp, ap, atk, spd } = gear.stats();
        let (slot, tier) = (gear.slot(), gear.tier());
        let class = gear.class().map_or("", Class::name);
        let kind = format!("{slot},{},{},{class}", tier.level(), tier.rarity()).to_lowercase();
        format!("{},{kind},{gear},{hp},{ap},{atk},{spd}", gear.id())
    });
    let csv: Vec<_> = include_str!("../data/gear.csv").lines().skip(1).collect();
    assert_eq!(rows.collect::<Vec<_>>(), csv);
    assert_eq!(Gear::from_id(96).map(Gear::id), Some(96));
    assert_eq!(Gear::from_id(97), None);
}

#[test]
fn every_spawn_roll_gives_each_class_its_own_item_of_that_tier() {
    for class in Class::ALL {
        for (slot, roll) in Slot::ALL.into_iter().flat_map(|s| (0..=255).map(move |r| (s, r))) {
            let mut hash = [0; 32];
            hash[16 + slot as usize] = roll;
            let miner = Miner::spawn(&hash, Choices { class, ..Choices::default() });
            let gear = miner.wears(slot);
            assert_eq!((gear.slot(), gear.tier().level()), (slot, tier(roll)));
            assert_eq!(gear.class().unwrap_or(class), class);
            assert_eq!(miner.atk, plain(class).atk + u16::from(gear.stats().atk));
        }
    }
}

#[test]
fn every_stat_roll_adds_to_the_class_and_the_item() {
    let classes = [[200, 75, 40, 40], [195, 85, 35, 40], [175, 80, 35, 50], [225, 90, 30, 50]];
    let items = [
        [0, 0, 0, 0],
        [15, 0, 0, 0],
        [0, 15, 0, 0],
        [0, 0, 10, 0],
        [0, 0, 0, 10],
        [15, 0, 0, 10],
        [0, 15, 10, 0],
        [15, 15, 10, 10],
    ];
    for (class, base) in Class::ALL.into_iter().zip(classes) {
        for (item, bonus) in Item::ALL.into_iter().zip(items) {
            for (stat, roll) in (0..4).flat_map(|stat| (0..=255).map(move |roll| (stat, roll))) {
                let mut hash = [0; 32];
                hash[stat] = roll;
                let miner = Miner::spawn(&hash, Choices { class, item, gender: Gender::Male });
                let mut expected: [u16; 4] = core::array::from_fn(|i| base[i] + bonus[i]);
                expected[stat] += u16::from(roll) % [48, 24, 24, 24][stat];
                assert_eq!([miner.hp, miner.ap, miner.atk, miner.spd], expected);
                assert_eq!((miner.base_hp, miner.base_ap), (miner.hp, miner.ap));
            }
        }
    }
}

#[test]
fn every_look_roll_gives_its_value() {
    for roll in 0..=255 {
        let skin = if roll < 250 { roll % 10 } else { [14, 15, 10, 11, 12, 13][roll - 250] };
        let eyes = if roll < 252 { roll % 9 } else { roll - 243 };
        let values = [skin, eyes, roll % 4, roll % 8, roll % 8, roll % 8];
        for (look, byte) in [21, 23, 24, 25, 26, 27].into_iter().enumerate() {
            let (mut hash, mut expected) = ([0; 32], [0; 6]);
            hash[byte] = roll as u8;
            expected[look] = values[look] as u8;
            assert_eq!(Looks::from_hash(&hash).to_array(), expected);
            assert_eq!(Looks::from_array(expected), Some(Looks::from_hash(&hash)));
        }
    }
    for (look, count) in Looks::COUNTS.into_iter().enumerate() {
        let mut values = [0; 6];
        values[look] = count;
        assert_eq!(Looks::from_array(values), None);
    }
}

#[test]
fn every_amount_roll_gives_its_damage_gold_or_rest() {
    let mage = Miner { hp: 100, gold: 20, ..plain(Class::Mage) };
    for byte in 0..=255 {
        let roll = u16::from(byte);
        let after = |miner, encounter, index| visit(miner, encounter, &[(index, byte)]).0;
        let trapped = after(mage, Encounter::Trap, 2);
        assert_eq!(mage.hp + mage.ap - trapped.hp - trapped.ap, 32 + roll % 16);
        assert_eq!(mage.hp - trapped.hp, (32 + roll % 16) / 3);
        let light = after(plain(Class::Assassin), Encounter::Trap, 2);
        assert_eq!(225 + 90 - light.hp - light.ap, 16 + roll % 16 / 2);
        assert_eq!(after(mage, Encounter::Gold, 8).gold, 22 + roll % 24);
        assert_eq!(after(mage, Encounter::Thief, 8).gold, 19 - roll % 16);
        assert_eq!(after(mage, Encounter::Treasure, 8).gold, 48 + roll % 48);
        assert_eq!(after(mage, Encounter::Rest, 9).hp, 107 + roll % 24);
    }
}

#[test]
fn every_slot_and_gear_roll_gives_its_find() {
    let assassin = plain(Class::Assassin);
    for (pick, r) in (0..=255u8).flat_map(|pick| (0..=255u8).map(move |r| (pick, r))) {
        let slot = Slot::ALL[usize::from(pick % 5)];
        let find = |encounter, gold| {
            let bytes = [(13, pick), (16 + slot as usize, r)];
            let (after, events) = visit(Miner { gold, ..assassin }, encounter, &bytes);
            let [(found_in, tier)] = gained(&events)[..] else { panic!("{events:?}") };
            assert_eq!(found_in, slot);
            (tier, after.gold)
        };
        assert_eq!(find(Encounter::Gear, 0).0, tier(if r < 128 { r + 128 } else { r }));
        if pick >= 5 {
            continue;
        }
        assert_eq!(find(Encounter::Thief, 9), (tier(128 + r % 123), 9));
        assert_eq!(find(Encounter::Treasure, 0).0, tier(224 + r % 32));
        for (price, tier) in [(25, 1 + r % 4), (50, 5 + r % 3), (75, 8 + r % 2), (100, 10)] {
            assert_eq!(find(Encounter::Merchant, price), (tier, 0));
            assert_eq!(find(Encounter::Merchant, price + 24), (tier, 24));
        }
        let (_, events) = visit(assassin, Encounter::Armory, &[(16 + slot as usize, r)]);
        let tiers = Slot::ALL.map(|s| (s, if s == slot && r % 4 == 3 { 10 } else { 9 }));
        assert_eq!(gained(&events), tiers);
    }
}

#[test]
fn every_monster_roll_and_depth_gives_its_stats() {
    let table = [[70, 15, 35], [65, 25, 50], [60, 15, 55], [80, 30, 40]];
    for (kind, [hp, atk, spd]) in Encounter::ALL.into_iter().zip(table) {
        for (curve, chamber) in Curve::ALL.into_iter().flat_map(|c| (1..=46).map(move |n| (c, n))) {
            let depth = match curve {
                Curve::Standard => u16::from(chamber / 8).max(1) - 1,
                Curve::Classic => u16::from(chamber / 8),
            };
            for byte in 0..=255u8 {
                let (roll, other) = (u16::from(byte), u16::from(!byte));
                let monster = Monster {
                    hp: hp + roll % 48 + 10 * depth,
                    atk: atk + other % 24 + 5 * depth,
                    spd: spd + roll % 24,
                };
                let mut miner = Miner { chamber: chamber - 1, ..plain(Class::Mage) };
                let mut events = Vec::new();
                let hash = hash_of(kind, &[(0, byte), (2, !byte), (3, byte)]);
                miner.enter(&hash, curve, &|_: &[u8]| [0; 32], &mut |event| events.push(event));
                assert_eq!(events[1], Event::BattleBegan(monster));
            }
        }
    }
}

/// The strikes of a first turn against the weakest Slime, with the turn's hash set by hand.
fn first_turn(mut miner: Miner, bytes: [(usize, u8); 2]) -> Vec<Strike> {
    let mut turn = [0; 32];
    for (index, value) in bytes {
        turn[index] = value;
    }
    let mut strikes = Vec::new();
    miner.enter(&[0; 32], Curve::Standard, &|_: &[u8]| turn, &mut |event| match event {
        Event::Struck(strike) if strike.turn == 0 => strikes.push(strike),
        _ => {}
    });
    strikes
}

#[test]
fn every_pair_of_speed_rolls_picks_who_strikes_first() {
    for (ours, theirs) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
        let strikes = first_turn(plain(Class::Mage), [(6, ours), (7, theirs)]);
        assert_eq!(strikes[0].by == Fighter::Miner, 40 + ours % 24 >= 35 + theirs % 24);
        assert_ne!(strikes[0].by, strikes[1].by);
    }
}

#[test]
fn every_swing_roll_and_effect_gives_its_damage() {
    let swing = |byte: u8| [-4, -3, -2, -1, 1, 2, 3, 4][usize::from(byte % 8)];
    for (buff, debuff, effect) in [(0, 0, 0), (1, 0, 4), (0, 1, -4), (2, 1, 0)] {
        for byte in 0..=255 {
            let miner = Miner { buff, debuff, ..plain(Class::Mage) };
            let strikes = first_turn(miner, [(13, byte), (14, !byte)]);
            assert_eq!(i32::from(strikes[0].damage), 35 + swing(byte) + effect);
            assert_eq!(i32::from(strikes[1].damage), 15 + swing(!byte));
        }
    }
}
