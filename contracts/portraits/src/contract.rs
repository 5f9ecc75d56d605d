//! The entry point of `IPortraits`.

use alloy_sol_types::SolError;
use dungeon_miners_engine::{self as engine, Status};
use dungeon_miners_game_abi::IPortraits::MalformedMiner;
use dungeon_miners_game_abi::{EncodedString, Miner};
use dungeon_miners_miner_art::parts;
use stylus_sdk::prelude::*;

#[storage]
#[entrypoint]
pub struct Portraits {}

#[public]
impl Portraits {
    /// The portrait of a dead or escaped Miner.
    ///
    /// # Errors
    /// `MalformedMiner` if a field is out of range, or the Miner's run is not over.
    #[selector(name = "portraitSVG")]
    pub fn portrait_svg(&self, miner: Miner) -> EncodedString {
        EncodedString(match engine::Miner::try_from(&miner) {
            Ok(miner) if matches!(miner.status, Status::Dead | Status::Escaped) => {
                Ok(parts::portrait_svg(&miner).into_return_data())
            }
            _ => Err(MalformedMiner::SELECTOR.to_vec()),
        })
    }
}
