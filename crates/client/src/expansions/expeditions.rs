//! Tasks, draws and upgrades, in the types of the rules.

use alloy_primitives::U256;
use dungeon_miners_abi::IExpeditions::{
    Collected, TaskStarted, getExpeditionCall, outcomeWithCall,
};
use dungeon_miners_abi::{self as abi, Outcome};
use dungeon_miners_decisions::job::{Brought, Job, Order};
use dungeon_miners_expansions::Goods;
use dungeon_miners_expansions::expedition::{Asset, Haul, Item, Outfit, Rarity, Task};

use super::Expansion;
use super::orders::Orders;
use crate::{Block, Player, Result, Sent};

/// A game's expeditions contract.
#[derive(Clone, Debug)]
pub struct Expeditions(pub(super) Expansion);

/// A Miner's tools and mine, and what it is doing with them.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Expedition {
    /// The rarity of each.
    pub outfit: Outfit,
    /// How many tasks it has begun.
    pub tasks: u32,
    /// The time before which it can begin no task.
    pub cools_until: u64,
    /// What it has begun and not collected.
    pub action: Option<Action>,
    /// The round that decides it. In an [earlier](crate::earlier) contract, the block in which it began.
    pub round: u64,
}

impl Expedition {
    /// The rarity that an asset can rise to, and what that costs.
    pub fn next_upgrade(&self, asset: Asset) -> Option<(Rarity, Goods)> {
        let rarity = self.outfit.rarity(asset).next()?;
        Some((rarity, asset.cost(rarity)?))
    }

    /// What a finished Miner is doing at the time `now`, by the chain's clock.
    pub fn activity(&self, now: u64) -> Activity {
        match self.action {
            Some(Action::Task { task, ends_at }) if ends_at > now => {
                Activity::Out { task, until: ends_at }
            }
            Some(action) => Activity::Ready(action),
            None if self.cools_until > now => Activity::Cooling { until: self.cools_until },
            None => Activity::Idle,
        }
    }

    fn decode(raw: &abi::Expedition) -> Option<Self> {
        let action = match raw.action {
            abi::Expedition::IDLE => None,
            abi::Expedition::TASK => {
                Some(Action::Task { task: Task::from_id(raw.task)?, ends_at: raw.endsAt })
            }
            abi::Expedition::DRAW => Some(Action::Draw),
            _ => return None,
        };
        Some(Self {
            outfit: Outfit::from_ids(raw.rarities)?,
            tasks: raw.tasks,
            cools_until: raw.coolsUntil,
            action,
            round: raw.round,
        })
    }
}

/// What a finished Miner is doing. Times are by the chain's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum Activity {
    /// This waits to be collected.
    Ready(Action),
    /// It is on `task`, which ends at `until`.
    Out { task: Task, until: u64 },
    /// It can begin no task before `until`.
    Cooling { until: u64 },
    /// It can begin a task.
    Idle,
}

impl Activity {
    /// When it ends by itself.
    pub fn until(self) -> Option<u64> {
        match self {
            Self::Out { until, .. } | Self::Cooling { until } => Some(until),
            Self::Ready(_) | Self::Idle => None,
        }
    }
}

/// What a Miner can have open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A timed task.
    Task {
        /// Which.
        task: Task,
        /// When it can be collected, by the chain's clock.
        ends_at: u64,
    },
    /// A lottery draw.
    Draw,
}

/// What a task or a draw gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// It was begun in an [earlier](crate::earlier) contract, and its block's hash was lost.
    Nothing,
    /// A resource, and perhaps a ticket.
    Haul(Haul),
    /// A relic.
    Relic(Item),
    /// A free upgrade, to this rarity.
    Upgrade(Asset, Rarity),
}

impl Reward {
    fn decode(Outcome { kind, id, amount, ticket }: Outcome) -> Option<Self> {
        Some(match (kind, Item::from_id(id)?) {
            (Outcome::NOTHING, _) => Self::Nothing,
            (Outcome::RESOURCE, Item::Resource(resource)) => {
                Self::Haul(Haul { resource, amount, ticket })
            }
            (Outcome::RELIC, relic @ Item::Relic { .. }) => Self::Relic(relic),
            (Outcome::UPGRADE, _) => Self::Upgrade(
                Asset::from_id(id.try_into().ok()?)?,
                Rarity::from_id(amount.try_into().ok()?)?,
            ),
            _ => return None,
        })
    }
}

