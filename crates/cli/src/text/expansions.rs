//! Resources, rewards and heroes, in words.

use std::fmt::Display;

use anyhow::{Result, bail};
use console::style;
use dungeon_miners_client::expansions::{Action, Activity, Hero, Prospect, Purse, Reward};
use dungeon_miners_expansions::expedition::{Asset, Haul, Item, Rarity};
use dungeon_miners_expansions::{Goods, Hundredths, hero};

use super::format;

/// The way on for an owner with too little.
pub const EARN: &str = "Earn more with `dungeon-miners expedition ID --start TASK`";

/// "Its owner, 0x3f1E…2d0E, has 7.5 Iron, 2 Silver, and 1 lottery ticket."
pub fn holdings(purse: &Purse) -> String {
    format!("Its owner, {}, has {}.", format::short(purse.owner), goods(purse.goods, purse.tickets))
}

/// "7.5 Iron, 2 Silver, and 1 lottery ticket".
pub fn goods(goods: Goods, tickets: u32) -> String {
    let goods =
        if goods == Goods::default() { "no resources".to_owned() } else { goods.to_string() };
    match tickets {
        0 => goods,
        count => format!("{goods}, and {}", format::count(count.into(), "lottery ticket")),
    }
}

/// `cost` for a table, marked if it can be paid.
pub fn price_tag(purse: &Purse, cost: Goods) -> String {
    match purse.shortfall(cost) {
        Some(_) => cost.to_string(),
        None => style(format!("{cost} (affordable)")).green().to_string(),
    }
}

/// Fails with advice unless the purse holds what `purchase` costs.
pub fn afford(purse: &Purse, purchase: impl Display, cost: Goods) -> Result<()> {
    let Some(lacks) = purse.shortfall(cost) else { return Ok(()) };
    bail!("{purchase} costs {cost}, and {} is {lacks} short. {EARN}", purse.owner)
}

pub fn action(action: Action) -> &'static str {
    match action {
        Action::Task { task, .. } => task.name(),
        Action::Draw => "lottery draw",
    }
}

/// For a table: "out for 3 h 48 min".
pub fn activity(activity: Activity, now: u64) -> String {
    let wait = |until: u64| format::wait(until.saturating_sub(now));
    match activity {
        Activity::Ready(_) => style("ready").green().bold().to_string(),
        Activity::Out { until, .. } => format!("out for {}", wait(until)),
        Activity::Cooling { until } => format!("cooling for {}", wait(until)),
        Activity::Idle => "idle".to_owned(),
    }
}

/// Completes "it brings …".
pub fn reward(reward: Reward) -> String {
    match reward {
        Reward::Nothing => "nothing, as nobody stored its block's hash in time".to_owned(),
        Reward::Haul(Haul { resource, amount, ticket }) => {
            let ticket = if ticket { " and a lottery ticket" } else { "" };
            format!("{} {resource}{ticket}", Hundredths(amount.into()))
        }
        Reward::Relic(item) => format!("a relic, the {}", relic(item)),
        Reward::Upgrade(asset, rarity) => format!("a free upgrade, to the {rarity} {asset}"),
    }
}

/// "Jade Idol #17".
pub fn relic(item: Item) -> String {
    match item {
        Item::Relic { relic, draw } => format!("{relic} #{draw}"),
        other => other.name().to_owned(),
    }
}

/// "power 3, 18% less time".
pub fn effect(asset: Asset, rarity: Rarity) -> String {
    let (power, boost) = (asset.power(rarity), asset.boost(rarity));
    match asset {
        Asset::Drill => format!("power {power}, {boost}% ticket luck"),
        Asset::Pickaxe => format!("power {power}, {boost}% less time"),
        Asset::Gloves => format!("power {power}, {boost}% resource luck"),
        Asset::Mine => format!("{boost}% resource luck"),
    }
}

/// The name of a hero's piece in `slot`, in the colour of its rarity.
pub fn piece(hero: &Hero, slot: hero::Slot) -> String {
    let piece = hero.attributes.wears(slot);
    let name = style(piece.name(slot).join(" "));
    let name = match piece.rarity() {
        hero::Rarity::Normal => name,
        hero::Rarity::Rare => name.cyan(),
        hero::Rarity::Epic => name.magenta(),
        hero::Rarity::Legendary => name.yellow(),
    };
    name.to_string()
}

/// "41.2% (grade B)".
pub fn odds(Prospect { appraisal, .. }: &Prospect) -> String {
    format!("{} (grade {})", format::percent(appraisal.probability()), appraisal.grade())
}
