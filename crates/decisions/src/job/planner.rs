//! A job as it is put together, and the queue as its steps so far will leave it.

use dungeon_miners_abi::{Awaited, Load};
use dungeon_miners_drand::Schedule;
use dungeon_miners_engine::beacon::{LEAD_SECONDS, MAX_CARRIED_ROUNDS, MAX_SEALED_TOKENS};
use dungeon_miners_engine::ledger::OVERDUE_SECONDS;

use super::{Call, Facts, GameKind, Job, Queued, Refusal, Step};

/// The most rounds that a mint carries in an ordered game.
const ORDERED_CARRIED_ROUNDS: usize = 8;

/// An ordered game refuses a mint that leaves a round older than this unsealed.
pub const ORDERED_OVERDUE_SECONDS: u64 = 600;

/// A round must not become overdue while a wallet is open.
const WALLET_SECONDS: u64 = 60;

pub(super) struct Planner<'a> {
    pub facts: &'a Facts,
    pub job: Job,
    queue: Vec<Awaited>,
}

fn awaited(Queued { round, id }: Queued) -> Awaited {
    Awaited { round, tokenId: id, gift: Default::default() }
}

fn entries(load: &Load) -> usize {
    (load.tokens + load.finales).min(MAX_SEALED_TOKENS.into()) as usize
}

impl<'a> Planner<'a> {
    pub fn new(facts: &'a Facts) -> Self {
        let queue = facts.queue.iter().copied().filter(|_| !facts.is_shut_down).map(awaited);
        Self { facts, job: Job::default(), queue: queue.collect() }
    }

    /// The oldest rounds up to `last_round` that `call` can carry, and that a relay serves.
    pub fn load(&self, call: &Call, last_round: u64) -> Load {
        let most = match (self.facts.kind, call) {
            (GameKind::Seasons, _) => MAX_CARRIED_ROUNDS,
            (GameKind::Ordered, Call::Seal) => 1,
            (GameKind::Ordered, Call::Mint) => ORDERED_CARRIED_ROUNDS,
            _ => 0,
        };
        let rounds = Load::of(&self.queue, last_round).rounds.into_iter().take(most);
        let served = rounds.take_while(|round| !self.facts.unserved.contains(round));
        Load::of(&self.queue, served.last().unwrap_or(0))
    }

    /// Adds a call with its [`Planner::load`].
    pub fn carry(&mut self, call: Call, last_round: u64) -> &mut Step {
        let load = self.load(&call, last_round);
        self.queue.drain(..entries(&load));
        self.push(Step::carrying(call, load, self.facts.kind))
    }

    pub fn push(&mut self, step: Step) -> &mut Step {
        self.job.steps.push(step);
        self.job.steps.last_mut().expect("it was just added")
    }

    /// Makes a block if the next call, which is allowed from `time`, would be tried before it. Any
    /// earlier step makes one anyway.
    pub fn reach(&mut self, time: u64) {
        if self.job.steps.is_empty() && self.facts.tried_at.is_some_and(|tried| tried < time) {
            self.push(Step::new(Call::MakeBlock));
        }
    }

    /// Seals until `call` can carry all that is left of the rounds up to `last_round`.
    pub fn make_room(&mut self, call: &Call, last_round: u64) -> Result<(), Refusal> {
        self.seal_while(call, last_round, |round| round <= last_round)
    }

    /// Seals until `call` leaves no overdue round at the head of the queue. Behind one, nothing gets
    /// a round, and an ordered game takes no mint.
    pub fn clear_overdue(&mut self, call: &Call) -> Result<(), Refusal> {
        let Facts { kind, now, published, .. } = *self.facts;
        let limit = match kind {
            GameKind::Ordered => ORDERED_OVERDUE_SECONDS,
            _ => OVERDUE_SECONDS,
        };
        let schedule = self.schedule();
        self.seal_while(call, published, |round| {
            now.saturating_add(WALLET_SECONDS).saturating_sub(schedule.time_of(round)) > limit
        })
    }

    /// Seals every round up to `last_round`.
    pub fn seal_through(&mut self, last_round: u64) -> Result<(), Refusal> {
        self.make_room(&Call::GiveRound, last_round)
    }

    /// Seals while the oldest round that `call` would leave behind `must_go`.
    fn seal_while(
        &mut self,
        call: &Call,
        last_round: u64,
        must_go: impl Fn(u64) -> bool,
    ) -> Result<(), Refusal> {
        loop {
            let carries = matches!(call, Call::Mint | Call::Claim { .. });
            let carried = if carries { entries(&self.load(call, last_round)) } else { 0 };
            let Some(left) = self.queue.get(carried) else {
                self.job.has_more |= self.facts.is_queue_longer && !self.facts.is_shut_down;
                return Ok(());
            };
            if left.round == 0 || !must_go(left.round) {
                return Ok(());
            } else if self.load(&Call::Seal, last_round).rounds.is_empty() {
                return Err(Refusal::NoRelay { round: self.queue[0].round });
            }
            self.carry(Call::Seal, last_round);
        }
    }

    /// Whether any entry has no round.
    pub fn has_late_entries(&self) -> bool {
        self.queue.last().is_some_and(|newest| newest.round == 0)
    }

    /// Gives those about the round that they will get, with any `new` entry, and returns it.
    pub fn commit(&mut self, new: Option<Queued>) -> u64 {
        let soon = self.schedule().first_from(self.facts.now.saturating_add(LEAD_SECONDS));
        let round = self.queue.iter().map(|entry| entry.round).fold(soon, u64::max);
        self.queue.extend(new.map(awaited));
        self.queue.iter_mut().filter(|entry| entry.round == 0).for_each(|it| it.round = round);
        round
    }

    /// The round of token `id` while it is unsealed. For one that is past what was read of the
    /// queue, the last of that.
    pub fn round_of_token(&self, id: u64) -> Option<u64> {
        let entry = self.facts.queue.iter().find(|entry| entry.id == id);
        entry.or(self.last_read().filter(|_| id > self.facts.sealed)).map(|entry| entry.round)
    }

    /// Likewise for the finale of the season that ends with token `last_id`.
    pub fn round_of_finale(&self, last_id: u64) -> Option<u64> {
        let Facts { queue, sealed, .. } = self.facts;
        let before = [*sealed].into_iter().chain(queue.iter().map(|entry| entry.id));
        let finale = queue.iter().zip(before).find(|&(entry, id)| entry.id == 0 && id == last_id);
        let unread = self.last_read().filter(|_| last_id > *sealed);
        finale.map(|(entry, _)| entry).or(unread).map(|entry| entry.round)
    }

    /// The round that the chain lacks to know that the run of Miner `id` ended in `chamber`.
    pub fn round_that_ends(&self, id: u64, chamber: u8) -> Option<u64> {
        let last = id.saturating_add(chamber.into());
        match self.facts.season_ends.iter().find(|&&end| end >= id) {
            Some(&end) if end < last => self.round_of_finale(end),
            _ => self.round_of_token(last),
        }
    }

    fn last_read(&self) -> Option<&Queued> {
        self.facts.queue.last().filter(|_| self.facts.is_queue_longer)
    }

    fn schedule(&self) -> Schedule {
        let period = self.facts.period.try_into().unwrap_or(std::num::NonZero::<u32>::MIN);
        Schedule { genesis: self.facts.genesis, period }
    }
}
