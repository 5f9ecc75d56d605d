//! The engine's tables, each in id order.

use dungeon_miners_engine::hashes::HISTORY_BLOCKS;
use dungeon_miners_engine::{
    Class, Curve, Encounter, Gear, Gender, Item, LAST_CHAMBER, Monster, Slot, Stats, Tier,
};
use serde_json::{Value, json};

use super::{expeditions, training};

pub fn tables() -> Value {
    json!({
        "lastChamber": LAST_CHAMBER,
        "historyBlocks": HISTORY_BLOCKS,
        "curves": Curve::ALL.map(Curve::name),
        "genders": Gender::ALL.map(Gender::name),
        "slots": Slot::ALL.map(Slot::name),
        "classes": Class::ALL.map(class),
        "items": Item::ALL.map(|item| json!({ "name": item.name(), "stats": stats(item.stats()) })),
        "encounters": Encounter::ALL.map(encounter),
        "gear": Gear::all().map(gear).collect::<Value>(),
        "expeditions": expeditions::tables(),
        "training": training::tables(),
    })
}

fn class(class: Class) -> Value {
    let skills = class.skills().map(|skill| json!({ "name": skill.name(), "rule": skill.rule() }));
    json!({
        "name": class.name(),
        "stats": stats(class.stats()),
        "skills": skills.collect::<Value>(),
    })
}

fn encounter(encounter: Encounter) -> Value {
    json!({
        "name": encounter.name(),
        "rule": encounter.rule(),
        "chance": f64::from(encounter.rolls()) / f64::from(Encounter::ROLLS),
        "monster": Monster::base(encounter).map(monster),
    })
}

fn gear(gear: Gear) -> Value {
    let rolls = (0..=u8::MAX).filter(|&roll| Tier::from_roll(roll) == gear.tier()).count();
    json!({
        "name": gear.name(),
        "slot": gear.slot().id(),
        "rarity": gear.tier().rarity().name(),
        "classId": gear.class().map(Class::id),
        "stats": stats(gear.stats()),
        "spawnChance": rolls as f64 / 256.0,
    })
}

pub fn monster(Monster { hp, atk, spd }: Monster) -> Value {
    json!({ "hp": hp, "atk": atk, "spd": spd })
}

fn stats(Stats { hp, ap, atk, spd }: Stats) -> Value {
    json!({ "hp": hp, "ap": ap, "atk": atk, "spd": spd })
}
