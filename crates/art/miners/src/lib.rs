//! The pictures and metadata of Miners: all that the renderer and the portraits programs draw.
//!
//! It knows nothing of the expansions, so that a change to one leaves those programs' bytes alone.

#![no_std]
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
mod colour;
mod contour;
#[doc(hidden)]
pub mod drawing;
mod looks;
mod map;
mod memory;
mod metadata;
mod packed;
pub mod parts;
mod portrait;
mod scene;
mod sheet;
mod stencil;
mod svg;
mod text;
mod tiles;
mod trace;
mod window;

use alloc::string::String;

use dungeon_miners_engine::{Encounter, Miner, Standing};

use drawing::sprites;
pub use looks::{LOOKS, Look};

/// A token's picture. `encounters` has one entry for each chamber entered; only a map shows them.
pub fn token_svg(miner: &Miner, encounters: &[Encounter]) -> String {
    parts::live_svg(miner, encounters).unwrap_or_else(|| parts::portrait_svg(miner)).into()
}

/// What `tokenURI` returns.
pub fn token_uri(id: u64, miner: &Miner, encounters: &[Encounter], standing: &Standing) -> String {
    parts::token_uri(id, miner, standing, token_svg(miner, encounters).as_bytes()).into()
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
