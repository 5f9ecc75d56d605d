//! The reports of `expedition`.

use alloy_primitives::Address;
use dungeon_miners_client::expansions::{Activity, Batch, Expedition, Reward};
use dungeon_miners_expansions::Resource;
use dungeon_miners_expansions::expedition::{Asset, Haul, Item, MILLION, Outfit, Task};
use serde::Serialize;

use super::{ByResource, reports};
use crate::text::format;

reports!(Overview, Order);

#[derive(Serialize)]
pub struct Overview {
    pub id: u64,
    pub owner: Address,
    pub run_over: bool,
    pub tasks_begun: u32,
    pub cooldown_seconds: u64,
    pub open: Option<Open>,
    pub resources: ByResource,
    pub tickets: u32,
    /// Absent if the endpoint will not search the logs.
    pub relics: Option<Vec<Relic>>,
    pub assets: [AssetRecord; 4],
    pub tasks: [TaskRecord; 4],
}

#[derive(Serialize)]
pub struct Open {
    /// Absent for a draw.
    pub task: Option<&'static str>,
    pub seconds_left: u64,
    pub sealed: bool,
    pub outcome: Option<Outcome>,
}

#[derive(Serialize)]
pub struct Relic {
    id: u64,
    name: &'static str,
}

impl From<Item> for Relic {
    fn from(relic: Item) -> Self {
        Self { id: relic.id(), name: relic.name() }
    }
}

#[derive(Serialize)]
pub struct AssetRecord {
    name: &'static str,
    rarity: &'static str,
    upgrade: Option<Upgrade>,
}

#[derive(Serialize)]
struct Upgrade {
    rarity: &'static str,
    cost: ByResource,
}

impl AssetRecord {
    pub fn new(expedition: &Expedition, asset: Asset) -> Self {
        let upgrade = expedition.next_upgrade(asset);
        Self {
            name: asset.name(),
            rarity: expedition.outfit.rarity(asset).name(),
            upgrade: upgrade
                .map(|(rarity, cost)| Upgrade { rarity: rarity.name(), cost: cost.into() }),
        }
    }
}

#[derive(Serialize)]
pub struct TaskRecord {
    pub name: &'static str,
    pub seconds: u32,
    amounts: ByResource,
    chances: ByResource<f64>,
    pub ticket_chance: f64,
    pub worth: f64,
}

impl TaskRecord {
    pub fn new(outfit: Outfit, task: Task) -> Self {
        let forecast = task.forecast(outfit);
        let weight = |resource: Resource| f64::from(forecast.weights[usize::from(resource.id())]);
        Self {
            name: task.name(),
            seconds: forecast.seconds,
            amounts: forecast.amounts.into(),
            chances: ByResource::new(|resource| {
                weight(resource) / f64::from(forecast.total_weight())
            }),
            ticket_chance: f64::from(forecast.ticket_chance) / f64::from(MILLION),
            worth: forecast.worth() as f64 / f64::from(MILLION),
        }
    }

    /// How much of each resource it may bring, and the chance of that.
    pub fn yields(&self) -> [(u32, f64); 4] {
        let Self { amounts, chances, .. } = self;
        [
            (amounts.iron, chances.iron),
            (amounts.silver, chances.silver),
            (amounts.gold, chances.gold),
            (amounts.mysterious_gem, chances.mysterious_gem),
        ]
    }
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Outcome {
    Nothing,
    Resource { name: &'static str, amount: u32, ticket: bool },
    Relic(Relic),
    Upgrade { name: &'static str, rarity: &'static str },
}

impl From<Reward> for Outcome {
    fn from(reward: Reward) -> Self {
        match reward {
            Reward::Nothing => Self::Nothing,
            Reward::Haul(Haul { resource, amount, ticket }) => {
                Self::Resource { name: resource.name(), amount, ticket }
            }
            Reward::Relic(relic) => Self::Relic(relic.into()),
            Reward::Upgrade(asset, rarity) => {
                Self::Upgrade { name: asset.name(), rarity: rarity.name() }
            }
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Order {
    Collect {
        id: u64,
        outcome: Outcome,
    },
    Draw {
        id: u64,
    },
    Upgrade {
        id: u64,
        asset: &'static str,
        rarity: &'static str,
        paid: ByResource,
    },
    Start {
        id: u64,
        task: &'static str,
        ends_at: u64,
        sealed: bool,
        outcome: Option<Outcome>,
    },
    Batch {
        collected: Vec<Collected>,
        started: Vec<Started>,
    },
    Done {
        collected: usize,
        started: usize,
        resources: ByResource,
        tickets: u32,
        sealed: bool,
        miners: Census,
        next_at: Option<u64>,
    },
}

#[derive(Serialize)]
pub struct Collected {
    id: u64,
    outcome: Outcome,
}

#[derive(Serialize)]
pub struct Started {
    id: u64,
    task: &'static str,
    ends_at: u64,
}

impl From<&Batch> for Order {
    fn from(Batch { collected, started, .. }: &Batch) -> Self {
        let back = |&(id, reward): &(u64, Reward)| Collected { id, outcome: reward.into() };
        let out =
            |&(id, task, ends_at): &(u64, Task, u64)| Started { id, task: task.name(), ends_at };
        Self::Batch {
            collected: collected.iter().map(back).collect(),
            started: started.iter().map(out).collect(),
        }
    }
}

/// How many Miners are doing each thing.
#[derive(Default, Serialize)]
pub struct Census {
    pub ready: u64,
    pub out: u64,
    pub cooling: u64,
    pub idle: u64,
}

impl Census {
    /// "3 ready, 12 out, 1 idle", unless there are none at all.
    pub fn in_words(&self) -> Option<String> {
        let Self { ready, out, cooling, idle } = *self;
        let counts = [(ready, "ready"), (out, "out"), (cooling, "cooling"), (idle, "idle")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let counts = counts.map(|(count, what)| format!("{} {what}", format::thousands(count)));
        Some(Vec::from_iter(counts).join(", ")).filter(|text| !text.is_empty())
    }

    pub fn of(activities: impl IntoIterator<Item = Activity>) -> Self {
        let mut census = Self::default();
        for activity in activities {
            *match activity {
                Activity::Ready(_) => &mut census.ready,
                Activity::Out { .. } => &mut census.out,
                Activity::Cooling { .. } => &mut census.cooling,
                Activity::Idle => &mut census.idle,
            } += 1;
        }
        census
    }
}
