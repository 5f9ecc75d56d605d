//! An owner's resources, tickets and relics.

use std::collections::BTreeSet;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolEvent;
use dungeon_miners_abi::IExpeditions::relicsReceivedCall;
use dungeon_miners_abi::IExpeditions::{TransferBatch, TransferSingle, balanceOfBatchCall};
use dungeon_miners_abi::MAX_RELICS_PAGE;
use dungeon_miners_expansions::expedition::Item;
use dungeon_miners_expansions::{Goods, Resource};

use super::Expeditions;
use crate::history::LAG_BLOCKS;
use crate::node::{Search, decoded, events_of};
use crate::{Block, Error, Result};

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

    /// The relics that `owner` holds. Release 0.1.0's contract lists none, so its logs are searched.
    ///
    /// # Errors
    ///
    /// `SearchUnfinished`, after which another call goes on from there, or the endpoint's failure.
    pub async fn relics(&self, owner: Address, block: u64) -> Result<Vec<Item>> {
        let received = match self.listed_relics(owner, block).await {
            Err(Error::Reverted(_)) => self.logged_relics(owner, block).await?,
            listed => listed?,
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
            let page = self.0.game.node().view(self.0.address(), call, block.into()).await?;
            ids.extend(page.iter().map(U256::saturating_to::<u64>));
            if page.len() < MAX_RELICS_PAGE.into() {
                return Ok(ids.into_iter().collect());
            }
        }
    }

    async fn logged_relics(&self, owner: Address, last: u64) -> Result<BTreeSet<u64>> {
        let (game, contract) = (&self.0.game, self.0.address());
        let name = format!("relics-{contract}-{owner}.json");
        let (mut ids, searched): (BTreeSet<u64>, u64) = game.recall(&name).await?;
        let events = vec![TransferSingle::SIGNATURE_HASH, TransferBatch::SIGNATURE_HASH];
        let filter = events_of::<TransferSingle>(contract).event_signature(events).topic3(owner);
        let (mut search, mut outcome) = (Search::new(game.node(), filter), Ok(()));
        let mut next = game.deployment().block.min(last).max(searched.saturating_sub(LAG_BLOCKS));
        while next <= last && outcome.is_ok() {
            outcome = search.first_of(next..=last).await.map(|(logs, covered)| {
                let singles = logs.iter().filter_map(decoded::<TransferSingle>).map(|log| log.id);
                let batches =
                    logs.iter().filter_map(decoded::<TransferBatch>).flat_map(|log| log.ids);
                ids.extend(singles.chain(batches).map(|id| id.saturating_to::<u64>()));
                next = covered + 1;
            });
        }
        if search.was_long() {
            game.keep(&name, &(&ids, next), last).await;
        }
        outcome.map(|()| ids)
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
