//! How many finished Miners stand in both expansions.

use std::collections::BTreeMap;

use dungeon_miners_abi::ITraining::powerOfCall;
use dungeon_miners_engine::Miner;
use tokio::sync::OnceCell;

use super::{Expansions, Expedition, Expeditions, Hero, Training};
use crate::{Error, Result};

/// A finished Miner in the expansions. A part is missing if its contract is, or could not be read.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Standing {
    /// Its tools, and what it is doing.
    pub expedition: Option<Expedition>,
    /// Its whole power as a hero.
    pub hero_power: Option<u32>,
}

/// Reads [`Standing`]s, 64 Miners to a call. It checks each contract only once.
#[derive(Debug)]
pub struct Standings {
    expansions: Expansions,
    expeditions: OnceCell<Expeditions>,
    training: OnceCell<Training>,
}

impl Standings {
    /// Makes no request yet.
    pub fn new(expansions: Expansions) -> Self {
        Self { expansions, expeditions: OnceCell::new(), training: OnceCell::new() }
    }

    /// Each of these finished Miners by its id, and why a contract that the game has could not be read.
    pub async fn read(
        &self,
        miners: &BTreeMap<u64, Miner>,
        block: u64,
    ) -> (BTreeMap<u64, Standing>, Option<Error>) {
        let ids = Vec::from_iter(miners.keys().copied());
        let (expeditions, powers) =
            tokio::join!(self.expeditions(&ids, block), self.powers(miners, &ids, block));
        let standing = |(place, &id): (usize, &u64)| {
            let expedition = expeditions.as_ref().ok().map(|all| all[place]);
            (id, Standing { expedition, hero_power: powers.as_ref().ok().map(|all| all[place]) })
        };
        let standings = ids.iter().enumerate().map(standing).collect();
        let mut failures = [expeditions.err(), powers.err()].into_iter().flatten();
        (standings, failures.find(|error| !matches!(error, Error::NoExpansion { .. })))
    }

    async fn expeditions(&self, ids: &[u64], block: u64) -> Result<Vec<Expedition>> {
        let contract = self.expeditions.get_or_try_init(|| self.expansions.expeditions()).await?;
        contract.of_each(ids, block).await
    }

    async fn powers(
        &self,
        miners: &BTreeMap<u64, Miner>,
        ids: &[u64],
        block: u64,
    ) -> Result<Vec<u32>> {
        let training = self.training.get_or_try_init(|| self.expansions.training()).await?;
        let call = |id| powerOfCall { tokenId: id };
        let powers = training.expansion().contract().view_each(call, ids, block).await?;
        // The contract refuses a Miner whose last chamber the chain has yet to learn of.
        let powers = powers.into_iter().zip(miners.values());
        Ok(powers
            .map(|(power, miner)| power.unwrap_or_else(|| Hero::untrained(miner).power))
            .collect())
    }
}
