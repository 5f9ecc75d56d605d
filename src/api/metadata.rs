use alloc::{string::String, vec::Vec};

use alloy_primitives::U256;
use dungeon_miners_abi::EncodedString;
use stylus_sdk::prelude::*;

use crate::DungeonMiners;

/// Names and pictures: ERC-721 Metadata and ERC-7572.
#[public]
pub trait MetadataApi {
    /// The collection's name.
    fn name(&self) -> String;

    /// The collection's symbol.
    fn symbol(&self) -> String;

    /// A token's metadata and picture, as a data URI.
    ///
    /// # Errors
    /// `RendererFailed`, as for the next two.
    #[selector(name = "tokenURI")]
    fn token_uri(&self, token_id: U256) -> EncodedString;

    /// A token's picture, as plain SVG.
    #[selector(name = "tokenSVG")]
    fn token_svg(&self, token_id: U256) -> EncodedString;

    /// The collection's metadata, as a data URI (ERC-7572).
    #[selector(name = "contractURI")]
    fn contract_uri(&self) -> EncodedString;
}

#[public]
impl MetadataApi for DungeonMiners {
    fn name(&self) -> String {
        "Dungeon Miners".into()
    }

    fn symbol(&self) -> String {
        "MINER".into()
    }

    #[selector(name = "tokenURI")]
    fn token_uri(&self, token_id: U256) -> EncodedString {
        EncodedString(self.render_uri(token_id).map_err(Vec::from))
    }

    #[selector(name = "tokenSVG")]
    fn token_svg(&self, token_id: U256) -> EncodedString {
        EncodedString(self.render_svg(token_id).map_err(Vec::from))
    }

    #[selector(name = "contractURI")]
    fn contract_uri(&self) -> EncodedString {
        EncodedString(self.render_collection().map_err(Vec::from))
    }
}
