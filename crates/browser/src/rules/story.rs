//! A run, in brief or in full.

use dungeon_miners_engine::{self as engine, Event, Fighter, Gear, Log};
use serde::Serialize;

use super::input::Run;
use super::tables::{self, Monster};

/// Where a run stands, in brief.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    #[cfg_attr(feature = "typescript", ts(type = "Status"))]
    status: &'static str,
    chamber: u8,
    hp: u16,
    base_hp: u16,
    /// Its HP before the last chamber.
    hp_before: u16,
    /// What the last chamber held.
    encounter: Option<u8>,
    /// Whether a lingering curse killed the Miner before it met that.
    died_of_curse: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Story {
    spawn: Miner,
    chambers: Vec<Chamber>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Chamber {
    encounter: u8,
    lines: Vec<String>,
    battle: Option<Battle>,
    after: Miner,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Battle {
    monster: Monster,
    strikes: Vec<Strike>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Strike {
    text: String,
    by_miner: bool,
    hp: u16,
    monster_hp: u16,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Miner {
    #[cfg_attr(feature = "typescript", ts(type = "Status"))]
    status: &'static str,
    chamber: u8,
    base_hp: u16,
    base_ap: u16,
    hp: u16,
    ap: u16,
    atk: u16,
    spd: u16,
    gold: u16,
    gear: Vec<u8>,
    curse: u8,
    buff: u8,
    debuff: u8,
    revives: u8,
}

pub fn standings(run: &Run, places: &[usize]) -> Result<Vec<Standing>, &'static str> {
    places.iter().map(|&place| run.log_at(place).map(|log| standing(&log))).collect()
}

fn standing(log: &Log) -> Standing {
    let (miner, last) = (log.miner(), log.chambers.last());
    Standing {
        status: miner.status.name(),
        chamber: miner.chamber,
        hp: miner.hp,
        base_hp: miner.base_hp,
        hp_before: log.states().nth(log.chambers.len().saturating_sub(1)).unwrap_or(miner).hp,
        encounter: last.map(|chamber| chamber.encounter.id()),
        died_of_curse: last.is_some_and(|chamber| !chamber.was_met()),
    }
}

pub fn story(log: &Log) -> Story {
    Story { spawn: miner(&log.spawn), chambers: log.chambers.iter().map(chamber).collect() }
}

fn chamber(chamber: &engine::Chamber) -> Chamber {
    let told = chamber.events.iter().filter(|event| !event.is_detail());
    Chamber {
        encounter: chamber.encounter.id(),
        lines: told.map(ToString::to_string).collect(),
        battle: battle(chamber),
        after: miner(&chamber.after),
    }
}

fn battle(chamber: &engine::Chamber) -> Option<Battle> {
    let monster = chamber.events.iter().find_map(|event| match event {
        Event::BattleBegan(monster) => Some(*monster),
        _ => None,
    })?;
    let strikes = chamber.strikes().map(|strike| Strike {
        text: strike.to_string(),
        by_miner: strike.by == Fighter::Miner,
        hp: strike.hp,
        monster_hp: strike.monster_hp,
    });
    Some(Battle { monster: tables::monster(monster), strikes: strikes.collect() })
}

pub fn miner(miner: &engine::Miner) -> Miner {
    Miner {
        status: miner.status.name(),
        chamber: miner.chamber,
        base_hp: miner.base_hp,
        base_ap: miner.base_ap,
        hp: miner.hp,
        ap: miner.ap,
        atk: miner.atk,
        spd: miner.spd,
        gold: miner.gold,
        gear: miner.gear.map(Gear::id).into(),
        curse: miner.curse,
        buff: miner.buff,
        debuff: miner.debuff,
        revives: miner.revives,
    }
}
