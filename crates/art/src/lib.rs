//! The pictures and metadata of Dungeon Miners.
//!
//! A Miner becomes pixels, the pixels SVG, and the SVG part of a data URI. The contracts, the command
//! and the site all draw with this crate, so they give the same bytes. Any [`Miner`] can be drawn;
//! none needs a token.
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

/// Repeats a block for each value. Programs are built for size, which unrolls nothing, and on
/// Stylus one turn of a loop costs more than most loop bodies.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),+] $body:block) => {
        $({
            let $name: usize = $value;
            $body
        })+
    };
}

mod base64;
mod bits;
mod canvas;
mod items;
mod looks;
mod map;
mod metadata;
pub mod parts;
mod portrait;
mod scene;
mod sheet;
mod site;
mod svg;
#[cfg(test)]
mod tests;
mod text;
mod tiles;
mod trace;

/// Every sprite, ramp, slot and flag of `sprites/`, named by the build script.
#[allow(dead_code, unused_imports)]
mod sprites {
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use alloc::string::String;

use dungeon_miners_engine::{Encounter, Miner};
use dungeon_miners_expansions::expedition::{Asset, Item, Rarity, Task};
use dungeon_miners_expansions::hero::{Dungeon, Piece, Slot};

pub use looks::{LOOKS, Look};

/// A token's picture. `encounters` has one entry for each chamber entered; only a map shows them.
pub fn token_svg(miner: &Miner, encounters: &[Encounter]) -> String {
    parts::live_svg(miner, encounters).unwrap_or_else(|| parts::portrait_svg(miner)).into()
}

/// What `tokenURI` returns. Only an escaped Miner's metadata reports `claimable`.
pub fn token_uri(id: u64, miner: &Miner, encounters: &[Encounter], claimable: bool) -> String {
    parts::token_uri(id, miner, claimable, token_svg(miner, encounters).as_bytes()).into()
}

/// The collection's picture.
pub fn collection_svg() -> String {
    scene::collection().into()
}

/// What `contractURI` returns.
pub fn contract_uri() -> String {
    parts::contract_uri().into()
}

/// An encounter's icon, as on the map, with a clear background.
pub fn icon_svg(encounter: Encounter) -> String {
    map::icon_svg(encounter).into()
}

/// The map's small Miner, pulses included, with a clear background.
pub fn figure_svg(miner: &Miner) -> String {
    map::figure_svg(miner).into()
}

/// The picture of a resource, a ticket or a relic, in its frame: 32×32.
pub fn item_svg(item: Item) -> String {
    items::item_svg(item).into()
}

/// What the expeditions contract's `uri` returns.
pub fn item_uri(item: Item) -> String {
    parts::item_uri(item).into()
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
