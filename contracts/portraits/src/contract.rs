//! The entry points of `IPortraits`.

use alloy_primitives::{Bytes, U256};
use alloy_sol_types::SolError;
use dungeon_miners_abi::IPortraits::MalformedMiner;
use dungeon_miners_abi::{EncodedString, Miner, Standing};
use dungeon_miners_engine::{self as engine, Status};
use dungeon_miners_miner_art::parts::{self, Document};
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
        reply(engine::Miner::try_from(&miner).ok().and_then(|miner| portrait(&miner)))
    }

    /// The metadata of such a Miner, as the renderer gives it.
    ///
    /// # Errors
    /// `MalformedMiner` where the renderer gives it, or if the Miner's run is not over.
    #[selector(name = "renderURI")]
    pub fn render_uri(
        &self,
        token_id: U256,
        miner: Miner,
        encounters: Bytes,
        standing: Standing,
    ) -> EncodedString {
        let uri = || {
            let (id, (miner, _)) =
                (token_id.try_into().ok()?, miner.with_encounters(&encounters).ok()?);
            Some(parts::token_uri(id, &miner, &standing.checked()?, portrait(&miner)?.as_bytes()))
        };
        reply(uri())
    }
}

fn portrait(miner: &engine::Miner) -> Option<Document> {
    matches!(miner.status, Status::Dead | Status::Escaped).then(|| parts::portrait_svg(miner))
}

fn reply(text: Option<Document>) -> EncodedString {
    EncodedString(
        text.map(Document::into_return_data).ok_or_else(|| MalformedMiner::SELECTOR.to_vec()),
    )
}
