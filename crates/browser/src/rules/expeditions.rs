//! Expeditions: their tables and their tokens.

mod odds;

use dungeon_miners_expansions::expedition::{
    Asset, COOLDOWN_SECONDS, Item, Rarity, TASKS_PER_COOLDOWN, Task,
};
use dungeon_miners_expansions::{Goods, Resource};
use serde::Serialize;

pub use odds::{ExpeditionOdds, odds};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ExpeditionTables {
    resources: Vec<ResourceEntry>,
    ticket: u64,
    tasks: Vec<&'static str>,
    assets: Vec<AssetEntry>,
    tasks_per_cooldown: u32,
    cooldown_seconds: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ResourceEntry {
    id: u64,
    worth: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct AssetEntry {
    name: &'static str,
    boosts: &'static str,
    levels: Vec<Level>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Level {
    rarity: &'static str,
    power: u32,
    /// In percent.
    boost: u32,
    /// Of the upgrade to this level.
    cost: Vec<ItemAmount>,
}

/// An amount of the ERC-1155 token `id`. A resource's is in hundredths.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ItemAmount {
    id: u64,
    amount: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ItemInfo {
    name: &'static str,
    /// Only a relic has the number of a draw.
    draw: Option<u32>,
    in_hundredths: bool,
}

pub fn tables() -> ExpeditionTables {
    let resource =
        |resource| ResourceEntry { id: Item::Resource(resource).id(), worth: resource.worth() };
    ExpeditionTables {
        resources: Resource::ALL.map(resource).into(),
        ticket: Item::Ticket.id(),
        tasks: Task::ALL.map(Task::name).into(),
        assets: Asset::ALL.map(asset).into(),
        tasks_per_cooldown: TASKS_PER_COOLDOWN,
        cooldown_seconds: COOLDOWN_SECONDS,
    }
}

fn asset(asset: Asset) -> AssetEntry {
    let level = |rarity: Rarity| Level {
        rarity: rarity.name(),
        power: asset.power(rarity),
        boost: asset.boost(rarity),
        cost: amounts(asset.cost(rarity).unwrap_or_default()),
    };
    let boosts = match asset {
        Asset::Drill => "ticket luck",
        Asset::Pickaxe => "time saved",
        Asset::Gloves | Asset::Mine => "resource luck",
    };
    AssetEntry { name: asset.name(), boosts, levels: Rarity::ALL.map(level).into() }
}

pub fn amounts(goods: Goods) -> Vec<ItemAmount> {
    let amount = |(resource, amount)| ItemAmount { id: Item::Resource(resource).id(), amount };
    goods.iter().map(amount).collect()
}

pub fn item(item: Item) -> ItemInfo {
    let draw = if let Item::Relic { draw, .. } = item { Some(draw.get()) } else { None };
    ItemInfo { name: item.name(), draw, in_hundredths: matches!(item, Item::Resource(_)) }
}
