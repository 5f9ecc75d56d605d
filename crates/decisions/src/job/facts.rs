//! What a client has read, and plans from. Times are by the chain's clock.

use dungeon_miners_engine::Status;
use serde::Deserialize;

/// The rules by which a game is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobGameKind"))]
#[serde(rename_all = "camelCase")]
pub enum GameKind {
    /// The beacon game.
    #[default]
    Seasons,
    /// The beacon game of release 0.2.0, which pays in order and seals one round to a call.
    Ordered,
    /// An `instant` or a `sealed` game, which has no queue.
    Instant,
}

/// A token or a finale that waits for its round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobQueued"))]
pub struct Queued {
    /// 0 until it has one.
    pub round: u64,
    /// 0 for a finale.
    pub id: u64,
}

/// How a game stands. An instant game needs only its `kind`, and zeros. A sealed one also has its
/// newest token in the `queue`, until that is sealed.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobFacts"))]
#[serde(rename_all = "camelCase")]
pub struct Facts {
    /// Its rules.
    pub kind: GameKind,
    /// The time.
    pub now: u64,
    /// The earlier time at which the endpoint tries a call, if its clock stands still between blocks.
    #[cfg_attr(feature = "typescript", ts(optional))]
    pub tried_at: Option<u64>,
    /// The time of the beacon's first round.
    pub genesis: u64,
    /// The seconds between rounds.
    pub period: u32,
    /// The newest round that is out.
    pub published: u64,
    /// The rounds that are out, and that no relay gave when it was asked.
    pub unserved: Vec<u64>,
    /// Oldest first: all of it, or over 256 entries.
    pub queue: Vec<Queued>,
    /// Whether the queue goes on after those.
    pub is_queue_longer: bool,
    /// How many tokens have their hashes on the chain.
    pub sealed: u64,
    /// The newest token of each closed season, oldest first.
    pub season_ends: Vec<u64>,
    /// The time from which the open season can be closed, unless it has no Miner.
    pub closes_at: Option<u64>,
    /// Whether it has ended for good.
    pub is_shut_down: bool,
}

/// A token that is to be paid, with all that published rounds decide for it.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobClaimant"))]
#[serde(rename_all = "camelCase")]
pub struct Claimant {
    /// Which.
    pub id: u64,
    /// Its Miner's, by id.
    pub status: u8,
    /// Whether it has anything to collect.
    pub has_money: bool,
    /// Whether its Miner has ever won a prize, as a dead finalist can.
    pub has_won: bool,
    /// In a game with seasons, the newest unsealed round that brings it money.
    pub last_round: Option<u64>,
    /// Whether the sender owns it.
    pub is_own: bool,
    /// Whether its owner has no code, has an EIP-7702 delegation, or has minted.
    pub owner_expects_eth: bool,
    /// In an ordered game, the escapees before it that are unpaid, oldest first.
    pub unpaid_before: Vec<u64>,
}

/// A task, a draw or a training that has yet to be collected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobOpenAction"))]
#[serde(rename_all = "camelCase")]
pub struct OpenAction {
    /// A task's id.
    pub task: Option<u8>,
    /// When a task ends, else 0.
    pub ends_at: u64,
    /// Its round, unless it has none yet.
    pub round: Option<u64>,
}

/// A Miner in one expansion, with all that published rounds decide for it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobWorker"))]
#[serde(rename_all = "camelCase")]
pub struct Worker {
    /// Which.
    pub id: u64,
    /// Whether the sender owns it.
    pub is_own: bool,
    /// Its status, by id.
    pub status: u8,
    /// The last chamber that it has entered.
    pub chamber: u8,
    /// What it has open.
    pub open: Option<OpenAction>,
    /// How many tasks it has begun. 0 in training.
    pub tasks: u32,
    /// The time before which it can begin no task. 0 in training.
    pub cools_until: u64,
    /// The task that its last [`Rest`](super::Rest) named, if it has begun none since.
    pub rested_from: Option<u8>,
}

pub(super) fn is_finished(status: u8) -> bool {
    matches!(Status::from_id(status), Some(Status::Dead | Status::Escaped))
}
