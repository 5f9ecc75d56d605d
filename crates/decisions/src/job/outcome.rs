//! What a job did, from the logs of its own receipts.
//!
//! A smart account's receipt may be a bundle's, with other accounts' operations in it. So an event
//! counts only if one of the game's contracts logged it, for this account or for this job's Miners.

use alloy_primitives::{Address, Log, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::{self as abi, IDungeonMiners as game, IExpeditions, ITraining};
use dungeon_miners_expansions::expedition::Item;
use serde::{Deserialize, Serialize};

use super::{Payout, Purse};

/// The receipts of one job.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobReceipts"))]
pub struct Receipts {
    /// Whose job it is.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub account: Address,
    /// The game, and any expansions.
    #[cfg_attr(feature = "typescript", ts(type = "string[]"))]
    pub contracts: Vec<Address>,
    /// The Miners that it names.
    pub miners: Vec<u64>,
    /// In order.
    #[cfg_attr(
        feature = "typescript",
        ts(type = "{ address: string, topics: readonly string[], data: string }[]")
    )]
    pub logs: Vec<Log>,
}

/// What one Miner brought back. The last four are as in the contract's `Outcome`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobBrought"))]
#[allow(missing_docs, reason = "the type's line explains its fields")]
pub struct Brought {
    pub miner: u64,
    pub kind: u8,
    pub id: u64,
    pub amount: u32,
    pub ticket: bool,
}

/// Miner `id` began `task`, which ends at the time `ends_at`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobStarted"))]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs, reason = "the type's line explains its fields")]
pub struct Started {
    pub id: u64,
    pub task: u8,
    pub ends_at: u64,
}

/// An `asset` of Miner `id` rose to `rarity`, bought or won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobUpgraded"))]
#[allow(missing_docs, reason = "the type's line explains its fields")]
pub struct Upgraded {
    pub id: u64,
    pub asset: u8,
    pub rarity: u8,
}

/// A training left Miner `id` with these `pieces`, and took its power from `before` to `after`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobTrained"))]
#[allow(missing_docs, reason = "the type's line explains its fields")]
pub struct Trained {
    pub id: u64,
    pub pieces: [u8; 8],
    pub before: u32,
    pub after: u32,
}

/// What a job did. An operation that failed inside a bundle did none of this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "JobOutcome"))]
#[serde(rename_all = "camelCase")]
pub struct Outcome {
    /// The Miners that the account minted.
    pub minted: Vec<u64>,
    /// The claims that paid the job's Miners, if only a second prize, whoever made them and whoever
    /// was paid.
    pub claims: Vec<Payout>,
    /// The wei that those claims, and any withdrawal, sent to or for the account.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub paid: U256,
    /// The wei of those claims that the account refused, and can withdraw.
    #[cfg_attr(feature = "typescript", ts(type = "string"))]
    pub owed: U256,
    /// What each Miner brought the account.
    pub brought: Vec<Brought>,
    /// The sum of the resources and tickets in that.
    pub total: Purse,
    /// The tasks that were begun.
    pub started: Vec<Started>,
    /// The Miners that began a draw or a training.
    pub begun: Vec<u64>,
    /// The upgrades.
    pub upgraded: Vec<Upgraded>,
    /// The trainings that were collected.
    pub trained: Vec<Trained>,
    /// Whether the account approved an operator.
    pub approved: bool,
    /// The seasons that were closed. A close is nobody's, so it counts whoever made it.
    pub closed: Vec<u32>,
    /// Whether the game was shut down, which is nobody's either.
    pub has_shut_down: bool,
    /// The wei of each gift that the account made.
    #[cfg_attr(feature = "typescript", ts(type = "string[]"))]
    pub gifts: Vec<U256>,
}

impl Receipts {
    fn own_logs(&self) -> impl Iterator<Item = &Log> {
        self.logs.iter().filter(|log| self.contracts.contains(&log.address))
    }

