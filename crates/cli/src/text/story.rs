//! A Miner and its run, in words.

use console::Style;
use dungeon_miners_engine::{
    Chamber, Choices, Encounter, Event, Gear, Item, LAST_CHAMBER, Log, Miner, Rarity, Status,
};

use super::format;

/// "Mage with Strong Coffee".
pub fn build(choices: Choices) -> String {
    match choices.item {
        Item::None => choices.class.to_string(),
        item => format!("{} with {item}", choices.class),
    }
}

/// "a Mage", "an Assassin".
pub fn a(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['A', 'E', 'I', 'O', 'U']) { "an" } else { "a" })
}

/// "HP 120/234  AP 0/114  ATK 65  SPD 67  gold 12".
pub fn stats(miner: &Miner) -> String {
    let Miner { hp, base_hp, ap, base_ap, atk, spd, gold, .. } = miner;
    format!("HP {hp}/{base_hp}  AP {ap}/{base_ap}  ATK {atk}  SPD {spd}  gold {gold}")
}

/// What acts on a living Miner: "1 revive", "cursed".
pub fn effects(miner: &Miner) -> Vec<String> {
    let effects = [
        (miner.revives, format::count(miner.revives.into(), "revive")),
        (miner.curse, "cursed".to_owned()),
        (miner.buff, "buffed".to_owned()),
        (miner.debuff, "debuffed".to_owned()),
    ];
    let acting =
        effects.into_iter().filter(|&(left, _)| left > 0 && miner.status == Status::Exploring);
    acting.map(|(_, name)| name).collect()
}

/// An item's name, in the colour of its rarity.
pub fn gear(item: Gear) -> String {
    let colour = match item.tier().rarity() {
        Rarity::Common => Style::new(),
        Rarity::Uncommon => Style::new().green(),
        Rarity::Rare => Style::new().cyan(),
        Rarity::Epic => Style::new().magenta(),
        Rarity::Legendary => Style::new().yellow().bold(),
    };
    colour.apply_to(item).to_string()
}

/// All that a Miner wears, as a list.
pub fn outfit(miner: &Miner) -> String {
    let worn = miner.gear.into_iter().filter(|item| item.name() != "None");
    worn.map(gear).collect::<Vec<_>>().join(", ")
}

/// Where a run stands: "killed by a Slime in chamber 12".
pub fn fate(log: &Log) -> String {
    match (log.miner().status, log.chambers.last()) {
        (Status::Arriving, _) => "arriving".to_owned(),
        (_, None) => "at the entrance".to_owned(),
        (Status::Escaped, _) => "escaped".to_owned(),
        (Status::Dead, Some(last)) => death(last),
        (Status::Exploring, Some(last)) => {
            format!("in chamber {} of {LAST_CHAMBER}", last.after.chamber)
        }
    }
}

/// "killed by a Slime in chamber 12".
pub fn death(chamber: &Chamber) -> String {
    let killer = match chamber.encounter {
        _ if !chamber.was_met() => "lingering curse",
        Encounter::Trap => "trap",
        Encounter::Curse => "curse",
        monster => monster.name(),
    };
    format!("killed by a {killer} in chamber {}", chamber.after.chamber)
}

/// "3 exploring, 12 dead, 1 escaped".
pub fn census(statuses: impl Iterator<Item = Status> + Clone) -> String {
    let part = |status: Status| {
        let count = statuses.clone().filter(|&other| other == status).count() as u64;
        (count > 0)
            .then(|| format!("{} {}", format::thousands(count), status.name().to_lowercase()))
    };
    Status::ALL.into_iter().filter_map(part).collect::<Vec<_>>().join(", ")
}

/// The colour that stands for a status.
pub fn colour(status: Status) -> Style {
    match status {
        Status::Dead => Style::new().red(),
        Status::Escaped => Style::new().yellow().bold(),
        Status::Exploring | Status::Arriving => Style::new().green(),
    }
}

/// What happened in a chamber, without the single blows.
pub fn summary(chamber: &Chamber) -> String {
    let events = chamber.events.iter().filter(|event| !event.is_detail());
    events.map(Event::to_string).collect::<Vec<_>>().join(" ")
}
