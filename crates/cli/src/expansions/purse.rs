//! An owner's resources and tickets.

use std::fmt;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, U256};
use anyhow::{Result, ensure};
use console::style;
use dungeon_miners_abi::IExpeditions::balanceOfBatchCall;
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_expansions::{Goods, Resource};
use serde_json::Value;

use super::Expansion;
use crate::words;

/// What an owner has to spend.
pub struct Purse {
    pub owner: Address,
    pub goods: Goods,
    pub tickets: u32,
}

impl Expansion<'_> {
    /// How much `owner` has of each item, in the expeditions contract.
    pub fn balances(&self, owner: Address, items: &[Item], block: Block) -> Result<Vec<u32>> {
        let ids = items.iter().map(|item| U256::from(item.id())).collect();
        let call = balanceOfBatchCall { accounts: vec![owner; items.len()], ids };
        let balances = self.view(&call, block)?;
        ensure!(balances.len() == items.len(), self.unrecognised());
        Ok(balances.iter().map(U256::saturating_to).collect())
    }
}

impl Purse {
    pub fn read(expeditions: &Expansion, owner: Address, block: Block) -> Result<Self> {
        let items = [&[Item::Ticket], &Resource::ALL.map(Item::Resource)[..]].concat();
        let balances = expeditions.balances(owner, &items, block)?;
        Ok(Self { owner, tickets: balances[0], goods: Goods(balances[1..].try_into()?) })
    }

    /// What it lacks of `cost`, if anything.
    fn shortfall(&self, cost: Goods) -> Option<Goods> {
        let lacks = Goods(std::array::from_fn(|i| cost.0[i].saturating_sub(self.goods.0[i])));
        (lacks != Goods::default()).then_some(lacks)
    }

    /// `cost` for a table, marked if it can be paid.
    pub fn price_tag(&self, cost: Goods) -> String {
        match self.shortfall(cost) {
            Some(_) => cost.to_string(),
            None => style(format!("{cost} (affordable)")).green().to_string(),
        }
    }

    /// Fails with advice unless it holds what `purchase` costs.
    pub fn afford(&self, purchase: impl fmt::Display, cost: Goods) -> Result<()> {
        let Some(lacks) = self.shortfall(cost) else { return Ok(()) };
        anyhow::bail!("{purchase} costs {cost}, and {} is {lacks} short. {EARN}", self.owner)
    }
}

/// The way on for an owner with too little.
pub const EARN: &str = "Earn more with `dungeon-miners expedition ID --start TASK`";

/// As "7.5 Iron, 2 Silver, and 1 lottery ticket".
impl fmt::Display for Purse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tickets = words::count(self.tickets.into(), "lottery ticket");
        match (self.goods == Goods::default(), self.tickets) {
            (true, 0) => f.write_str("no resources"),
            (true, _) => write!(f, "no resources, and {tickets}"),
            (false, 0) => self.goods.fmt(f),
            (false, _) => write!(f, "{}, and {tickets}", self.goods),
        }
    }
}

/// Resources in every command's JSON: hundredths, by name.
pub fn amounts(goods: Goods) -> Value {
    Resource::ALL.iter().map(|resource| words::key(resource.name())).zip(goods.0).collect()
}
