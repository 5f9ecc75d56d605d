//! What the expeditions contract says of a Miner, in the types of the rules.

use std::fmt;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::U256;
use anyhow::Result;
use dungeon_miners_abi::IExpeditions::getExpeditionCall;
use dungeon_miners_abi::Outcome;
use dungeon_miners_expansions::expedition::{Asset, Haul, Item, Outfit, Rarity, Task};
use dungeon_miners_expansions::{Goods, Hundredths};
use serde_json::{Value, json};

use crate::expansions::Expansion;

/// A Miner's tools and mine, and what it is doing with them.
pub struct State {
    pub outfit: Outfit,
    /// How many tasks it has begun.
    pub tasks: u32,
    pub cools_until: u64,
    pub action: Option<Action>,
    pub start_block: u64,
}

/// What a Miner has begun and not collected.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    Task { task: Task, ends_at: u64 },
    Draw,
}

impl State {
    pub fn read(contract: &Expansion, id: u64, block: Block) -> Result<Self> {
        let raw = contract.view(&getExpeditionCall { tokenId: U256::from(id) }, block)?;
        let decode = || {
            let action = match raw.action {
                0 => None,
                1 => Some(Action::Task { task: Task::from_id(raw.task)?, ends_at: raw.endsAt }),
                2 => Some(Action::Draw),
                _ => return None,
            };
            Some(Self {
                outfit: Outfit::from_ids(raw.rarities)?,
                tasks: raw.tasks,
                cools_until: raw.coolsUntil,
                action,
                start_block: raw.startBlock,
            })
        };
        decode().ok_or_else(|| contract.unrecognised())
    }
}

impl Action {
    pub fn name(self) -> &'static str {
        match self {
            Self::Task { task, .. } => task.name(),
            Self::Draw => "lottery draw",
        }
    }
}

/// What a task or a draw gives. `Display` completes "it brings …".
#[derive(Clone, Copy)]
pub enum Reward {
    Nothing,
    Haul(Haul),
    Relic(Item),
    Upgrade(Asset, Rarity),
}

impl Reward {
    pub fn decode(contract: &Expansion, outcome: &Outcome) -> Result<Self> {
        let Outcome { kind, id, amount, ticket } = *outcome;
        let decode = || {
            Some(match (kind, Item::from_id(id)?) {
                (0, _) => Self::Nothing,
                (1, Item::Resource(resource)) => Self::Haul(Haul { resource, amount, ticket }),
                (2, relic @ Item::Relic { .. }) => Self::Relic(relic),
                (3, _) => Self::Upgrade(
                    Asset::from_id(id.try_into().ok()?)?,
                    Rarity::from_id(amount.try_into().ok()?)?,
                ),
                _ => return None,
            })
        };
        decode().ok_or_else(|| contract.unrecognised())
    }

    pub fn report(self) -> Value {
        match self {
            Self::Nothing => json!({ "kind": "nothing" }),
            Self::Haul(Haul { resource, amount, ticket }) => json!({
                "kind": "resource", "name": resource.name(), "amount": amount, "ticket": ticket,
            }),
            Self::Relic(relic) => {
                json!({ "kind": "relic", "name": relic.name(), "id": relic.id() })
            }
            Self::Upgrade(asset, rarity) => {
                json!({ "kind": "upgrade", "name": asset.name(), "rarity": rarity.name() })
            }
        }
    }
}

impl fmt::Display for Reward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing => f.write_str("nothing, as nobody sealed it in time"),
            Self::Haul(Haul { resource, amount, ticket }) => {
                let ticket = if ticket { " and a lottery ticket" } else { "" };
                write!(f, "{} {resource}{ticket}", Hundredths(amount.into()))
            }
            Self::Relic(relic) => write!(f, "a relic, the {}", relic_name(relic)),
            Self::Upgrade(asset, rarity) => write!(f, "a free upgrade, to the {rarity} {asset}"),
        }
    }
}

/// The rarity that an asset can rise to, and what that costs.
pub fn upgrade(outfit: Outfit, asset: Asset) -> Option<(Rarity, Goods)> {
    let rarity = outfit.rarity(asset).next()?;
    Some((rarity, asset.cost(rarity)?))
}

/// "Jade Idol #17".
pub fn relic_name(item: Item) -> String {
    match item {
        Item::Relic { relic, draw } => format!("{relic} #{draw}"),
        other => other.name().to_owned(),
    }
}
