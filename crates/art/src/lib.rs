//! The pictures and metadata of the expansions, and a gallery of all the art.
//!
//! The Miners' own pictures are in `dungeon-miners-miner-art`, so that a change here leaves the bytes
//! of the game and its renderers alone.

#![cfg_attr(not(any(test, feature = "gallery")), no_std)]
#![forbid(unsafe_code)]

extern crate alloc;

#[cfg(feature = "gallery")]
pub mod gallery;
mod items;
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

pub use self::items::{item_uri, items_collection_uri};

/// The picture of a resource, a ticket or a relic, in its frame: 32×32.
pub fn item_svg(item: Item) -> String {
    items::item_svg(item).into()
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
