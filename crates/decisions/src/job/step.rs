//! The transactions of a job, and what they cost.

use std::collections::BTreeSet;

use alloy_primitives::U256;
use dungeon_miners_abi::{CLAIM_GAS_MARGIN, Load, SEAL_GAS_MARGIN, gas_limit};
use serde::{Deserialize, Serialize};

use super::{CrewOrder, GameKind, LeftOut, Rest};

// About what each part of a transaction uses, uncached and without its L1 part. The measurements
// are in docs/performance.md.
const ROUND_GAS: u64 = 175_000;
/// Each round after a call's first, where they share one pairing.
const FURTHER_ROUND_GAS: u64 = 28_000;
const TOKEN_GAS: u64 = 19_000;
const FINALE_GAS: u64 = 460_000;
const COLLECT_GAS: u64 = 160_000;
/// Each Miner of a batch whose round an earlier one has, where that is verified once.
const FURTHER_COLLECT_GAS: u64 = 15_000;
const START_GAS: u64 = 60_000;

/// Of any transaction.
pub(super) const BASE_GAS: u64 = 21_000;

/// What one transaction does, after it has sealed any rounds that it carries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobCall"))]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
#[allow(missing_docs, reason = "each variant's line names the function that takes its fields")]
pub enum Call {
    /// `sealRounds`, or in an ordered game `sealRound`.
    Seal,
    /// The game's `seal`.
    GiveRound,
    /// Anything that makes a block, so that a time which has come is the endpoint's too.
    MakeBlock,
    /// `sealAndMineAt`, or in an instant game `mine`.
    Mint,
    /// `claimFor` of an earlier escapee, in an ordered game.
    PayEarlier { id: u64 },
    /// `sealAndClaim`; in an ordered game `claimFor`, and in an instant one `claim`.
    Claim { id: u64 },
    /// `closeSeason`.
    Close,
    /// `setApprovalForAll(training, true)`, in the expeditions.
    Approve,
    /// The expansion's `fixRound`.
    FixRound { id: u64 },
    /// `collectWith`, or where outcomes come from block hashes `collect`.
    Collect { id: u64 },
    /// `startTask`.
    Start { id: u64, task: u8 },
    /// `draw`.
    Draw { id: u64 },
    /// `upgrade`.
    Upgrade { id: u64, asset: u8, rarity: u8 },
    /// `train`.
    Train { id: u64, dungeon: u8 },
    /// `collectAndStart`.
    Batch { orders: Vec<CrewOrder> },
}

impl Call {
    /// Whether it only makes way for a later step.
    pub fn is_preparation(&self) -> bool {
        use Call::{Approve, FixRound, GiveRound, MakeBlock, PayEarlier, Seal};
        matches!(self, Seal | GiveRound | MakeBlock | PayEarlier { .. } | Approve | FixRound { .. })
    }

    fn gas(&self, kind: GameKind) -> u64 {
        match self {
            Self::MakeBlock => BASE_GAS,
            Self::Seal | Self::Approve => 55_000,
            Self::GiveRound | Self::Close | Self::Mint | Self::FixRound { .. } => 100_000,
            Self::PayEarlier { .. } | Self::Claim { .. } => 125_000,
            Self::Collect { .. } => 130_000 + COLLECT_GAS,
            Self::Start { .. } | Self::Draw { .. } | Self::Upgrade { .. } => 130_000 + START_GAS,
            Self::Train { .. } => 220_000 + START_GAS,
            Self::Batch { orders } => {
                let collected = orders.iter().filter(|order| order.collects);
                let rounds = BTreeSet::from_iter(collected.clone().map(|order| order.round));
                let (rounds, collected) = (rounds.len() as u64, collected.count() as u64);
                let further =
                    if kind == GameKind::Seasons { FURTHER_COLLECT_GAS } else { COLLECT_GAS };
                let started = orders.iter().filter(|order| order.task.is_some()).count() as u64;
                130_000
                    + COLLECT_GAS * rounds
                    + further * (collected - rounds)
                    + START_GAS * started
            }
        }
    }
}

