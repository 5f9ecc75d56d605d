//! A hero whose run has ended in a round that is not sealed. The training contract refuses to
//! describe it, but it can't have trained.

use dungeon_miners_engine::Miner;
use dungeon_miners_expansions::hero::{Attributes, miner_power};
use serde::Serialize;

/// What `getHero` will give for a Miner that has never trained.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct UntrainedHero {
    /// The digit in each slot.
    pub pieces: [u8; 8],
    /// Its whole power.
    pub power: u32,
    /// The part that comes from the Miner's final stats.
    pub miner_power: u32,
}

impl From<&Miner> for UntrainedHero {
    fn from(miner: &Miner) -> Self {
        let own = miner_power(miner.base_hp, miner.base_ap, miner.atk, miner.spd).into();
        let worn = Attributes::NEW;
        Self { pieces: worn.digits(), power: worn.power() + own, miner_power: own }
    }
}
