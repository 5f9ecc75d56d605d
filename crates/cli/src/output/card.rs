//! One Miner's card, and the story of its run.

use console::{Style, measure_text_width, style};
use dungeon_miners_client::{Stake, Token};
use dungeon_miners_engine::{
    Chamber, Curve, Encounter, Event, LAST_CHAMBER, Log, Miner, Slot, Status,
};
use dungeon_miners_miner_art::{figure_svg, token_svg};
use dungeon_miners_odds::{CHANCE_RUNS, Odds, escape_chance};

use super::{Output, columns};
use crate::picture;
use crate::text::format::{self, eth};
use crate::text::story;

/// The map's width in chambers.
const MAP_COLUMNS: usize = 8;

/// A living Miner's chance of escape from where it stands.
pub fn chance(miner: &Miner, curve: Curve) -> Option<Odds> {
    escape_chance(miner, curve, CHANCE_RUNS, 0)
}

/// Prints a Miner's picture and facts, side by side if they fit.
pub fn draw(out: Output, token: &Token, log: &Log, stake: Stake, chance: Option<Odds>) {
    let miner = log.miner();
    let fate = story::colour(miner.status).apply_to(story::fate(log));
    out.heading(format_args!("Miner #{}: {fate}", token.id));
    out.say(style(format_args!("Owned by {}\n", token.owner)).dim());

    let mut facts = facts(miner);
    facts.extend(stake.season.map(|season| row("Season", &season.to_string())));
    facts.extend(chance.map(|chance| row("Escape", &format!("{chance} chance"))));
    facts.extend(stake.up_to.map(|wei| row("Would win", &format!("up to {}", eth(wei)))));
    facts.extend(stake.won.map(|wei| row("Won", &eth(wei))));
    match (stake.for_owner, stake.season) {
        (0, None) if miner.status == Status::Escaped => {
            facts.push(row("Prize", "none left to claim"))
        }
        (0, _) => {}
        (wei, None) => facts.push(row("Prize", &format!("{}, unclaimed", eth(wei)))),
        (wei, _) => facts.push(row("Holds", &format!("{}, unclaimed", eth(wei)))),
    }
    if miner.status == Status::Exploring {
        facts.push(String::new());
        facts.extend(map(log));
    }
    // The token's own map is 170 pixels wide, so a terminal gets its figure and a map in symbols.
    let svg = match miner.status {
        Status::Dead | Status::Escaped => token_svg(miner, &[]),
        Status::Exploring | Status::Arriving => figure_svg(miner),
    };
    for line in lay_out(picture::in_terminal(&svg, columns()), facts) {
        out.say(line.trim_end());
    }
}

/// Tells chambers as a table. With `blows`, every event has a line of its own.
pub fn tell_story(out: Output, chambers: &[Chamber], blows: bool) {
    const HEADER: &str = "  Chamber   HP   AP  ";
    if chambers.is_empty() {
        return;
    }
    out.say(style(HEADER.trim_end()).dim());
    let width = columns().saturating_sub(HEADER.len()).max(30);
    for chamber in chambers {
        let Miner { chamber: number, hp, ap, status, .. } = chamber.after;
        let lines = if blows {
            chamber.events.iter().map(Event::to_string).collect()
        } else {
            format::wrap(&story::summary(chamber), width)
        };
        let ink = if status == Status::Exploring { Style::new() } else { story::colour(status) };
        let mut margin = format!("{number:>9} {hp:>4} {ap:>4}  ");
        for line in lines {
            out.say(ink.apply_to(format_args!("{margin:0$}{line}", HEADER.len())));
            margin.clear();
        }
    }
}

fn row(label: &str, value: &str) -> String {
    format!("{} {value}", style(format!("{label:<9}")).dim())
}

fn facts(miner: &Miner) -> Vec<String> {
    let class = format!("{}, {}", miner.class, miner.gender.name().to_lowercase());
    let mut rows = vec![row("Class", &class), row("Item", miner.item.name())];
    if miner.status != Status::Arriving {
        rows.extend([
            row("HP", &gauge(miner.hp, miner.base_hp, console::Color::Red)),
            row("AP", &gauge(miner.ap, miner.base_ap, console::Color::Blue)),
            row("ATK", &miner.atk.to_string()),
            row("SPD", &miner.spd.to_string()),
            row("Gold", &miner.gold.to_string()),
        ]);
        let effects = story::effects(miner);
        rows.extend((!effects.is_empty()).then(|| row("Effects", &effects.join(", "))));
        rows.extend(Slot::ALL.map(|slot| row(slot.name(), &story::gear(miner.wears(slot)))));
    }
    rows
}

fn gauge(value: u16, most: u16, colour: console::Color) -> String {
    const WIDTH: usize = 12;
    let full = (WIDTH * usize::from(value)).div_ceil(usize::from(most).max(1)).min(WIDTH);
    let (full, empty) = ("█".repeat(full), "░".repeat(WIDTH - full));
    format!("{}{} {value}/{most}", style(full).fg(colour), style(empty).dim())
}

/// The dungeon from its entrance to its exit, with the next chamber marked.
fn map(log: &Log) -> Vec<String> {
    let mut cells = vec!["🚪"];
    cells.extend(log.chambers.iter().map(|chamber| symbol(chamber.encounter)));
    cells.push("❓");
    cells.resize(usize::from(LAST_CHAMBER) + 1, "░░");
    cells.push("🌄");
    cells.chunks(MAP_COLUMNS).map(|row| row.join(" ")).collect()
}

fn symbol(encounter: Encounter) -> &'static str {
    match encounter {
        Encounter::Slime => "🦠",
        Encounter::Crawler => "🦂",
        Encounter::PoisonBat => "🦇",
        Encounter::Skeleton => "💀",
        Encounter::Trap => "💥",
        Encounter::Curse => "🔮",
        Encounter::Buff => "💪",
        Encounter::Debuff => "🌀",
        Encounter::Gold => "💰",
        Encounter::Thief => "🎭",
        Encounter::Empty => "··",
        Encounter::Rest => "💤",
        Encounter::Gear => "🎒",
        Encounter::Merchant => "🛒",
        Encounter::Treasure => "💎",
        Encounter::Heal => "💧",
        Encounter::Revive => "🧪",
        Encounter::Armory => "🏰",
    }
}

fn lay_out(picture: Vec<String>, facts: Vec<String>) -> Vec<String> {
    const GAP: usize = 2;
    let widest = |lines: &[String]| lines.iter().map(|line| measure_text_width(line)).max();
    let Some(picture_width) = widest(&picture) else { return facts };
    if picture_width + GAP + widest(&facts).unwrap_or(0) > columns() {
        return [picture, vec![String::new()], facts].concat();
    }
    let blank = " ".repeat(picture_width);
    let line = |n: usize| {
        let fact = facts.get(n).map_or("", String::as_str);
        format!("{}{:GAP$}{fact}", picture.get(n).unwrap_or(&blank), "")
    };
    (0..picture.len().max(facts.len())).map(line).collect()
}
