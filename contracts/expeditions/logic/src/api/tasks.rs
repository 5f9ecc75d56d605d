use alloc::vec::Vec;

use alloy_primitives::{Bytes, U256};
use dungeon_miners_abi::IExpeditions::{InvalidAsset, InvalidRarity};
use dungeon_miners_abi::{Expedition, Forecast, Outcome};
use dungeon_miners_expansions::Goods;
use dungeon_miners_expansions::expedition::{Asset, Rarity};
use stylus_sdk::prelude::*;

use crate::actions::{Verified, find_task};
use crate::{Expeditions, Revert};

/// Tasks, upgrades and the lottery.
///
/// `start_task`, `upgrade` and `draw` revert with `RunNotOver` until the Miner's run has ended,
/// and with `ActionOpen` until its last task or draw is collected.
#[public]
pub trait TasksApi {
    /// A Miner's tools and mine, and what it is doing with them.
    fn get_expedition(&self, token_id: U256) -> Result<Expedition, Revert>;

    /// A task's time, odds and expected worth, for this Miner's tools and mine.
    ///
    /// # Errors
    /// `InvalidTask`.
    fn forecast(&self, token_id: U256, task: u8) -> Result<Forecast, Revert>;

    /// What collecting the Miner's open action will give. `signature` is that of its round.
    ///
    /// # Errors
    /// `NoOpenAction`, `AwaitingRound`, `InvalidSignature`.
    fn outcome_with(&self, token_id: U256, signature: Bytes) -> Result<Outcome, Revert>;

    /// The hundredths of each resource that the upgrade to `rarity` burns.
    ///
    /// # Errors
    /// `InvalidAsset`, `InvalidRarity`.
    fn upgrade_cost(&self, asset: u8, rarity: u8) -> Result<[u32; 4], Revert>;

    /// Sends a Miner on a task.
    ///
    /// # Errors
    /// `InvalidTask`, `ToolsCooling`.
    fn start_task(&mut self, token_id: U256, task: u8) -> Result<(), Revert>;

    /// Burns the caller's resources to raise one of a Miner's assets to `rarity`.
    ///
    /// # Errors
    /// Those of [`Self::upgrade_cost`], `WrongRarity`, `ERC1155InsufficientBalance`.
    fn upgrade(&mut self, token_id: U256, asset: u8, rarity: u8) -> Result<(), Revert>;

    /// Burns one of the caller's tickets, and begins a lottery draw for a Miner.
    ///
    /// # Errors
    /// `ERC1155InsufficientBalance`.
    fn draw(&mut self, token_id: U256) -> Result<(), Revert>;

    /// Closes a Miner's task or draw, and mints what it gave to the Miner's owner.
    ///
    /// # Errors
    /// Those of [`Self::outcome_with`], `TaskNotOver`, `ERC1155InvalidReceiver`.
    fn collect_with(&mut self, token_id: U256, signature: Bytes) -> Result<(), Revert>;
}

#[public]
impl TasksApi for Expeditions {
    fn get_expedition(&self, token_id: U256) -> Result<Expedition, Revert> {
        Ok(self.record(token_id)?.into())
    }

    fn forecast(&self, token_id: U256, task: u8) -> Result<Forecast, Revert> {
        let forecast = find_task(task)?.forecast(self.record(token_id)?.outfit);
        Ok(Forecast {
            duration: forecast.seconds,
            weights: forecast.weights,
            amounts: forecast.amounts.0,
            ticketChance: forecast.ticket_chance,
            worth: forecast.worth(),
        })
    }

    fn outcome_with(&self, token_id: U256, signature: Bytes) -> Result<Outcome, Revert> {
        let record = self.record(token_id)?;
        Ok(self.reward(token_id, &record, signature, &mut Verified::default())?.into())
    }

    fn upgrade_cost(&self, asset: u8, rarity: u8) -> Result<[u32; 4], Revert> {
        Ok(find_upgrade(asset, rarity)?.1.0)
    }

    fn start_task(&mut self, token_id: U256, task: u8) -> Result<(), Revert> {
        self.begin_task(token_id, find_task(task)?)
    }

    fn upgrade(&mut self, token_id: U256, asset: u8, rarity: u8) -> Result<(), Revert> {
        let (asset, cost) = find_upgrade(asset, rarity)?;
        self.buy(token_id, asset, rarity, cost)
    }

    fn draw(&mut self, token_id: U256) -> Result<(), Revert> {
        self.begin_draw(token_id)
    }

    fn collect_with(&mut self, token_id: U256, signature: Bytes) -> Result<(), Revert> {
        self.close(token_id, signature)
    }
}

fn find_upgrade(asset: u8, rarity: u8) -> Result<(Asset, Goods), Revert> {
    let asset = Asset::from_id(asset).ok_or(InvalidAsset { asset })?;
    let cost = Rarity::from_id(rarity).and_then(|rarity| asset.cost(rarity));
    Ok((asset, cost.ok_or(InvalidRarity { rarity })?))
}