/// One transaction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobStep"))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    /// What it does.
    pub call: Call,
    /// The rounds whose signatures it carries, oldest first. The first step's are sure, and may be
    /// a few seconds from being published. A later one's may be a guess, or missing.
    pub rounds: Vec<u64>,
    /// The wei that it carries.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub value: U256,
    /// What to add to its estimate.
    pub gas_margin: u64,
    /// About what it uses, for a job that can't be estimated before its earlier steps have landed.
    pub gas: u64,
}

impl Step {
    /// A call that carries no round of the game's queue.
    pub fn new(call: Call) -> Self {
        Self::carrying(call, Load::default(), GameKind::Seasons)
    }

    pub(super) fn carrying(call: Call, load: Load, kind: GameKind) -> Self {
        let gas_margin = match call {
            Call::PayEarlier { .. } | Call::Claim { .. } if load.rounds.is_empty() => {
                CLAIM_GAS_MARGIN
            }
            Call::MakeBlock => 0,
            Call::Claim { .. } => CLAIM_GAS_MARGIN + load.gas_margin(),
            _ => load.gas_margin().max(SEAL_GAS_MARGIN),
        };
        let (rounds, first) = (load.rounds.len() as u64, u64::from(!load.rounds.is_empty()));
        let further = if kind == GameKind::Seasons { FURTHER_ROUND_GAS } else { ROUND_GAS };
        let sealing = ROUND_GAS * first
            + further * (rounds - first)
            + TOKEN_GAS * load.tokens
            + FINALE_GAS * load.finales;
        let gas = call.gas(kind) + sealing;
        Self { call, rounds: load.rounds, value: U256::ZERO, gas_margin, gas }
    }
}

/// All that is left of a job.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Job {
    /// In order. There are none if nothing is left to do.
    pub steps: Vec<Step>,
    /// How many more times the last is sent, in a job of many mints.
    pub repeats: u64,
    /// Whether it takes more seals besides, for a queue that is longer than what was read.
    pub has_more: bool,
    /// Whether it begins something that will wait for a round. If so, nothing is sent until a relay
    /// has given a recent one.
    pub needs_relay: bool,
    /// The Miners that it sends on a tenth task, or collects from one.
    pub rests: Vec<Rest>,
    /// The Miners of a crew that are back, and that it can't collect.
    pub left_out: Vec<LeftOut>,
}

/// What a job costs, in wei.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobCost"))]
pub struct Cost {
    /// What its transactions carry.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub value: U256,
    /// About what their gas comes to.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub fee: U256,
    /// What an account must be able to spend for it to be finished. The chain takes a transaction
    /// only from one that could pay for its whole gas limit at its highest fee.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub needed: U256,
}

impl Job {
    /// How many transactions it takes.
    pub fn transactions(&self) -> u64 {
        self.repeats.saturating_add(self.steps.len() as u64)
    }

    /// Its cost while gas is at `gas_price`, for a sender that offers up to `max_fee`.
    pub fn cost(&self, gas_price: U256, max_fee: U256) -> Cost {
        let (mut cost, mut most_spent) = (Cost::default(), U256::ZERO);
        for (place, step) in self.steps.iter().enumerate() {
            let repeats = if place + 1 == self.steps.len() { self.repeats } else { 0 };
            let all = |wei: U256| wei.saturating_mul(U256::from(repeats) + U256::ONE);
            let fee = |gas: u64, price: U256| price.saturating_mul(U256::from(gas));
            cost.value = cost.value.saturating_add(all(step.value));
            cost.fee = cost.fee.saturating_add(all(fee(step.gas, gas_price)));
            let most = step.value.saturating_add(fee(step.gas, max_fee));
            most_spent = most_spent.saturating_add(all(most));
            let unused = fee(gas_limit(step.gas, step.gas_margin) - step.gas, max_fee);
            cost.needed = cost.needed.max(most_spent.saturating_add(unused));
        }
        cost
    }
}
