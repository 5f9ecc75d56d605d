//! A run, in brief or in full.

use dungeon_miners_decisions::steps;
use dungeon_miners_engine::ledger::Entry;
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
    looks: [u8; 6],
}

/// One Miner's way through one chamber.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Step {
    id: u64,
    chamber: Chamber,
}

pub fn steps(run: &Run, finale: Option<u32>, over: &[u64]) -> Vec<Step> {
    let first_id = u64::from(run.first_id);
    let newest = (first_id + run.tokens.len() as u64).saturating_sub(1);
    let log_of = |id: u64| {
        let place = id.checked_sub(first_id).filter(|_| !over.contains(&id))?;
        run.log_at(place as usize).ok()
    };
    let steps =
        steps::caused_by(finale.map_or(Entry::Token(newest), Entry::Finale), &run.closes(), log_of);
    steps.iter().map(|(id, entered)| Step { id: *id, chamber: chamber(entered) }).collect()
}

pub fn miners(run: &Run, places: &[usize]) -> Result<Vec<Miner>, &'static str> {
    places.iter().map(|&place| run.log_at(place).map(|log| miner(log.miner()))).collect()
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
        looks: miner.looks.to_array(),
    }
}
