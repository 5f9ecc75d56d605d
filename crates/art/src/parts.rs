//! The steps of [`token_uri`](crate::token_uri), for the programs that share them out.
//!
//! A program that calls only one of the two drawing functions carries only that one's sprites.

#[doc(inline)]
pub use dungeon_miners_miner_art::parts::{
    Document, contract_uri, live_svg, portrait_svg, token_uri,
};

pub use crate::items::{item_uri, items_collection_uri};
