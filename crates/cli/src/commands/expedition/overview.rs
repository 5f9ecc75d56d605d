//! A Miner's expeditions at a glance.

use std::collections::BTreeMap;

use alloy_primitives::{Address, U256};
use anyhow::Result;
use console::style;
use dungeon_miners_abi::IExpeditions::{TransferBatch, TransferSingle, outcomeOfCall};
use dungeon_miners_engine::Status;
use dungeon_miners_expansions::expedition::{
    Asset, Forecast, Item, MILLION, Rarity, TASKS_PER_COOLDOWN, Task,
};
use dungeon_miners_expansions::{Hundredths, Resource};
use serde_json::{Value, json};

use super::state::{Action, Reward, State, relic_name, upgrade};
use crate::commands::seal;
use crate::expansions::{Expansion, Purse, amounts};
use crate::output::{self, Output};
use crate::words::{self, percent};

struct Overview {
    id: u64,
    /// The chain's time.
    now: u64,
    is_finished: bool,
    state: State,
    reward: Option<Reward>,
    is_at_risk: bool,
    purse: Purse,
    /// Absent if the endpoint will not search the logs.
    relics: Option<Vec<Item>>,
}

pub fn show(contract: &Expansion, id: u64, out: Output) -> Result<()> {
    let (game, at) = (contract.game, contract.game.snapshot()?);
    let (token, roster) = game.roster_of(&at, id)?;
    let state = State::read(contract, id, at.block.into())?;
    let relics = relics(contract, token.owner, at.block)
        .inspect_err(|error| output::warn(format_args!("cannot list relics: {error:#}")));
    let overview = Overview {
        id,
        now: game.rpc.time()?,
        is_finished: matches!(roster.miner(&token).status, Status::Dead | Status::Escaped),
        reward: if state.action.is_some() { reward(contract, id)? } else { None },
        is_at_risk: contract.unsealed_block()? == Some(state.start_block),
        purse: Purse::read(contract, token.owner, at.block.into())?,
        relics: relics.ok(),
        state,
    };
    overview.say(out);
    out.report(&overview.report());
    Ok(())
}

