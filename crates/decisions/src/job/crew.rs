//! The jobs of the expansions, for one Miner or for many.

use dungeon_miners_abi::MAX_BATCH;
use dungeon_miners_expansions::Goods;
use dungeon_miners_expansions::expedition::{Asset, Rarity, TASKS_PER_COOLDOWN};
use dungeon_miners_expansions::hero::Dungeon;
use serde::{Deserialize, Serialize};

use super::facts::is_finished;
use super::planner::Planner;
use super::{Call, GameKind, OpenAction, Refusal, Step, Worker};

/// One thing for a Miner to do. A draw or a training stays open until a `Collect`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobOrder"))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Order {
    /// Close what it has open.
    Collect,
    /// Begin this task.
    Start { task: u8 },
    /// Spend a lottery ticket.
    Draw,
    /// Raise `asset` to `rarity`.
    Upgrade { asset: u8, rarity: u8 },
    /// Train in `dungeon`. Unless the training contract `is_approved`, that comes first.
    Train { dungeon: u8, is_approved: bool },
}

/// Resources and tickets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobPurse"))]
pub struct Purse {
    /// Hundredths of Iron, Silver, Gold and Mysterious Gem.
    pub goods: [u32; 4],
    /// Lottery tickets.
    pub tickets: u32,
}

impl Purse {
    fn less(self, other: Self) -> Self {
        let goods = std::array::from_fn(|at| self.goods[at].saturating_sub(other.goods[at]));
        Self { goods, tickets: self.tickets.saturating_sub(other.tickets) }
    }
}

impl Order {
    fn cost(self) -> Purse {
        let goods = match self {
            Self::Upgrade { asset, rarity } => (Asset::from_id(asset).zip(Rarity::from_id(rarity)))
                .and_then(|(asset, rarity)| asset.cost(rarity)),
            Self::Train { dungeon, .. } => Dungeon::from_id(dungeon).map(Dungeon::cost),
            _ => None,
        };
        Purse { goods: goods.unwrap_or(Goods::default()).0, tickets: (self == Self::Draw).into() }
    }
}

/// Where a crew goes once it is collected. No Miner goes while its tools must cool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobNextTask"))]
#[serde(rename_all = "camelCase")]
pub enum NextTask {
    /// It stays.
    Stay,
    /// Each that is back from a task, or from the rest after one, goes on the same.
    Same,
    /// All go on the task with this id, the idle ones too.
    Task(u8),
}

/// What a batch does for one Miner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobCrewOrder"))]
pub struct CrewOrder {
    /// Which.
    pub id: u64,
    /// Whether it has something to collect.
    pub collects: bool,
    /// The round whose signature that takes. Without one, the signature is empty.
    pub round: Option<u64>,
    /// The task that it then begins.
    pub task: Option<u8>,
}

/// The day for which a Miner's tools cool after each tenth task. The chain forgets that task once it
/// is collected, so a client keeps it with `tasks`, and gives it back as [`Worker::rested_from`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobRest"))]
pub struct Rest {
    /// Which Miner.
    pub id: u64,
    /// The task to go back to.
    pub task: u8,
    /// How many tasks it has begun when it rests.
    pub tasks: u32,
    /// When it can go out again. There is none if this job only begins the tenth task.
    pub until: Option<u64>,
}

/// Miner `id` is back, but no relay gives its `round`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobLeftOut"))]
#[allow(missing_docs, reason = "the type's line explains its fields")]
pub struct LeftOut {
    pub id: u64,
    pub round: u64,
}