impl Expeditions {
    /// For what it shares with training.
    pub fn expansion(&self) -> &Expansion {
        &self.0
    }

    /// How Miner `id` stands.
    pub async fn of(&self, id: u64, block: Block) -> Result<Expedition> {
        let contract = self.0.contract();
        let raw = contract.view(getExpeditionCall { tokenId: U256::from(id) }, block).await?;
        Expedition::decode(&raw).ok_or_else(|| contract.unrecognised())
    }

    /// How each of these Miners stood in a block, in far fewer calls.
    pub async fn of_each(&self, ids: &[u64], block: u64) -> Result<Vec<Expedition>> {
        let (contract, mut states) = (self.0.contract(), Vec::new());
        let answers =
            contract.view_each(|id| getExpeditionCall { tokenId: id }, ids, block).await?;
        for (&id, raw) in ids.iter().zip(answers) {
            states.push(match raw.as_ref().and_then(Expedition::decode) {
                Some(state) => state,
                // For its error.
                None => self.of(id, block.into()).await?,
            });
        }
        Ok(states)
    }

    /// What a Miner's open action will give, once that is known.
    pub async fn outcome(&self, id: u64) -> Result<Option<Reward>> {
        let call = |signature| outcomeWithCall { tokenId: U256::from(id), signature };
        let outcome = self.0.outcome(id, call).await?;
        outcome.map(|outcome| self.reward(outcome)).transpose()
    }

    /// The job of these `orders` for a Miner, with any seals that the chain needs to know that its
    /// run is over. It sends nothing: the next four methods each carry out one order.
    ///
    /// # Errors
    ///
    /// The refusal that the contract would give, `BlockHashExpansion`, `NoRelay`, or the endpoint's
    /// failure.
    pub async fn plan(&self, player: &Player, id: u64, orders: &[Order]) -> Result<Job> {
        player.job(&self.orders(player, id, orders)).await
    }

    pub(super) fn orders<'a>(
        &'a self,
        player: &Player,
        id: u64,
        orders: &'a [Order],
    ) -> Orders<'a> {
        let (expansion, owner) = (&self.0, player.address());
        Orders { expansion, expeditions: self, id, orders, appraised: 0, owner }
    }

    async fn carry_out(&self, player: &Player, id: u64, order: Order) -> Result<Sent> {
        player.finish(&self.orders(player, id, &[order])).await
    }

    /// Begins a task, and gives the time at which it ends.
    pub async fn start(&self, player: &Player, id: u64, task: Task) -> Result<(u64, Sent)> {
        let sent = self.carry_out(player, id, Order::Start { task: task.id() }).await?;
        Ok((sent.event::<TaskStarted>(self.0.address())?.endsAt, sent))
    }

    /// Spends a ticket on a draw, which [`Expeditions::collect`] closes.
    pub async fn draw(&self, player: &Player, id: u64) -> Result<Sent> {
        self.carry_out(player, id, Order::Draw).await
    }

    /// Buys the upgrade to `rarity`, so sending it twice buys one.
    pub async fn upgrade(
        &self,
        player: &Player,
        id: u64,
        asset: Asset,
        rarity: Rarity,
    ) -> Result<Sent> {
        self.carry_out(player, id, Order::Upgrade { asset: asset.id(), rarity: rarity.id() }).await
    }

    /// Closes a Miner's task or draw, after waiting for its round if that is still to come.
    pub async fn collect(&self, player: &Player, id: u64) -> Result<(Reward, Sent)> {
        let sent = self.carry_out(player, id, Order::Collect).await?;
        let brought = sent.outcome(player.address(), self.0.address(), &[id]).brought.pop();
        Ok((self.brought(brought.ok_or_else(|| sent.lacks::<Collected>())?)?, sent))
    }

    pub(super) fn brought(
        &self,
        Brought { kind, id, amount, ticket, .. }: Brought,
    ) -> Result<Reward> {
        self.reward(Outcome { kind, id, amount, ticket })
    }

    fn reward(&self, outcome: Outcome) -> Result<Reward> {
        Reward::decode(outcome).ok_or_else(|| self.0.contract().unrecognised())
    }
}
