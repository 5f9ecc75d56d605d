//! The pictures and metadata of Dungeon Miners.
//!
//! A Miner becomes pixels, the pixels SVG, and the SVG part of a data URI. The contracts, the command
//! and the site all draw with this crate, so they give the same bytes. Any `Miner` can be drawn;
//! none needs a token.
//!
//! This crate draws the expansions, and re-exports the Miners' pictures from
//! `dungeon-miners-miner-art`.
//!
//! ```
//! use dungeon_miners_engine::{Choices, Encounter, Miner};
//!
//! let miner = Miner { chamber: 2, ..Miner::spawn(&[7; 32], Choices::default()) };
//! let svg = dungeon_miners_art::token_svg(&miner, &[Encounter::Slime, Encounter::Gold]);
//! assert!(svg.starts_with("<svg "));
//! ```

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

mod items;
pub mod parts;
mod site;
#[cfg(test)]
mod tests;

/// Every sprite and slot of `sprites/`, and every ramp that they may use, named by the build script.
#[allow(dead_code)]
mod sprites {
    use dungeon_miners_miner_art::drawing::{Flag, Ramp, Sheet, Slot, Sprite, Tile};
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use alloc::string::String;

use dungeon_miners_expansions::expedition::{Asset, Item, Rarity, Task};
use dungeon_miners_expansions::hero::{Dungeon, Piece, Slot};
#[doc(inline)]
pub use dungeon_miners_miner_art::{
    LOOKS, Look, collection_svg, contract_uri, figure_svg, icon_svg, token_svg, token_uri,
};

/// The picture of a resource, a ticket or a relic, in its frame: 32×32.
pub fn item_svg(item: Item) -> String {
    items::item_svg(item).into()
}

/// What the expeditions contract's `uri` returns.
pub fn item_uri(item: Item) -> String {
    items::item_uri(item).into()
}

/// An item without its backdrop and frame: 24×24, with a clear background.
pub fn item_icon_svg(item: Item) -> String {
    items::icon_svg(item).into()
}

/// A Miner's tool or mine: 24×24, with a clear background.
pub fn asset_svg(asset: Asset, rarity: Rarity) -> String {
    site::asset_svg(asset, rarity).into()
}

/// A task's icon: 24×24, with a clear background.
pub fn task_svg(task: Task) -> String {
    site::task_svg(task).into()
}

/// A piece of a hero's equipment: 24×24, with a clear background.
pub fn piece_svg(slot: Slot, piece: Piece) -> String {
    site::piece_svg(slot, piece).into()
}

/// A view of a training dungeon: 64×32, and opaque.
pub fn dungeon_svg(dungeon: Dungeon) -> String {
    site::dungeon_svg(dungeon).into()
}
