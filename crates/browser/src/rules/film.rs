//! A run event by event, for the film. The engine's log has the Miner only between chambers, so
//! its state within one is followed here from what each event says.

use dungeon_miners_engine::{self as engine, Encounter, Event, Fighter, Log};
use serde::Serialize;

use super::story::{self, Miner};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Film {
    spawn: Miner,
    scenes: Vec<Scene>,
}

/// One chamber.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Scene {
    encounter: u8,
    beats: Vec<Beat>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Beat {
    act: Act,
    text: String,
    after: Miner,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Act {
    /// What has nothing to show but its numbers, such as a class's skill.
    Quiet,
    Lingered,
    Met,
    Battle {
        monster_hp: u16,
    },
    Blow {
        by_miner: bool,
        damage: u16,
        monster_hp: u16,
    },
    Slain,
    Trapped {
        damage: u16,
    },
    Cursed,
    Warded,
    Found {
        gold: u16,
    },
    Robbed {
        gold: u16,
    },
    Paid {
        gold: u16,
    },
    Gained {
        gear: u8,
    },
    Restored,
    Revived,
    Died,
    Escaped,
}

pub fn film(log: &Log) -> Film {
    let scenes = log.states().zip(&log.chambers).map(|(before, chamber)| scene(before, chamber));
    Film { spawn: story::miner(&log.spawn), scenes: scenes.collect() }
}

fn scene(before: &engine::Miner, chamber: &engine::Chamber) -> Scene {
    let mut miner = engine::Miner { chamber: chamber.after.chamber, ..*before };
    let beats = chamber.events.iter().zip(1..).map(|(&event, count)| {
        let next = chamber.events.get(count);
        let act = follow(&mut miner, event, next, &chamber.after);
        if next.is_none() {
            // Counters run down with no event. HP never changes without one.
            miner = engine::Miner { hp: miner.hp, ..chamber.after };
        }
        Beat { act, text: event.to_string(), after: story::miner(&miner) }
    });
    Scene { encounter: chamber.encounter.id(), beats: beats.collect() }
}

/// Changes `miner` as `event` did. `end` is the Miner at the end of the chamber.
fn follow(
    miner: &mut engine::Miner,
    event: Event,
    next: Option<&Event>,
    end: &engine::Miner,
) -> Act {
    match event {
        Event::Fortified { ap } => {
            miner.ap += ap;
            Act::Quiet
        }
        Event::Toughened { hp } => {
            miner.hp += hp;
            Act::Quiet
        }
        Event::CurseLingered { damage } => {
            miner.hp = miner.hp.saturating_sub(damage);
            Act::Lingered
        }
        Event::Met(encounter) => {
            match encounter {
                Encounter::Buff => miner.buff = end.buff,
                Encounter::Debuff => miner.debuff = end.debuff,
                Encounter::Revive => miner.revives = end.revives,
                _ => {}
            }
            Act::Met
        }
        Event::BattleBegan(monster) => Act::Battle { monster_hp: monster.hp },
        Event::Struck(strike) => {
            (miner.hp, miner.ap) = (strike.hp, strike.ap);
            let by_miner = strike.by == Fighter::Miner;
            Act::Blow { by_miner, damage: strike.damage, monster_hp: strike.monster_hp }
        }
        Event::MonsterSlain { .. } => Act::Slain,
        Event::Trapped { damage } => {
            let is_revived = matches!(next, Some(Event::Revived { .. }));
            (miner.hp, miner.ap) = (if is_revived { 0 } else { end.hp }, end.ap.min(miner.ap));
            Act::Trapped { damage }
        }
        Event::Cursed { damage } => {
            (miner.hp, miner.curse) = (miner.hp.saturating_sub(damage), end.curse);
            Act::Cursed
        }
        Event::Warded => Act::Warded,
        Event::FoundGold(gold) => {
            miner.gold += gold;
            Act::Found { gold }
        }
        Event::Robbed(gold) => {
            miner.gold -= gold;
            Act::Robbed { gold }
        }
        Event::Paid(gold) => {
            miner.gold -= gold;
            Act::Paid { gold }
        }
        Event::Gained(gear) => {
            let (hp, ap) = (u16::from(gear.stats().hp), u16::from(gear.stats().ap));
            (miner.hp, miner.base_hp) = (miner.hp + hp, miner.base_hp + hp);
            (miner.ap, miner.base_ap) = (miner.ap + ap, miner.base_ap + ap);
            miner.gear[usize::from(gear.slot().id())] = end.wears(gear.slot());
            Act::Gained { gear: gear.id() }
        }
        Event::Restored { hp, ap } => {
            (miner.hp, miner.ap) = (miner.hp + hp, miner.ap + ap);
            Act::Restored
        }
        Event::Revived { hp } => {
            (miner.hp, miner.revives) = (hp, miner.revives.saturating_sub(1));
            Act::Revived
        }
        Event::Died => Act::Died,
        Event::Escaped => Act::Escaped,
        _ => Act::Quiet,
    }
}
