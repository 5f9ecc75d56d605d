//! The words, pinned so that a review sees any change to them.

use std::fmt::Write;

use dungeon_miners_engine::*;

#[test]
fn every_event_and_rule_has_its_sentence() {
    let strike = |by| Strike { turn: 2, by, damage: 31, hp: 150, ap: 40, monster_hp: 12 };
    let events = Encounter::ALL.map(Event::Met).into_iter().chain([
        Event::Fortified { ap: 2 },
        Event::Toughened { hp: 3 },
        Event::CurseLingered { damage: 9 },
        Event::BattleBegan(Monster { hp: 70, atk: 15, spd: 35 }),
        Event::Struck(strike(Fighter::Miner)),
        Event::Struck(strike(Fighter::Monster)),
        Event::MonsterSlain { turns: 1 },
        Event::MonsterSlain { turns: 3 },
        Event::Trapped { damage: 40 },
        Event::Cursed { damage: 12 },
        Event::Warded,
        Event::FoundGold(8),
        Event::Robbed(0),
        Event::Robbed(5),
        Event::Paid(0),
        Event::Paid(25),
        Event::Gained(Gear::from_id(93).unwrap()),
        Event::Restored { hp: 0, ap: 0 },
        Event::Restored { hp: 7, ap: 0 },
        Event::Restored { hp: 0, ap: 4 },
        Event::Restored { hp: 7, ap: 4 },
        Event::Revived { hp: 56 },
        Event::Died,
        Event::Escaped,
    ]);
    let mut text = String::new();
    for event in events {
        writeln!(text, "{}{event}", if event.is_detail() { "(detail) " } else { "" }).unwrap();
    }
    for skill in Skill::ALL {
        writeln!(text, "{skill}: {}", skill.rule()).unwrap();
    }
    for encounter in Encounter::ALL {
        writeln!(text, "{encounter}: {}", encounter.rule()).unwrap();
    }
    insta::assert_snapshot!("sentences", text);
}
