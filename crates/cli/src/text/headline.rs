//! One Miner's step, in a few words.

use console::style;
use dungeon_miners_client::Step;
use dungeon_miners_engine::{Encounter, Event, Rarity, Status};

use super::story;

/// How much the step deserves telling, and the words that follow the Miner's name.
pub fn of(step: &Step) -> (u16, String) {
    let after = &step.chamber.after;
    let (interest, text) = match after.status {
        Status::Escaped => (900, style("sees daylight, and escapes!").yellow().bold().to_string()),
        Status::Dead => {
            (600, style(format!("is {}.", story::death(&step.chamber))).red().to_string())
        }
        _ => {
            let events = step.chamber.events.iter();
            let best = events.filter_map(|event| tell(step, event)).max_by_key(|(rank, _)| *rank);
            best.unwrap_or_else(|| (0, "presses on.".into()))
        }
    };
    (interest + u16::from(after.chamber), text)
}

fn tell(step: &Step, event: &Event) -> Option<(u16, String)> {
    let (encounter, after) = (step.chamber.encounter, &step.chamber.after);
    Some(match *event {
        Event::Met(Encounter::Armory) => (800, "finds the lost armory, and takes it all.".into()),
        Event::Revived { .. } => (700, "falls, drinks the elixir, and rises again.".into()),
        Event::Met(Encounter::Revive) => (500, "finds an elixir that will undo a death.".into()),
        Event::Gained(gear) => {
            let how = match encounter {
                Encounter::Merchant => "haggles with the merchant:",
                Encounter::Treasure => "opens a chest:",
                Encounter::Thief => "befriends a thief:",
                _ => "picks up a dead Miner's",
            };
            let rank = if gear.tier().rarity() >= Rarity::Epic { 400 } else { 60 };
            (rank + 10 * u16::from(gear.tier().level()), format!("{how} {}.", story::gear(gear)))
        }
        Event::MonsterSlain { .. } if after.hp < 15 => {
            (300, format!("slays a {encounter}, with {} HP to spare.", after.hp))
        }
        Event::MonsterSlain { turns } => {
            (40 + 10 * u16::from(turns), format!("slays a {encounter}."))
        }
        Event::Restored { hp, .. } if encounter == Encounter::Heal && hp > 0 => {
            (hp.min(150), format!("drinks from a spring, and heals {hp} HP."))
        }
        Event::Met(Encounter::Rest) => (30, "sleeps on abandoned bedding.".into()),
        Event::Paid(0) => (25, "cannot afford the merchant's wares.".into()),
        Event::Robbed(0) => (25, "meets a thief, and has nothing to steal.".into()),
        Event::Trapped { .. } => (80, "steps on a trap.".into()),
        Event::Cursed { .. } => (90, "is cursed.".into()),
        Event::Warded => (90, "turns a curse away.".into()),
        Event::Robbed(gold @ 1..) => (95, format!("loses {gold} gold to a thief.")),
        Event::Met(Encounter::Buff) => (20, "is strengthened by a warm glow.".into()),
        Event::Met(Encounter::Debuff) => (20, "is weakened by a miasma.".into()),
        Event::Met(Encounter::Empty) => (10, "finds an empty chamber.".into()),
        Event::FoundGold(gold) => (40, format!("finds {gold} gold.")),
        _ => return None,
    })
}
