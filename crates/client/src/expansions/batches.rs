//! Collecting all of a player's Miners, and sending them out again.
//!
//! The work is planned from what the chain shows, so a run that is cut short is finished by the next.

use std::collections::{BTreeMap, VecDeque};

use alloy_primitives::{Bytes, U256};
use dungeon_miners_abi::IExpeditions::{Collected, TaskStarted, collectAndStartCall};
use dungeon_miners_abi::{MAX_BATCH, NO_TASK, Outcome};
use dungeon_miners_expansions::expedition::Task;

use super::{Action, Activity, Expedition, Expeditions, Reward};
use crate::{Player, Result, Sent};

/// Where Miners go once all that is ready has been collected. None goes while its tools must cool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextTask {
    /// They stay.
    None,
    /// Each that is back from a task goes on the same one.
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

impl MinerPlan {
    fn new(id: u64, state: &Expedition, now: u64, next: NextTask) -> Option<Self> {
        let collects = match state.activity(now) {
            Activity::Ready(action) => Some(action),
            Activity::Idle => None,
            Activity::Out { .. } | Activity::Cooling { .. } => return None,
        };
        let starts = match (next, collects) {
            (NextTask::This(task), _) | (NextTask::Same, Some(Action::Task { task, .. })) => {
                Some(task)
            }
            _ => None,
        };
        let starts = starts.filter(|_| state.cools_until <= now);
        (collects.is_some() || starts.is_some()).then_some(Self { id, collects, starts })
    }
}

/// What one transaction of a [`BatchPlan`] did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// Each Miner that came back, and what it brought.
    pub collected: Vec<(u64, Reward)>,
    /// Each Miner that went out, its task, and when that ends.
    pub started: Vec<(u64, Task, u64)>,
    /// The transaction.
    pub sent: Sent,
}

/// The transactions that collect a player's Miners and send them out, to be sent one at a time.
#[derive(Debug)]
pub struct BatchPlan {
    contract: Expeditions,
    player: Player,
    /// By id, as they were planned for. Only `action` follows the transactions.
    miners: BTreeMap<u64, Expedition>,
    time: u64,
    left: VecDeque<MinerPlan>,
    /// Where outcomes come from block hashes, each Miner is collected by itself.
    is_one_by_one: bool,
}

impl BatchPlan {
    /// Reads the player's finished Miners, and sends nothing.
    ///
    /// # Errors
    ///
    /// `BlockHashExpansion` if Miners are to go out where they could lose their hauls, or the
    /// endpoint's failure.
    pub async fn new(contract: &Expeditions, player: &Player, next: NextTask) -> Result<Self> {
        if next != NextTask::None {
            contract.0.expect_rounds().await?;
        }
        let (game, at) = (player.game(), player.game().snapshot().await?);
        let finished = game.tokens(&at, 1..=at.supply).await?.finished(player.address());
        let ids = Vec::from_iter(finished.into_keys());
        let states = contract.of_each(&ids, at.block).await?;
        let (miners, time) =
            (BTreeMap::from_iter(ids.into_iter().zip(states)), game.node().time().await?);
        let left =
            miners.iter().filter_map(|(&id, it)| MinerPlan::new(id, it, time, next)).collect();
        let is_one_by_one = contract.0.uses_block_hashes().await?;
        Ok(Self {
            contract: contract.clone(),
            player: player.clone(),
            miners,
            time,
            left,
            is_one_by_one,
        })
    }

    /// What is left to do.
    pub fn left(&self) -> impl Iterator<Item = &MinerPlan> {
        self.left.iter()
    }

    /// How many transactions that takes.
    pub fn transactions(&self) -> usize {
        self.left.len().div_ceil(if self.is_one_by_one { 1 } else { MAX_BATCH.into() })
    }

    /// The chain's time when it was planned.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// How each of the player's finished Miners stands. Only its action follows the transactions.
    pub fn miners(&self) -> impl Iterator<Item = &Expedition> {
        self.miners.values()
    }

    /// Sends the next transaction, if one is left.
    pub async fn send_next(&mut self) -> Result<Option<Batch>> {
        let Some(first) = self.left.front() else { return Ok(None) };
        let count = if self.is_one_by_one { 1 } else { self.left.len().min(MAX_BATCH.into()) };
        let sent = match self.is_one_by_one {
            true => self.contract.0.collect(&self.player, first.id).await?,
            false => self.send_batch(count).await?,
        };
        self.left.drain(..count);
        self.take_in(sent).map(Some)
    }

    async fn send_batch(&self, count: usize) -> Result<Sent> {
        let (expansion, player) = (&self.contract.0, &self.player);
        let mut call = collectAndStartCall { tokenIds: vec![], tasks: vec![], signatures: vec![] };
        for &MinerPlan { id, collects, starts } in self.left.range(..count) {
            call.tokenIds.push(U256::from(id));
            call.tasks.push(starts.map_or(NO_TASK, Task::id));
            call.signatures.push(match collects {
                Some(_) => expansion.await_signature(player, id, self.miners[&id].round).await?,
                None => Bytes::new(),
            });
        }
        // Only a new task needs a relay to be up, or the game to be sealed.
        match call.tasks.iter().all(|&task| task == NO_TASK) {
            true => expansion.send(player, call).await,
            false => expansion.begin(player, call).await,
        }
    }

    fn take_in(&mut self, sent: Sent) -> Result<Batch> {
        let (contract, mut collected, mut started) = (self.contract.0.contract(), vec![], vec![]);
        for Collected { tokenId: token, kind, id, amount, ticket, .. } in
            sent.events(contract.address())
        {
            let reward = self.contract.reward(Outcome { kind, id, amount, ticket })?;
            let id = token.saturating_to();
            self.miners.entry(id).and_modify(|it| it.action = None);
            collected.push((id, reward));
        }
        for TaskStarted { tokenId: token, task, endsAt: ends_at } in sent.events(contract.address())
        {
            let task = Task::from_id(task).ok_or_else(|| contract.unrecognised())?;
            let (id, open) = (token.saturating_to(), Some(Action::Task { task, ends_at }));
            self.miners.entry(id).and_modify(|it| it.action = open);
            started.push((id, task, ends_at));
        }
        Ok(Batch { collected, started, sent })
    }
}