    fn events<E: SolEvent>(&self) -> impl Iterator<Item = E> {
        self.own_logs().filter_map(|log| E::decode_log_data(log).ok())
    }

    /// The id of one of the job's Miners.
    fn miner(&self, id: U256) -> Option<u64> {
        Some(id.saturating_to()).filter(|id| self.miners.contains(id))
    }

    /// What they tell.
    pub fn outcome(&self) -> Outcome {
        let minted = self.events::<game::Mined>().filter(|it| it.minter == self.account);
        let gifts = self.events::<game::Sponsored>().filter(|it| it.sponsor == self.account);
        let mut claims = Payout::all_in(self.own_logs());
        claims.retain(|it| {
            let is_drawn = self.miners.contains(&it.second_id) && !it.second.is_zero();
            self.miners.contains(&it.id) || is_drawn
        });
        let (paid, owed) = self.money(&claims);
        let brought = self.events::<IExpeditions::Collected>().filter_map(|it| {
            let miner = self.miner(it.tokenId).filter(|_| it.owner == self.account)?;
            Some(Brought { miner, kind: it.kind, id: it.id, amount: it.amount, ticket: it.ticket })
        });
        let started = self.events::<IExpeditions::TaskStarted>().filter_map(|it| {
            Some(Started { id: self.miner(it.tokenId)?, task: it.task, ends_at: it.endsAt })
        });
        let begun = (self.events::<IExpeditions::DrawStarted>().map(|it| it.tokenId))
            .chain(self.events::<ITraining::TrainingStarted>().map(|it| it.tokenId));
        let upgraded = self.events::<IExpeditions::Upgraded>().filter_map(|it| {
            Some(Upgraded { id: self.miner(it.tokenId)?, asset: it.asset, rarity: it.rarity })
        });
        let trained = self.events::<ITraining::Trained>().filter_map(|it| {
            let (id, pieces) = (self.miner(it.tokenId)?, it.pieces);
            Some(Trained { id, pieces, before: it.oldPower, after: it.newPower })
        });
        let (brought, mut approvals) =
            (Vec::from_iter(brought), self.events::<IExpeditions::ApprovalForAll>());
        Outcome {
            minted: minted.map(|it| it.tokenId.saturating_to()).collect(),
            claims,
            paid,
            owed,
            total: Brought::total(&brought),
            brought,
            started: started.collect(),
            begun: begun.filter_map(|id| self.miner(id)).collect(),
            upgraded: upgraded.collect(),
            trained: trained.collect(),
            approved: approvals.any(|it| it.account == self.account && it.approved),
            closed: self.events::<game::SeasonClosed>().map(|it| it.season as u32).collect(),
            has_shut_down: self.events::<game::ShutDown>().next().is_some(),
            gifts: gifts.map(|it| it.amount).collect(),
        }
    }

    /// The account's wei that were sent, and those that were kept for it.
    fn money(&self, claims: &[Payout]) -> (U256, U256) {
        let own = |(account, wei): (Address, U256)| (account == self.account).then_some(wei);
        let parts = |it: &Payout| [(it.winner, it.total()), (it.second_winner, it.second)];
        let withdrawn = self.events::<game::Withdrawn>().map(|it| (it.account, it.amount));
        let all: U256 = claims.iter().flat_map(parts).chain(withdrawn).filter_map(own).sum();
        let owed: U256 = claims.iter().flat_map(Payout::deferred).filter_map(own).sum();
        (all - owed, owed)
    }
}

impl Brought {
    /// All the resources and tickets among `hauls`.
    pub fn total(hauls: &[Self]) -> Purse {
        let mut total = Purse::default();
        for haul in hauls.iter().filter(|haul| haul.kind == abi::Outcome::RESOURCE) {
            if let Some(Item::Resource(resource)) = Item::from_id(haul.id) {
                let sum = &mut total.goods[usize::from(resource.id())];
                *sum = sum.saturating_add(haul.amount);
            }
            total.tickets += u32::from(haul.ticket);
        }
        total
    }
}
