//! The steps of [`token_uri`](crate::token_uri), for the programs that share them out.
//!
//! A program that calls only one of the two drawing functions carries only that one's sprites.

use dungeon_miners_engine::{Encounter, Miner, Status};

use crate::canvas::SIDE;
pub use crate::metadata::{contract_uri, token_uri};
use crate::svg::Svg;
pub use crate::text::Document;
use crate::trace::Tracing;
use crate::{map, portrait, scene};

/// The picture of an arriving or exploring Miner, or `None` if its picture is its portrait.
pub fn live_svg(miner: &Miner, encounters: &[Encounter]) -> Option<Document> {
    match miner.status {
        Status::Arriving => Some(scene::arriving(miner.class)),
        Status::Exploring => Some(map::map_svg(miner, encounters)),
        Status::Dead | Status::Escaped => None,
    }
}

/// The portrait of a Miner whose run is over.
pub fn portrait_svg(miner: &Miner) -> Document {
    let tracing = Tracing::of(&portrait::paint(miner));
    let mut svg = Svg::new(SIDE as u8, 18_000);
    tracing.write(&mut svg);
    svg.finish()
}
