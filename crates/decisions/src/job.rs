//! A job is all the transactions that one wish takes, planned and priced before the first is sent.
//!
//! [`plan`] works from what has been read, so a refusal costs nothing and needs no revert. A client
//! sends the first step, reads again and plans again, and does the same after a restart. The job is
//! over when its last step has landed, or when a plan has no step. [`Outcome`] then tells what it did.

mod crew;
mod facts;
mod game;
mod l1;
mod outcome;
mod payout;
mod planner;
mod step;
#[cfg(test)]
mod tests;

use alloy_primitives::U256;
use dungeon_miners_drand::Schedule;
use serde::{Deserialize, Serialize};

pub use self::crew::{CrewOrder, LeftOut, NextTask, Order, Purse, Rest};
pub use self::facts::{Claimant, Facts, GameKind, OpenAction, Queued, Worker};
pub use self::l1::SAMPLE_RECIPIENT;
pub use self::outcome::{Brought, Outcome, Receipts, Started, Trained, Upgraded};
pub use self::payout::Payout;
pub use self::planner::ORDERED_OVERDUE_SECONDS;
use self::planner::Planner;
pub use self::step::{Call, Cost, Job, Step};
use crate::relays::newest_expected;

/// What a player asks for.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobGoal"))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Goal {
    /// `count` Miners, for `price` wei each.
    Mint {
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        price: U256,
        count: u64,
    },
    /// All that a token holds, paid to its owner.
    Claim { token: Claimant },
    /// Every published round up to `last_round`. With `gives_round`, then as [`Goal::GiveRound`].
    Seal { last_round: Option<u64>, gives_round: bool },
    /// A round for the tokens and finales that have none.
    GiveRound,
    /// The open season closed. With `plays_finale` its finale too, or one that is still to be played.
    Close { plays_finale: bool },
    /// The finale of a closed season.
    Finale { season: u32 },
    /// `orders` in turn, for one Miner in one expansion. `purse` is its owner's.
    Orders { miner: Worker, orders: Vec<Order>, purse: Purse, uses_block_hashes: bool },
    /// All of `miners` that are back collected, and sent on their `next` tasks. Only release
    /// 0.1.0's contract has no batches.
    Crew { miners: Vec<Worker>, next: NextTask, uses_block_hashes: bool, has_batches: bool },
}

/// Why a job is not begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobRefusal"))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Refusal {
    /// The job needs this round, or its answer depends on it, and no relay gives it.
    NoRelay { round: u64 },
    /// The game has ended for good.
    ShutDown,
    /// It is a kind of game that has none.
    NoSeasons,
    /// The season has no Miner, or is not closed.
    EmptySeason,
    /// The season can be closed from the time `allowed_at`.
    TooEarly { allowed_at: u64 },
    /// Only the owner of Miner `id` may do this.
    NotOwner { id: u64 },
    /// Miner `id` has this `status`, and its token holds nothing.
    NoPrize { id: u64, status: u8 },
    /// Miner `id` won, and its prize is no longer there. Only where claims race can another have had it.
    AlreadyPaid { id: u64 },
    /// Miner `id` belongs to a contract that may not expect ETH, so only that can claim.
    OwnerMustClaim { id: u64 },
    /// Miner `id` has this `status`, and is still in the dungeon.
    RunNotOver { id: u64, status: u8 },
    /// What Miner `id` has open must be collected first.
    ActionOpen { id: u64 },
    /// Miner `id` has nothing open.
    NothingToCollect { id: u64 },
    /// The task of Miner `id` ends at the time `ends_at`.
    TaskNotOver { id: u64, ends_at: u64 },
    /// The tools of Miner `id` cool until the time `until`.
    Cooling { id: u64, until: u64 },
    /// The owner of Miner `id` is short of this much.
    Lacks { id: u64, short: Purse },
    /// An outcome could be lost in an expansion that uses block hashes, so nothing is begun there.
    CannotBegin,
}

/// Every step that is left of a job, or why none is to be sent.
pub fn plan(facts: &Facts, goal: &Goal) -> Result<Job, Refusal> {
    let mut planner = Planner::new(facts);
    match *goal {
        Goal::Mint { price, count } => planner.mint(price, count),
        Goal::Claim { ref token } => planner.claim(token),
        Goal::Seal { last_round, gives_round } => planner.seal(last_round, gives_round),
        Goal::GiveRound => planner.give_round(),
        Goal::Close { plays_finale } => planner.close(plays_finale),
        Goal::Finale { season } => planner.finale(season),
        Goal::Orders { ref miner, ref orders, purse, uses_block_hashes } => {
            planner.orders(*miner, orders, purse, uses_block_hashes)
        }
        Goal::Crew { ref miners, next, uses_block_hashes, has_batches } => {
            planner.crew(miners, next, uses_block_hashes, has_batches)
        }
    }?;
    Ok(planner.job)
}

impl Goal {
    /// The newest round that counts as unserved at the time `now`, if no relay gives it. A mint or a
    /// seal leaves a fresh round that is late to the next one, and the others wait for it.
    pub fn last_due_round(&self, schedule: Schedule, now: u64) -> u64 {
        match self {
            Self::Mint { .. } | Self::Seal { .. } => schedule.latest_at(now),
            _ => newest_expected(schedule, now),
        }
    }
}