impl Planner<'_> {
    pub fn orders(
        &mut self,
        mut miner: Worker,
        orders: &[Order],
        purse: Purse,
        uses_block_hashes: bool,
    ) -> Result<(), Refusal> {
        // What a collection brings is not known here.
        let (id, mut purse) = (miner.id, Some(purse));
        if !miner.is_own {
            return Err(Refusal::NotOwner { id });
        }
        for &order in orders {
            let call = match order {
                Order::Collect => {
                    let open = miner.open.take().ok_or(Refusal::NothingToCollect { id })?;
                    let round = self.ready(id, open, uses_block_hashes)?;
                    self.reach(open.ends_at);
                    self.push(Step::new(Call::Collect { id })).rounds.extend(round);
                    purse = None;
                    continue;
                }
                Order::Start { task } => Call::Start { id, task },
                Order::Draw => Call::Draw { id },
                Order::Upgrade { asset, rarity } => Call::Upgrade { id, asset, rarity },
                Order::Train { dungeon, .. } => Call::Train { id, dungeon },
            };
            let begins = !matches!(order, Order::Upgrade { .. });
            if begins && uses_block_hashes {
                return Err(Refusal::CannotBegin);
            }
            self.expect_free(&miner, order, purse)?;
            match self.round_that_ends(id, miner.chamber) {
                // A sealed game's newest token waits for a block's hash, which `seal` stores.
                Some(_) if self.facts.kind == GameKind::Instant => {
                    self.push(Step::new(Call::GiveRound));
                }
                round => self.seal_through(round.unwrap_or(0))?,
            }
            match order {
                Order::Train { is_approved: false, .. } => _ = self.push(Step::new(Call::Approve)),
                Order::Start { task } => {
                    self.reach(miner.cools_until);
                    self.warn_of_rest(&miner, task);
                }
                _ => {}
            }
            self.push(Step::new(call));
            self.job.needs_relay |= begins;
            purse = purse.map(|purse| purse.less(order.cost()));
            // Its round is still to come, and a later plan will know it.
            miner.open = begins.then_some(OpenAction { round: Some(0), ..OpenAction::default() });
        }
        Ok(())
    }

    /// One Miner that can't be collected is left out, so that it holds up no other.
    pub fn crew(
        &mut self,
        miners: &[Worker],
        next: NextTask,
        uses_block_hashes: bool,
        has_batches: bool,
    ) -> Result<(), Refusal> {
        if uses_block_hashes && next != NextTask::Stay {
            return Err(Refusal::CannotBegin);
        }
        let (now, mut orders, mut last_round) = (self.facts.now, Vec::new(), 0);
        let mut allowed_at = 0;
        for miner in miners.iter().filter(|miner| miner.is_own && is_finished(miner.status)) {
            let Worker { id, open, tasks, cools_until, .. } = *miner;
            let round = match open.map(|open| self.ready(id, open, uses_block_hashes)) {
                Some(Err(Refusal::TaskNotOver { .. })) => continue,
                Some(Err(Refusal::NoRelay { round })) => {
                    self.job.left_out.push(LeftOut { id, round });
                    continue;
                }
                ready => ready.transpose()?.flatten(),
            };
            let wanted = match next {
                NextTask::Stay => None,
                NextTask::Same => open.and_then(|open| open.task).or(miner.rested_from),
                NextTask::Task(task) => Some(task),
            };
            let task = wanted.filter(|_| cools_until <= now);
            match (wanted, task) {
                (_, Some(task)) => {
                    self.warn_of_rest(miner, task);
                    last_round =
                        last_round.max(self.round_that_ends(id, miner.chamber).unwrap_or(0));
                }
                (Some(task), None) => {
                    self.job.rests.push(Rest { id, task, tasks, until: Some(cools_until) });
                }
                _ => {}
            }
            if open.is_some() || task.is_some() {
                let times = open.map(|open| open.ends_at).max(task.map(|_| cools_until));
                allowed_at = allowed_at.max(times.unwrap_or(0));
                orders.push(CrewOrder { id, collects: open.is_some(), round, task });
            }
        }
        if let ([], Some(&LeftOut { round, .. })) = (&orders[..], self.job.left_out.first()) {
            return Err(Refusal::NoRelay { round });
        }
        self.job.needs_relay = orders.iter().any(|order| order.task.is_some());
        self.seal_through(last_round)?;
        self.reach(allowed_at);
        for orders in orders.chunks(if has_batches { MAX_BATCH.into() } else { 1 }) {
            let mut rounds = Vec::from_iter(orders.iter().filter_map(|order| order.round));
            rounds.sort_unstable();
            rounds.dedup();
            let call = match has_batches {
                true => Call::Batch { orders: orders.to_vec() },
                false => Call::Collect { id: orders[0].id },
            };
            self.push(Step { rounds, ..Step::carrying(call, Default::default(), self.facts.kind) });
        }
        Ok(())
    }

    /// The round that collecting an action takes, if that is known. One that has none gets it first.
    fn ready(
        &mut self,
        id: u64,
        OpenAction { ends_at, round, .. }: OpenAction,
        uses_block_hashes: bool,
    ) -> Result<Option<u64>, Refusal> {
        match round {
            _ if ends_at > self.facts.now => return Err(Refusal::TaskNotOver { id, ends_at }),
            _ if uses_block_hashes => return Ok(None),
            Some(round) if self.facts.unserved.contains(&round) => {
                return Err(Refusal::NoRelay { round });
            }
            Some(_) => {}
            None => _ = self.push(Step::new(Call::FixRound { id })),
        }
        Ok(round.filter(|&round| round != 0))
    }

    fn expect_free(
        &self,
        miner: &Worker,
        order: Order,
        purse: Option<Purse>,
    ) -> Result<(), Refusal> {
        let Worker { id, status, cools_until: until, .. } = *miner;
        let short = purse.map(|purse| order.cost().less(purse)).unwrap_or_default();
        Err(if !is_finished(status) {
            self.oldest_unserved().unwrap_or(Refusal::RunNotOver { id, status })
        } else if miner.open.is_some() {
            Refusal::ActionOpen { id }
        } else if matches!(order, Order::Start { .. }) && until > self.facts.now {
            Refusal::Cooling { id, until }
        } else if short != Purse::default() {
            Refusal::Lacks { id, short }
        } else {
            return Ok(());
        })
    }

    fn warn_of_rest(&mut self, miner: &Worker, task: u8) {
        let tasks = miner.tasks.saturating_add(1);
        if tasks.is_multiple_of(TASKS_PER_COOLDOWN) {
            self.job.rests.push(Rest { id: miner.id, task, tasks, until: None });
        }
    }
}
