//! An owner's resources, tickets and relics.

use std::collections::BTreeSet;

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IExpeditions::{balanceOfBatchCall, relicsReceivedCall};
use dungeon_miners_abi::MAX_RELICS_PAGE;
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_expansions::{Goods, Resource};

use super::Expeditions;
use crate::{Block, Result, earlier};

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

    /// The relics that `owner` holds.
    ///
    /// # Errors
    ///
    /// Where the contract lists none and its logs are searched, `SearchUnfinished`, after
    /// which another call goes on from there, or the endpoint's failure.
    pub async fn relics(&self, owner: Address, block: u64) -> Result<Vec<Item>> {
        let received = match earlier::if_present(self.listed_relics(owner, block).await)? {
            Some(listed) => listed,
            None => {
                let (game, contract) = (&self.0.game, self.0.contract());
                let blocks = game.deployment().block.min(block)..=block;
                earlier::logged_items(contract, owner, blocks, &game.store).await?
            }
        };
        let items = received.into_iter().filter_map(Item::from_id);
        let relics: Vec<Item> = items.filter(|item| matches!(item, Item::Relic { .. })).collect();
        let mut held = Vec::new();
        for relics in relics.chunks(MAX_RELICS_PAGE.into()) {
            let balances = self.balances(owner, relics, block.into()).await?;
            held.extend(
                relics
                    .iter()
                    .zip(balances)
                    .filter(|&(_, count)| count > 0)
                    .map(|(&relic, _)| relic),
            );
        }
        Ok(held)
    }

    async fn listed_relics(&self, account: Address, block: u64) -> Result<BTreeSet<u64>> {
        let mut ids = Vec::new();
        loop {
            let call = relicsReceivedCall { account, skip: U256::from(ids.len()) };
            let page = self.0.contract().view(call, block.into()).await?;
            ids.extend(page.iter().map(U256::saturating_to::<u64>));
            if page.len() < MAX_RELICS_PAGE.into() {
                return Ok(ids.into_iter().collect());
            }
        }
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
