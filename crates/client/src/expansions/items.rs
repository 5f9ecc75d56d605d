//! An owner's resources, tickets and relics.

use std::collections::BTreeMap;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IExpeditions::{TransferBatch, TransferSingle, balanceOfBatchCall};
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_expansions::{Goods, Resource};

use super::Expeditions;
use crate::node::events_of;
use crate::{Block, Result};

/// What an owner has to spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Purse {
    /// Whose it is.
    pub owner: Address,
    /// Its resources.
    pub goods: Goods,
    /// Its lottery tickets.
    pub tickets: u32,
}

impl Purse {
    /// What it lacks of `cost`, if anything.
    pub fn shortfall(&self, cost: Goods) -> Option<Goods> {
        let lacks = Goods(std::array::from_fn(|i| cost.0[i].saturating_sub(self.goods.0[i])));
        (lacks != Goods::default()).then_some(lacks)
    }
}

impl Expeditions {
    /// What `owner` has to spend.
    pub async fn purse(&self, owner: Address, block: Block) -> Result<Purse> {
        let items = [&Resource::ALL.map(Item::Resource)[..], &[Item::Ticket]].concat();
        let balances = self.balances(owner, &items, block).await?;
        let goods = Goods(std::array::from_fn(|index| balances[index]));
        Ok(Purse { owner, goods, tickets: balances[Resource::ALL.len()] })
    }

    /// The relics that `owner` holds. ERC-1155 can't list them, so this searches the logs for each
    /// one that it ever received, which not every endpoint allows.
    pub async fn relics(&self, owner: Address, block: u64) -> Result<Vec<Item>> {
        let (game, contract) = (&self.0.game, self.0.address());
        let blocks = game.deployment().block.min(block)..=block;
        let singles = events_of::<TransferSingle>(contract).topic3(owner);
        let singles = game.node().events::<TransferSingle>(singles, blocks.clone()).await?;
        let batches = events_of::<TransferBatch>(contract).topic3(owner);
        let batches = game.node().events::<TransferBatch>(batches, blocks).await?;

        let mut ids: Vec<U256> = singles.into_iter().map(|(single, _)| single.id).collect();
        ids.extend(batches.into_iter().flat_map(|(batch, _)| batch.ids));
        let items = ids.into_iter().filter_map(|id| Item::from_id(id.saturating_to()));
        let relics = items.filter(|item| matches!(item, Item::Relic { .. }));
        let relics: BTreeMap<u64, Item> = relics.map(|relic| (relic.id(), relic)).collect();
        let relics: Vec<Item> = relics.into_values().collect();

        let balances = self.balances(owner, &relics, block.into()).await?;
        Ok(relics
            .into_iter()
            .zip(balances)
            .filter(|&(_, n)| n > 0)
            .map(|(relic, _)| relic)
            .collect())
    }

    async fn balances(&self, owner: Address, items: &[Item], block: Block) -> Result<Vec<u32>> {
        let ids = items.iter().map(|item| U256::from(item.id())).collect();
        let call = balanceOfBatchCall { accounts: vec![owner; items.len()], ids };
        let balances = self.0.contract().view(call, block).await?;
        if balances.len() != items.len() {
            return Err(self.0.contract().unrecognised());
        }
        Ok(balances.iter().map(U256::saturating_to).collect())
    }
}
