//! A job and its steps, in words.

use dungeon_miners_client::job::{Call, Cost, Job, Rest, Step};
use dungeon_miners_expansions::expedition::{COOLDOWN_SECONDS, Task};

use super::format::{self, eth};

fn noun(call: &Call) -> &'static str {
    match call {
        Call::Seal => "seal",
        Call::GiveRound | Call::FixRound { .. } => "round request",
        Call::MakeBlock => "new block",
        Call::Mint => "mint",
        Call::PayEarlier { .. } => "earlier prize",
        Call::Claim { .. } => "claim",
        Call::Close => "close",
        Call::Approve => "approval",
        Call::Collect { .. } => "collection",
        Call::Start { .. } => "task",
        Call::Draw { .. } => "draw",
        Call::Upgrade { .. } => "upgrade",
        Call::Train { .. } => "training",
        Call::Batch { .. } => "crew order",
    }
}

/// "This takes 4 transactions: 3 seals, 1 mint. They cost 0.08 ETH and about 0.0001 ETH for gas."
pub fn announce(job: &Job, Cost { value, fee, .. }: Cost) -> String {
    let runs = Vec::from_iter(job.steps.chunk_by(|a, b| noun(&a.call) == noun(&b.call)));
    let parts = runs.iter().enumerate().map(|(place, steps)| {
        let repeats = if place + 1 == runs.len() { job.repeats } else { 0 };
        format::count(steps.len() as u64 + repeats, noun(&steps[0].call))
    });
    format!(
        "This takes {}{}: {}. They cost {}about {} for gas.",
        if job.has_more { "more than " } else { "" },
        format::count(job.transactions(), "transaction"),
        Vec::from_iter(parts).join(", "),
        if value.is_zero() { String::new() } else { format!("{} and ", eth(value)) },
        eth(fee),
    )
}

/// "Transaction 2 of 3: a seal of 64 rounds".
pub fn step(step: &Step, number: u64, of: u64) -> String {
    let what = match &step.call {
        Call::Seal => format!("a seal of {}", format::count(step.rounds.len() as u64, "round")),
        Call::PayEarlier { id } => format!("the prize of Miner #{id}, which escaped earlier"),
        Call::Batch { orders } => format::count(orders.len() as u64, "Miner"),
        call => format!("the {}", noun(call)),
    };
    format!("Transaction {number} of {of}: {what}")
}

/// What an owner should know before a Miner's tenth task, or after it. The time is `now`.
pub fn rest(&Rest { id, task, until, .. }: &Rest, now: u64) -> String {
    let task = Task::from_id(task).map_or("its task", Task::name);
    match until {
        None => format!(
            "This is a tenth task for Miner #{id}, so its tools then cool for {}.",
            format::wait(COOLDOWN_SECONDS)
        ),
        Some(until) => format!(
            "The tools of Miner #{id} cool for another {}. After that, `expedition --all` sends it \
             on {task}.",
            format::wait(until.saturating_sub(now))
        ),
    }
}