/// What a Miner's open action will give, once that is known.
pub fn reward(contract: &Expansion, id: u64) -> Result<Option<Reward>> {
    let outcome = contract.outcome(&outcomeOfCall { tokenId: U256::from(id) })?;
    outcome.map(|outcome| Reward::decode(contract, &outcome)).transpose()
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

/// ERC-1155 can't list an owner's tokens, so this asks after each relic that it ever received.
fn relics(contract: &Expansion, owner: Address, block: u64) -> Result<Vec<Item>> {
    let (rpc, of) = (&contract.game.rpc, contract.address);
    let blocks = contract.game.deployment.block.min(block)..=block;
    let singles = rpc.events_to::<TransferSingle>(of, Some(owner), blocks.clone())?;
    let batches = rpc.events_to::<TransferBatch>(of, Some(owner), blocks)?;
    let ids = singles.into_iter().map(|e| e.id).chain(batches.into_iter().flat_map(|e| e.ids));
    let items = ids.filter_map(|id| Item::from_id(id.saturating_to()));
    let relics = items.filter(|item| matches!(item, Item::Relic { .. }));
    let relics: BTreeMap<u64, Item> = relics.map(|relic| (relic.id(), relic)).collect();
    let relics: Vec<Item> = relics.into_values().collect();
    let balances = contract.balances(owner, &relics, block.into())?;
    Ok(relics.into_iter().zip(balances).filter(|&(_, n)| n > 0).map(|(relic, _)| relic).collect())
}

fn chance(forecast: &Forecast, resource: Resource) -> f64 {
    f64::from(forecast.weights[usize::from(resource.id())]) / f64::from(forecast.total_weight())
}

fn ticket_chance(forecast: &Forecast) -> f64 {
    f64::from(forecast.ticket_chance) / f64::from(MILLION)
}

fn worth(forecast: &Forecast) -> f64 {
    forecast.worth() as f64 / f64::from(MILLION)
}

impl Overview {
    fn say(&self, out: Output) {
        let (Self { id, purse, .. }, outfit) = (self, self.state.outfit);
        let (doing, next) = self.standing();
        out.say(style(format_args!("Miner #{id} {doing}")).bold());
        if let Some(reward) = self.reward {
            out.say(format_args!("It will bring {reward}."));
        }
        out.say(self.cooldown());
        out.paragraph(format_args!("Its owner, {}, has {purse}.", words::short(purse.owner)));
        if let Some(relics) = self.relics.as_ref().filter(|relics| !relics.is_empty()) {
            let names: Vec<_> = relics.iter().copied().map(relic_name).collect();
            out.paragraph(format_args!("Relics: {}.", names.join(", ")));
        }

        let assets = Asset::ALL.map(|asset| {
            let cost = match upgrade(outfit, asset) {
                Some((_, cost)) => purse.price_tag(cost),
                None => "none left".to_owned(),
            };
            let rarity = outfit.rarity(asset);
            [asset.to_string(), rarity.to_string(), effect(asset, rarity), cost]
        });
        out.table(["Asset", "Rarity", "Gives", "Next upgrade"], assets);

        let tasks = Task::ALL.map(|task| {
            let forecast = task.forecast(outfit);
            let [iron, silver, gold, gem] = Resource::ALL.map(|resource| {
                match forecast.amounts.0[usize::from(resource.id())].into() {
                    0 => "-".to_owned(),
                    n => format!("{} at {}", Hundredths(n), percent(chance(&forecast, resource))),
                }
            });
            let (time, worth) = (words::wait(forecast.seconds.into()), worth(&forecast));
            let ticket = percent(ticket_chance(&forecast));
            [task.to_string(), time, iron, silver, gold, gem, ticket, format!("{worth:.0}")]
        });
        out.table(["Task", "Time", "Iron", "Silver", "Gold", "Gem", "Ticket", "Worth"], tasks);
        out.say(style("A task brings back one resource. Its worth is the mean.").dim());

        if let Some(flags) = next {
            out.say(format_args!("\nNext: dungeon-miners expedition {id} {flags}"));
        }
        if self.is_at_risk {
            out.paragraph(seal::AT_RISK);
        }
    }

    /// What the Miner is doing, and the flags that take it further now.
    fn standing(&self) -> (String, Option<&'static str>) {
        match self.state.action {
            Some(Action::Task { task, ends_at }) if ends_at > self.now => {
                (format!("is away on {task} for another {}", words::wait(ends_at - self.now)), None)
            }
            Some(action) => (format!("has finished its {}", action.name()), Some("--collect")),
            None if !self.is_finished => ("is still in the dungeon, so it must wait".into(), None),
            None if self.state.cools_until > self.now => ("is resting".into(), None),
            None => ("is ready for a task".into(), Some("--start TASK")),
        }
    }

    fn cooldown(&self) -> String {
        let State { tasks, cools_until, .. } = self.state;
        let begun = format!("It has begun {}", words::count(tasks.into(), "task"));
        match cools_until.saturating_sub(self.now) {
            0 => {
                let left = TASKS_PER_COOLDOWN - tasks % TASKS_PER_COOLDOWN;
                format!("{begun}, and its tools must cool after {left} more.")
            }
            left => {
                format!("{begun}, so its tools must cool. They are ready in {}.", words::wait(left))
            }
        }
    }

    fn report(&self) -> Value {
        let Self { id, now, state, purse, .. } = self;
        let assets = Asset::ALL.map(|asset| {
            let upgrade = upgrade(state.outfit, asset)
                .map(|(rarity, cost)| json!({ "rarity": rarity.name(), "cost": amounts(cost) }));
            let rarity = state.outfit.rarity(asset).name();
            json!({ "name": asset.name(), "rarity": rarity, "upgrade": upgrade })
        });
        let tasks = Task::ALL.map(|task| {
            let forecast = task.forecast(state.outfit);
            let chances = Resource::ALL.map(|r| (words::key(r.name()), chance(&forecast, r)));
            json!({
                "name": task.name(),
                "seconds": forecast.seconds,
                "amounts": amounts(forecast.amounts),
                "chances": Value::from_iter(chances),
                "ticket_chance": ticket_chance(&forecast),
                "worth": worth(&forecast),
            })
        });
        let open = state.action.map(|action| {
            let (task, seconds_left) = match action {
                Action::Task { task, ends_at } => (Some(task.name()), ends_at.saturating_sub(*now)),
                Action::Draw => (None, 0),
            };
            json!({
                "task": task,
                "seconds_left": seconds_left,
                "sealed": !self.is_at_risk,
                "outcome": self.reward.map(Reward::report),
            })
        });
        let relic = |relic: &Item| json!({ "id": relic.id(), "name": relic.name() });
        json!({
            "id": id,
            "owner": purse.owner,
            "run_over": self.is_finished,
            "tasks_begun": state.tasks,
            "cooldown_seconds": state.cools_until.saturating_sub(*now),
            "open": open,
            "resources": amounts(purse.goods),
            "tickets": purse.tickets,
            "relics": self.relics.as_ref().map(|all| Value::from_iter(all.iter().map(relic))),
            "assets": assets,
            "tasks": tasks,
        })
    }
}
