//! Collecting all of a player's Miners, and sending them out again.
//!
//! The work is planned from what the chain shows, so a run that is cut short is finished by the next.

use std::collections::{BTreeMap, VecDeque};

use alloy_primitives::{Bytes, U256};
use dungeon_miners_abi::IExpansion::fixRoundCall;
use dungeon_miners_abi::IExpeditions::collectAndStartCall;
use dungeon_miners_abi::IExpeditions::{Collected, TaskStarted};
use dungeon_miners_abi::{MAX_BATCH, NO_ROUND_YET, NO_TASK, Outcome};
use dungeon_miners_expansions::expedition::Task;
use serde::{Deserialize, Serialize};

use super::{Action, Activity, Expedition, Expeditions, Reward};
use crate::error::if_answered;
use crate::store::Store;
use crate::{Block, Notice, Player, Result, Sent};

/// Where Miners go once all that is ready has been collected. None goes while its tools must cool.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onward {
    /// They stay.
    Nowhere,
    /// Each that is back from a task goes on the same one.
    SameTask,
    /// All go on this one, the idle ones too.
    Task(Task),
}

/// What is to be done for one Miner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Errand {
    /// Which.
    pub id: u64,
    /// What is collected first.
    pub collects: Option<Action>,
    /// What is then begun.
    pub starts: Option<Task>,
}

/// What one transaction of a [`Dispatch`] did.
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

/// The task that a Miner is about to be collected for, where that takes a transaction of its own.
/// Once it is collected, the chain no longer shows which it was on.
#[derive(Serialize, Deserialize)]
struct Intent {
    id: u64,
    /// How many tasks it had begun, so that a later one voids this.
    tasks: u32,
    task: u8,
}

/// The transactions that collect a player's Miners and send them out, to be sent one at a time.
#[derive(Debug)]
pub struct Dispatch {
    contract: Expeditions,
    player: Player,
    /// By id, as they were planned for. Only `action` follows the transactions.
    miners: BTreeMap<u64, Expedition>,
    time: u64,
    errands: VecDeque<Errand>,
    has_batches: bool,
}

impl Dispatch {
    /// Reads the player's finished Miners, and sends nothing.
    pub async fn plan(contract: &Expeditions, player: &Player, onward: Onward) -> Result<Self> {
        let (game, node) = (player.game(), player.game().node());
        let at = game.snapshot().await?;
        let finished = game.tokens(&at, 1..=at.supply).await?.finished(player.address());
        let ids = Vec::from_iter(finished.into_keys());
        let states = contract.of_each(&ids, at.block).await?;
        let nothing = collectAndStartCall { tokenIds: vec![], tasks: vec![], signatures: vec![] };
        let probe = node.call(contract.0.contract().request(&nothing), at.block.into()).await;
        let mut dispatch = Self {
            contract: contract.clone(),
            player: player.clone(),
            miners: ids.into_iter().zip(states).collect(),
            time: node.time().await?,
            errands: VecDeque::new(),
            has_batches: if_answered(probe)?.is_some(),
        };
        let intent = dispatch.intents().recall::<Intent>(&player.address().to_string());
        let errand = |(&id, state): (&u64, &Expedition)| {
            let intent = intent.as_ref().filter(|it| (it.id, it.tasks) == (id, state.tasks));
            errand(id, state, dispatch.time, onward, intent.and_then(|it| Task::from_id(it.task)))
        };
        let mut errands = Vec::from_iter(dispatch.miners.iter().filter_map(errand));
        // An intent is acted on before the next one replaces it.
        errands.sort_by_key(|errand| intent.as_ref().is_none_or(|it| it.id != errand.id));
        dispatch.errands = errands.into();
        Ok(dispatch)
    }

    /// What is left to do.
    pub fn errands(&self) -> impl Iterator<Item = &Errand> {
        self.errands.iter()
    }

    /// How many transactions that takes, without seals. Release 0.1.0's contract needs one for each
    /// collection and each start.
    pub fn transactions(&self) -> usize {
        if self.has_batches {
            return self.errands.len().div_ceil(MAX_BATCH.into());
        }
        let steps = |it: &Errand| usize::from(it.collects.is_some()) + it.starts.iter().len();
        self.errands.iter().map(steps).sum()
    }

    /// The chain's time when it was planned.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// What each of the player's finished Miners is doing, after the transactions so far.
    pub fn activities(&self) -> impl Iterator<Item = Activity> {
        self.miners.values().map(|state| state.activity(self.time))
    }

