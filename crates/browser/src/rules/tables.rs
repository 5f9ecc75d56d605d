//! The engine's tables, each in id order.

use dungeon_miners_engine::{
    self as engine, Class, Curve, Encounter, Gear, Gender, Item, LAST_CHAMBER, Slot, Tier,
};
use dungeon_miners_miner_art::LOOKS;
use serde::Serialize;

use super::expeditions::{self, ExpeditionTables};
use super::training::{self, TrainingTables};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Tables {
    last_chamber: u8,
    curves: Vec<&'static str>,
    genders: Vec<&'static str>,
    slots: Vec<&'static str>,
    /// The names of each look's values.
    looks: [Vec<&'static str>; 6],
    classes: Vec<ClassEntry>,
    items: Vec<ItemEntry>,
    encounters: Vec<EncounterEntry>,
    gear: Vec<GearEntry>,
    expeditions: ExpeditionTables,
    training: TrainingTables,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ClassEntry {
    name: &'static str,
    stats: Stats,
    skills: Vec<SkillEntry>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct SkillEntry {
    name: &'static str,
    rule: &'static str,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ItemEntry {
    name: &'static str,
    stats: Stats,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct EncounterEntry {
    name: &'static str,
    rule: &'static str,
    chance: f64,
    monster: Option<Monster>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct GearEntry {
    name: &'static str,
    slot: u8,
    rarity: &'static str,
    class_id: Option<u8>,
    stats: Stats,
    /// For a Miner whose class can wear it.
    spawn_chance: f64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Stats {
    hp: u8,
    ap: u8,
    atk: u8,
    spd: u8,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Monster {
    hp: u16,
    atk: u16,
    spd: u16,
}

pub fn tables() -> Tables {
    let item = |item: Item| ItemEntry { name: item.name(), stats: stats(item.stats()) };
    Tables {
        last_chamber: LAST_CHAMBER,
        curves: Curve::ALL.map(Curve::name).into(),
        genders: Gender::ALL.map(Gender::name).into(),
        slots: Slot::ALL.map(Slot::name).into(),
        looks: LOOKS.map(|look| look.values().collect()),
        classes: Class::ALL.map(class).into(),
        items: Item::ALL.map(item).into(),
        encounters: Encounter::ALL.map(encounter).into(),
        gear: Gear::all().map(gear).collect(),
        expeditions: expeditions::tables(),
        training: training::tables(),
    }
}

fn class(class: Class) -> ClassEntry {
    let skills = class.skills().map(|skill| SkillEntry { name: skill.name(), rule: skill.rule() });
    ClassEntry { name: class.name(), stats: stats(class.stats()), skills: skills.collect() }
}

fn encounter(encounter: Encounter) -> EncounterEntry {
    EncounterEntry {
        name: encounter.name(),
        rule: encounter.rule(),
        chance: f64::from(encounter.rolls()) / f64::from(Encounter::ROLLS),
        monster: engine::Monster::base(encounter).map(monster),
    }
}

fn gear(gear: Gear) -> GearEntry {
    let rolls = (0..=u8::MAX).filter(|&roll| Tier::from_roll(roll) == gear.tier()).count();
    GearEntry {
        name: gear.name(),
        slot: gear.slot().id(),
        rarity: gear.tier().rarity().name(),
        class_id: gear.class().map(Class::id),
        stats: stats(gear.stats()),
        spawn_chance: rolls as f64 / 256.0,
    }
}

pub fn monster(engine::Monster { hp, atk, spd }: engine::Monster) -> Monster {
    Monster { hp, atk, spd }
}

fn stats(engine::Stats { hp, ap, atk, spd }: engine::Stats) -> Stats {
    Stats { hp, ap, atk, spd }
}
