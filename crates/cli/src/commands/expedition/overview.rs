//! How a Miner's expeditions stand.

use anyhow::Result;
use console::style;
use dungeon_miners_client::Game;
use dungeon_miners_client::earlier::OutcomeRisk;
use dungeon_miners_client::expansions::{Action, Expedition, Expeditions, Purse, Reward};
use dungeon_miners_engine::Status;
use dungeon_miners_expansions::Hundredths;
use dungeon_miners_expansions::expedition::{Asset, Item, TASKS_PER_COOLDOWN, Task};

use crate::output::{self, Output};
use crate::reports::expedition::{self as reports, AssetRecord, Open, TaskRecord};
use crate::text::format::{self, percent};
use crate::text::{earlier, expansions as text};

struct Overview {
    id: u64,
    /// The chain's time.
    now: u64,
    is_finished: bool,
    /// Whether the contract is one in which tasks are still begun.
    can_begin: bool,
    state: Expedition,
    reward: Option<Reward>,
    risk: OutcomeRisk,
    purse: Purse,
    /// Absent if the endpoint will not search the logs.
    relics: Option<Vec<Item>>,
}

pub async fn show(game: &Game, contract: &Expeditions, id: u64, out: Output) -> Result<()> {
    let at = game.snapshot().await?;
    let (token, tokens) = game.token(&at, id).await?;
    let state = contract.of(id, at.block.into()).await?;
    let overview = Overview {
        id,
        now: game.node().time().await?,
        is_finished: matches!(tokens.miner(&token).status, Status::Dead | Status::Escaped),
        can_begin: !contract.expansion().uses_block_hashes().await?,
        reward: if state.action.is_some() { contract.outcome(id).await? } else { None },
        risk: match state.action {
            Some(_) => contract.expansion().outcome_risk(id).await?,
            None => OutcomeRisk::Safe,
        },
        purse: contract.purse(token.owner, at.block.into()).await?,
        relics: output::or_warn(contract.relics(token.owner, at.block).await, "cannot list relics"),
        state,
    };
    overview.say(out);
    out.report(&overview.report());
    Ok(())
}

impl Overview {
    fn say(&self, out: Output) {
        let (Self { id, purse, .. }, outfit) = (self, self.state.outfit);
        let (doing, next) = self.standing();
        out.say(style(format_args!("Miner #{id} {doing}")).bold());
        if let Some(reward) = self.reward {
            out.say(format_args!("It will bring {}.", text::reward(reward)));
        }
        out.say(self.cooldown());
        out.paragraph(text::holdings(purse));
        if let Some(relics) = self.relics.as_ref().filter(|relics| !relics.is_empty()) {
            let names: Vec<_> = relics.iter().copied().map(text::relic).collect();
            out.paragraph(format_args!("Relics: {}.", names.join(", ")));
        }

        let assets = Asset::ALL.map(|asset| {
            let cost = match self.state.next_upgrade(asset) {
                Some((_, cost)) => text::price_tag(purse, cost),
                None => "none left".to_owned(),
            };
            let rarity = outfit.rarity(asset);
            [asset.to_string(), rarity.to_string(), text::effect(asset, rarity), cost]
        });
        out.table(["Asset", "Rarity", "Gives", "Next upgrade"], assets);

        let tasks = Task::ALL.map(|task| {
            let task = TaskRecord::new(outfit, task);
            let [iron, silver, gold, gem] = task.yields().map(|(amount, chance)| match amount {
                0 => "-".to_owned(),
                _ => format!("{} at {}", Hundredths(amount.into()), percent(chance)),
            });
            let (time, ticket) = (format::wait(task.seconds.into()), percent(task.ticket_chance));
            [
                task.name.to_owned(),
                time,
                iron,
                silver,
                gold,
                gem,
                ticket,
                format!("{:.0}", task.worth),
            ]
        });
        out.table(["Task", "Time", "Iron", "Silver", "Gold", "Gem", "Ticket", "Worth"], tasks);
        out.say(style("A task brings back one resource. Its worth is the mean.").dim());

        if let Some(flags) = next {
            out.say(format_args!("\nNext: dungeon-miners expedition {id} {flags}"));
        }
        if let OutcomeRisk::AtRisk { blocks_left } = self.risk {
            out.paragraph(earlier::at_risk(blocks_left));
        }
    }

    /// What the Miner is doing, and the flags that take it further now.
    fn standing(&self) -> (String, Option<&'static str>) {
        match self.state.action {
            Some(Action::Task { task, ends_at }) if ends_at > self.now => (
                format!("is away on {task} for another {}", format::wait(ends_at - self.now)),
                None,
            ),
            Some(action) => {
                (format!("has finished its {}", text::action(action)), Some("--collect"))
            }
            None if !self.is_finished => ("is still in the dungeon, so it must wait".into(), None),
            None if !self.can_begin => {
                ("is idle, and this earlier contract takes no new task".into(), None)
            }
            None if self.state.cools_until > self.now => ("is resting".into(), None),
            None => ("is ready for a task".into(), Some("--start TASK")),
        }
    }

    fn cooldown(&self) -> String {
        let Expedition { tasks, cools_until, .. } = self.state;
        let begun = format!("It has begun {}", format::count(tasks.into(), "task"));
        match cools_until.saturating_sub(self.now) {
            0 => {
                let left = TASKS_PER_COOLDOWN - tasks % TASKS_PER_COOLDOWN;
                format!("{begun}, and its tools must cool after {left} more.")
            }
            left => {
                format!(
                    "{begun}, so its tools must cool. They are ready in {}.",
                    format::wait(left)
                )
            }
        }
    }

    fn report(&self) -> reports::Overview {
        let &Self { id, now, state, purse, .. } = self;
        let open = state.action.map(|action| {
            let (task, seconds_left) = match action {
                Action::Task { task, ends_at } => (Some(task.name()), ends_at.saturating_sub(now)),
                Action::Draw => (None, 0),
            };
            Open {
                task,
                seconds_left,
                sealed: self.risk == OutcomeRisk::Safe,
                outcome: self.reward.map(Into::into),
            }
        });
        reports::Overview {
            id,
            owner: purse.owner,
            run_over: self.is_finished,
            tasks_begun: state.tasks,
            cooldown_seconds: state.cools_until.saturating_sub(now),
            open,
            resources: purse.goods.into(),
            tickets: purse.tickets,
            relics: self.relics.as_ref().map(|all| all.iter().map(|&relic| relic.into()).collect()),
            assets: Asset::ALL.map(|asset| AssetRecord::new(&state, asset)),
            tasks: Task::ALL.map(|task| TaskRecord::new(state.outfit, task)),
        }
    }
}
