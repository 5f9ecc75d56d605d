//! A Miner and its run, in words.

use console::{Style, style};
use dungeon_miners_engine::{
    Chamber, Choices, Encounter, Event, Gear, Item, LAST_CHAMBER, Log, Miner, Rarity, Status,
};

use crate::output::{self, Output};
use crate::words;

/// "Mage with Strong Coffee".
pub fn build(choices: Choices) -> String {
    match choices.item {
        Item::None => choices.class.to_string(),
        item => format!("{} with {item}", choices.class),
    }
}

/// "HP 120/234  AP 0/114  ATK 65  SPD 67  gold 12", and any effects.
pub fn stats(miner: &Miner) -> String {
    let Miner { hp, base_hp, ap, base_ap, atk, spd, gold, .. } = miner;
    let mut text =
        format!("HP {hp}/{base_hp}  AP {ap}/{base_ap}  ATK {atk}  SPD {spd}  gold {gold}");
    if miner.revives > 0 {
        text += &format!("  {}", words::count(miner.revives.into(), "revive"));
    }
    for (left, name) in
        [(miner.curse, "cursed"), (miner.buff, "buffed"), (miner.debuff, "debuffed")]
    {
        if left > 0 && miner.status == Status::Exploring {
            text += &format!("  {name} ({left})");
        }
    }
    text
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
        (Status::Dead, Some(last)) => {
            format!("killed by {} in chamber {}", killer(last), last.after.chamber)
        }
        (Status::Exploring, Some(last)) => {
            format!("in chamber {} of {LAST_CHAMBER}", last.after.chamber)
        }
    }
}

/// What ended a run in this chamber: "a Slime".
pub fn killer(chamber: &Chamber) -> String {
    match chamber.encounter {
        _ if !chamber.was_met() => "a lingering curse".to_owned(),
        Encounter::Trap => "a trap".to_owned(),
        Encounter::Curse => "a curse".to_owned(),
        monster => format!("a {monster}"),
    }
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

/// Tells chambers as a table. With `blows`, every event has a line of its own.
pub fn tell(out: Output, chambers: &[Chamber], blows: bool) {
    const HEADER: &str = "  Chamber   HP   AP  ";
    if chambers.is_empty() {
        return;
    }
    out.say(style(HEADER.trim_end()).dim());
    let width = output::columns().saturating_sub(HEADER.len()).max(30);
    for chamber in chambers {
        let Miner { chamber: number, hp, ap, status, .. } = chamber.after;
        let lines = if blows {
            chamber.events.iter().map(Event::to_string).collect()
        } else {
            words::wrap(&summary(chamber), width)
        };
        let ink = if status == Status::Exploring { Style::new() } else { colour(status) };
        let mut margin = format!("{number:>9} {hp:>4} {ap:>4}  ");
        for line in lines {
            out.say(ink.apply_to(format_args!("{margin:0$}{line}", HEADER.len())));
            margin.clear();
        }
    }
}
