//! Expeditions: their tables, and what a Miner's tools make of each task.

use std::num::NonZeroU32;

use dungeon_miners_expansions::expedition::{
    Asset, COOLDOWN_SECONDS, Forecast, Item, MILLION, Outfit, Prize, Rarity, Relic,
    TASKS_PER_COOLDOWN, Task, UPGRADE_PERCENT,
};
use dungeon_miners_expansions::{Goods, Resource};
use serde_json::{Value, json};

pub fn tables() -> Value {
    let resource = |resource: Resource| json!({ "id": Item::Resource(resource).id(), "worth": resource.worth() });
    json!({
        "resources": Resource::ALL.map(resource),
        "ticket": Item::Ticket.id(),
        "tasks": Task::ALL.map(Task::name),
        "assets": Asset::ALL.map(asset),
        "tasksPerCooldown": TASKS_PER_COOLDOWN,
        "cooldownSeconds": COOLDOWN_SECONDS,
    })
}

fn asset(asset: Asset) -> Value {
    let level = |rarity: Rarity| {
        json!({
            "rarity": rarity.name(),
            "power": asset.power(rarity),
            "boost": asset.boost(rarity),
            "cost": goods(asset.cost(rarity).unwrap_or_default()),
        })
    };
    let boosts = match asset {
        Asset::Drill => "ticket luck",
        Asset::Pickaxe => "time saved",
        Asset::Gloves | Asset::Mine => "resource luck",
    };
    json!({ "name": asset.name(), "boosts": boosts, "levels": Rarity::ALL.map(level) })
}

pub fn goods(goods: Goods) -> Value {
    let lot = |(resource, amount)| json!({ "id": Item::Resource(resource).id(), "amount": amount });
    goods.iter().map(lot).collect()
}

pub fn item(item: Item) -> Value {
    let draw = if let Item::Relic { draw, .. } = item { Some(draw) } else { None };
    json!({ "name": item.name(), "draw": draw, "inHundredths": matches!(item, Item::Resource(_)) })
}

pub fn prospects(outfit: Outfit) -> Value {
    json!({
        "power": outfit.power(),
        "forecasts": Task::ALL.map(|task| forecast(&task.forecast(outfit))),
        "lottery": lottery(outfit),
    })
}

fn forecast(forecast: &Forecast) -> Value {
    let yields = forecast.amounts.iter().map(|(resource, amount)| {
        let weight = forecast.weights[usize::from(resource.id())];
        let chance = f64::from(weight) / f64::from(forecast.total_weight());
        json!({ "id": Item::Resource(resource).id(), "amount": amount, "chance": chance })
    });
    json!({
        "seconds": forecast.seconds,
        "yields": yields.collect::<Value>(),
        "ticketChance": f64::from(forecast.ticket_chance) / f64::from(MILLION),
        "worth": forecast.worth() as f64 / f64::from(MILLION),
    })
}

fn lottery(outfit: Outfit) -> Value {
    // The lowest roll wins an upgrade, if there is one left to win.
    let (upgrade, relic_percent) = match Prize::draw(outfit, &[0; 32]) {
        Prize::Upgrade(asset) => {
            let chance = f64::from(UPGRADE_PERCENT) / 100.0;
            (json!({ "asset": asset.id(), "chance": chance }), 100 - UPGRADE_PERCENT)
        }
        Prize::Relic(_) => (Value::Null, 100),
    };
    let relic = |relic: Relic| {
        let id = Item::Relic { relic, draw: NonZeroU32::MIN }.id();
        json!({ "id": id, "chance": f64::from(relic.percent() * relic_percent) / 10_000.0 })
    };
    json!({ "upgrade": upgrade, "relics": Relic::ALL.map(relic) })
}
