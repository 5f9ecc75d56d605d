//! What each goal is planned as.

mod crew;
mod game;
mod outcome;

use super::*;

const NOW: u64 = 10_000_000;

/// With a round each second, a round's number is its time.
fn facts(kind: GameKind, rounds: impl IntoIterator<Item = u64>) -> Facts {
    let queue = (101..).zip(rounds).map(|(id, round)| Queued { round, id }).collect();
    Facts {
        kind,
        now: NOW,
        genesis: 1,
        period: 1,
        published: NOW,
        queue,
        sealed: 100,
        ..Facts::default()
    }
}

/// `count` rounds of which the newest is `age` seconds old.
fn backlog(count: u64, age: u64) -> std::ops::RangeInclusive<u64> {
    NOW - age - count + 1..=NOW - age
}

/// Each step's call, and how many rounds it carries.
#[track_caller]
fn steps(facts: &Facts, goal: &Goal) -> Vec<(Call, usize)> {
    plan(facts, goal)
        .unwrap()
        .steps
        .into_iter()
        .map(|step| (step.call, step.rounds.len()))
        .collect()
}
