//! Collecting all of a player's Miners, and sending them out again.
//!
//! The work is planned from what the chain shows, so a run that is cut short is finished by the next.

use std::collections::BTreeMap;

use dungeon_miners_abi::MAX_BATCH;
use dungeon_miners_decisions::job::{self, Call, CrewOrder, Goal, Job, Outcome, Refusal, Worker};
use dungeon_miners_engine::Miner;
use dungeon_miners_expansions::Goods;
use dungeon_miners_expansions::expedition::Task;

use super::rests::Rests;
use super::{Action, Expedition, Expeditions, Reward};
use crate::player::Wish;
use crate::{Contract, Error, Game, Player, Result, Round, Sent, Snapshot, earlier};

/// Where Miners go once all that is ready has been collected. None goes while its tools must cool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextTask {
    /// They stay.
    None,
    /// Each that is back from a task goes on the same one. With a data folder, so does each that
    /// had to rest first.
    Same,
    /// All go on this one, the idle ones too.
    This(Task),
}

/// What is to be done for one Miner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MinerPlan {
    /// Which.
    pub id: u64,
    /// What is collected first.
    pub collects: Option<Action>,
    /// What is then begun.
    pub starts: Option<Task>,
}

/// What one transaction of a [`BatchPlan`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// Each Miner that came back, and what it brought.
    pub collected: Vec<(u64, Reward)>,
    /// Each Miner that went out, its task, and when that ends.
    pub started: Vec<(u64, Task, u64)>,
    /// The sum of the resources that they brought.
    pub goods: Goods,
    /// And of the lottery tickets.
    pub tickets: u32,
    /// The transaction.
    pub sent: Sent,
}

/// Some of a player's finished Miners, and where they are to go.
#[derive(Debug)]
struct Crew {
    contract: Expeditions,
    miners: BTreeMap<u64, Miner>,
    next: NextTask,
}

impl Crew {
    async fn states(&self, at: &Snapshot) -> Result<BTreeMap<u64, Expedition>> {
        let ids = Vec::from_iter(self.miners.keys().copied());
        let states = self.contract.of_each(&ids, at.block).await?;
        Ok(ids.into_iter().zip(states).collect())
    }

    async fn goal_of(&self, states: &BTreeMap<u64, Expedition>, own: &[u64]) -> Result<Goal> {
        let rests = Rests::recall(&self.contract);
        let worker = |(&id, state): (&u64, &Expedition)| Worker {
            rested_from: rests.task_of(id, state.tasks),
            ..state.worker(id, &self.miners[&id], own.binary_search(&id).is_ok())
        };
        let uses_block_hashes = self.contract.0.uses_block_hashes().await?;
        Ok(Goal::Crew {
            miners: states.iter().map(worker).collect(),
            next: match self.next {
                NextTask::None => job::NextTask::Stay,
                NextTask::Same => job::NextTask::Same,
                NextTask::This(task) => job::NextTask::Task(task.id()),
            },
            uses_block_hashes,
            has_batches: !uses_block_hashes
                || earlier::has_batches(self.contract.0.contract()).await?,
        })
    }
}

/// Whoever else has the key may have sold or collected any of them since the last step.
impl Wish for Crew {
    async fn goal(&self, player: &Player, at: &Snapshot) -> Result<Goal> {
        let ids = Vec::from_iter(self.miners.keys().copied());
        let own = player.game().owned_by(at, player.address(), &ids).await?;
        self.goal_of(&self.states(at).await?, &own).await
    }

    fn call(&self, _: &Game, call: &Call, carried: &[Round]) -> Option<(Contract, Vec<u8>)> {
        self.contract.0.collection(call, carried)
    }

    fn explain(&self, refusal: Refusal, _: &Goal, now: u64) -> Option<Error> {
        self.contract.0.explain(refusal, now)
    }
}

fn orders(call: &Call) -> Vec<CrewOrder> {
    match *call {
        Call::Batch { ref orders } => orders.clone(),
        Call::Collect { id } => vec![CrewOrder { id, collects: true, round: None, task: None }],
        _ => Vec::new(),
    }
}

/// The transactions that collect a player's Miners and send them out, to be sent one at a time.
#[derive(Debug)]
pub struct BatchPlan {
    crew: Crew,
    player: Player,
    job: Job,
    /// By id, as they were planned for. Only `action` follows the transactions.
    states: BTreeMap<u64, Expedition>,
    time: u64,
    left: Vec<MinerPlan>,
    has_begun: bool,
}