    /// Sends the next transaction, if one is left. After the last, see [`Dispatch::unsealed_block`].
    pub async fn send_next(&mut self) -> Result<Option<Batch>> {
        let Some(&first) = self.errands.front() else { return Ok(None) };
        let sent = match self.has_batches {
            true => self.send_batch().await?,
            false => self.send_single(first).await?,
        };
        self.take_in(sent).map(Some)
    }

    /// The block in which an open action of the player's began, while its hash is not stored. It may
    /// be an earlier run's. [`Expansion::secure`](super::Expansion::secure) stores it.
    pub async fn unsealed_block(&self) -> Result<Option<u64>> {
        let Some(block) = self.contract.0.unsealed_block().await? else { return Ok(None) };
        // A receipt's block will not do, as a reorg may have moved its transaction.
        let open = self.miners.iter().filter(|(_, state)| state.action.is_some());
        let (ids, node) = (Vec::from_iter(open.map(|(&id, _)| id)), self.player.game().node());
        let states = self.contract.of_each(&ids, node.block_number().await?).await?;
        Ok(states.iter().any(|state| state.start_block == block).then_some(block))
    }

    async fn send_batch(&mut self) -> Result<Sent> {
        let count = self.errands.len().min(MAX_BATCH.into());
        let mut call = collectAndStartCall { tokenIds: vec![], tasks: vec![], signatures: vec![] };
        let mut newest_block = 0;
        for &Errand { id, collects, starts } in self.errands.range(..count) {
            call.tokenIds.push(U256::from(id));
            call.tasks.push(starts.map_or(NO_TASK, Task::id));
            call.signatures.push(match collects {
                Some(_) => self.signature(id).await?,
                None => Bytes::new(),
            });
            newest_block = newest_block.max(self.miners[&id].start_block);
        }
        let (expansion, player) = (&self.contract.0, &self.player);
        let send = || async {
            // Only a new task needs a relay to be up, or the game to be sealed.
            match call.tasks.iter().all(|&task| task == NO_TASK) {
                true => expansion.send(player, call.clone()).await,
                false => expansion.act(player, call.clone()).await,
            }
        };
        let sent = expansion.once_decided(player, newest_block, send).await?;
        self.errands.drain(..count);
        Ok(sent)
    }

    /// That of the round of a Miner's open action, once it is published. Without a beacon, none.
    async fn signature(&self, id: u64) -> Result<Bytes> {
        let (game, mut round) = (self.player.game(), self.miners[&id].start_block);
        let Some(beacon) = game.beacon().await? else { return Ok(Bytes::new()) };
        if round == NO_ROUND_YET {
            let fix = fixRoundCall { tokenId: U256::from(id) };
            game.node().notify(Notice::Sent(&self.contract.0.send(&self.player, fix).await?));
            round = self.contract.of(id, Block::Latest).await?.start_block;
        }
        Ok(beacon.await_round(round).await?.signature)
    }

    async fn send_single(&mut self, Errand { id, collects, starts }: Errand) -> Result<Sent> {
        let (contract, player, state) = (&self.contract, &self.player, self.miners[&id]);
        let Some(task) = starts else {
            let (_, sent) = contract.collect(player, id, state.start_block).await?;
            self.errands.pop_front();
            return Ok(sent);
        };
        if collects.is_none() {
            let (_, sent) = contract.start(player, id, task).await?;
            self.errands.pop_front();
            return Ok(sent);
        }
        // Without the file, the worst is a Miner left idle.
        let intent = Intent { id, tasks: state.tasks, task: task.id() };
        let _ = self.intents().write(&player.address().to_string(), &intent);
        let (_, sent) = contract.collect(player, id, state.start_block).await?;
        self.errands[0].collects = None;
        Ok(sent)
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

    /// A file for each account.
    fn intents(&self) -> Store {
        self.player.game().store.within("dispatches").within(self.contract.0.address().to_string())
    }
}

/// `intended` is the task that an earlier run collected it for, and did not get to begin.
fn errand(
    id: u64,
    state: &Expedition,
    now: u64,
    onward: Onward,
    intended: Option<Task>,
) -> Option<Errand> {
    let (collects, last) = match state.activity(now) {
        Activity::Ready(action @ Action::Task { task, .. }) => (Some(action), Some(task)),
        Activity::Ready(Action::Draw) => (Some(Action::Draw), None),
        Activity::Idle => (None, intended),
        Activity::Out { .. } | Activity::Cooling { .. } => return None,
    };
    let starts = match onward {
        Onward::Nowhere => None,
        Onward::SameTask => last,
        Onward::Task(task) => Some(task),
    };
    let starts = starts.filter(|_| state.cools_until <= now);
    (collects.is_some() || starts.is_some()).then_some(Errand { id, collects, starts })
}
