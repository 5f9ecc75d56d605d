//! A run, in brief or in full.

use dungeon_miners_engine::{Chamber, Event, Fighter, Gear, Log, Miner};
use serde_json::{Value, json};

use super::tables;

/// Where a run stands.
pub fn standing(log: &Log) -> Value {
    let (miner, last) = (log.miner(), log.chambers.last());
    json!({
        "status": miner.status.name(),
        "chamber": miner.chamber,
        "hp": miner.hp,
        "baseHp": miner.base_hp,
        "encounter": last.map(|chamber| chamber.encounter.id()),
        "diedOfCurse": last.is_some_and(|chamber| !chamber.was_met()),
    })
}

pub fn story(log: &Log) -> Value {
    let chambers: Value = log.chambers.iter().map(chamber).collect();
    json!({ "spawn": miner(&log.spawn), "chambers": chambers })
}

fn chamber(chamber: &Chamber) -> Value {
    let told = chamber.events.iter().filter(|event| !event.is_detail());
    json!({
        "encounter": chamber.encounter.id(),
        "lines": told.map(ToString::to_string).collect::<Value>(),
        "battle": battle(chamber),
        "after": miner(&chamber.after),
    })
}

fn battle(chamber: &Chamber) -> Option<Value> {
    let monster = chamber.events.iter().find_map(|event| match event {
        Event::BattleBegan(monster) => Some(*monster),
        _ => None,
    })?;
    let strikes = chamber.strikes().map(|strike| {
        json!({
            "text": strike.to_string(),
            "byMiner": strike.by == Fighter::Miner,
            "hp": strike.hp,
            "monsterHp": strike.monster_hp,
        })
    });
    Some(json!({ "monster": tables::monster(monster), "strikes": strikes.collect::<Value>() }))
}

fn miner(miner: &Miner) -> Value {
    json!({
        "status": miner.status.name(),
        "chamber": miner.chamber,
        "baseHp": miner.base_hp,
        "baseAp": miner.base_ap,
        "hp": miner.hp,
        "ap": miner.ap,
        "atk": miner.atk,
        "spd": miner.spd,
        "gold": miner.gold,
        "gear": miner.gear.map(Gear::id),
        "curse": miner.curse,
        "buff": miner.buff,
        "debuff": miner.debuff,
        "revives": miner.revives,
    })
}