impl BatchPlan {
    /// Reads the player's finished Miners, and sends nothing.
    ///
    /// # Errors
    ///
    /// `BlockHashExpansion` if Miners are to go out where they could lose their hauls, `NoRelay`, or
    /// the endpoint's failure.
    pub async fn new(contract: &Expeditions, player: &Player, next: NextTask) -> Result<Self> {
        let (game, at) = (player.game(), player.game().snapshot().await?);
        let miners = game.tokens_of(&at, player.address()).await?.finished(player.address());
        let crew = Crew { contract: contract.clone(), miners, next };
        let (states, ids) = (crew.states(&at).await?, Vec::from_iter(crew.miners.keys().copied()));
        let plan = player.plan_goal(&crew, crew.goal_of(&states, &ids).await?, &at).await?;
        let planned = |CrewOrder { id, collects, task, .. }| MinerPlan {
            id,
            collects: states[&id].action.filter(|_| collects),
            starts: task.and_then(Task::from_id),
        };
        let left = plan.job.steps.iter().flat_map(|step| orders(&step.call)).map(planned).collect();
        let (player, job, time) = (player.clone(), plan.job, plan.now);
        Ok(Self { crew, player, job, states, time, left, has_begun: false })
    }

    /// All of it, as it was planned, with the Miners that rest and those that are left out.
    pub fn job(&self) -> &Job {
        &self.job
    }

    /// What is left to do.
    pub fn left(&self) -> impl Iterator<Item = &MinerPlan> {
        self.left.iter()
    }

    /// How many transactions that takes, with any seals that must come first.
    pub fn transactions(&self) -> usize {
        let is_left = |id| self.left.first().is_some_and(|next| id >= next.id);
        let is_due = |call: &Call| orders(call).last().map_or(!self.has_begun, |it| is_left(it.id));
        self.job.steps.iter().filter(|step| is_due(&step.call)).count()
    }

    /// The chain's time when it was planned.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// How each of the player's finished Miners stands. Only its action follows the transactions.
    pub fn miners(&self) -> impl Iterator<Item = &Expedition> {
        self.states.values()
    }

    /// Sends the next batch, if one is left. The first comes after any steps that prepare for them all.
    ///
    /// # Errors
    ///
    /// As [`Player::undertake`] and [`Player::send`].
    pub async fn send_next(&mut self) -> Result<Option<Batch>> {
        if !self.has_begun {
            self.player = self.player.undertake(&self.job).await?;
            Rests::keep(&self.crew.contract, &self.job.rests);
        }
        while !self.left.is_empty() {
            let count = if self.has_begun { MAX_BATCH.into() } else { self.left.len() };
            let ids = Vec::from_iter(self.left.iter().take(count).map(|plan| plan.id));
            let miners = ids.iter().map(|&id| (id, self.crew.miners[&id])).collect();
            let crew = Crew { miners, contract: self.crew.contract.clone(), ..self.crew };
            let landed = self.player.run(&crew).await?;
            self.has_begun = true;
            let done = landed.as_ref().and_then(|(step, _)| Some(orders(&step.call).last()?.id));
            self.left.retain(|plan| plan.id > done.unwrap_or(ids[ids.len() - 1]));
            if let Some((_, sent)) = landed {
                return self.take_in(sent, &ids).map(Some);
            }
        }
        Ok(None)
    }

    fn take_in(&mut self, sent: Sent, ids: &[u64]) -> Result<Batch> {
        let (contract, mut collected, mut begun) = (&self.crew.contract, vec![], vec![]);
        let Outcome { brought, started, total, .. } =
            sent.outcome(self.player.address(), contract.0.address(), ids);
        for haul in brought {
            self.states.entry(haul.miner).and_modify(|it| it.action = None);
            collected.push((haul.miner, contract.brought(haul)?));
        }
        for job::Started { id, task, ends_at } in started {
            let task = Task::from_id(task).ok_or_else(|| contract.0.contract().unrecognised())?;
            self.states.entry(id).and_modify(|it| it.action = Some(Action::Task { task, ends_at }));
            begun.push((id, task, ends_at));
        }
        let (goods, tickets) = (Goods(total.goods), total.tickets);
        Ok(Batch { collected, started: begun, goods, tickets, sent })
    }
}
