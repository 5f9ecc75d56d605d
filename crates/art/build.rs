//! Packs the expansions' sprites, which may use any of the Miners' ramps.

use dungeon_miners_miner_art::drawing::sprites::ramps;
use dungeon_miners_sprite_compiler::Packing::{Pixels, Tiles};
use dungeon_miners_sprite_compiler::{Layout, build};

fn main() -> std::io::Result<()> {
    let borrowed: Vec<_> = ramps::ALL.iter().map(|&(name, ramp)| (name, ramp.0)).collect();
    build(&Layout { folders: &[("items", Tiles), ("site", Pixels)], borrowed_ramps: &borrowed })
}
