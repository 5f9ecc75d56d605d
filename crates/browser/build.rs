//! Packs the film's sprites, which may use any of the Miners' ramps.

use dungeon_miners_miner_art::drawing::sprites::ramps;
use dungeon_miners_sprite_compiler::Packing::Pixels;
use dungeon_miners_sprite_compiler::{Layout, build};

fn main() -> std::io::Result<()> {
    let folders = &["cast", "props", "rooms"].map(|folder| (folder, Pixels));
    let borrowed_ramps = &Vec::from_iter(ramps::ALL.iter().map(|&(name, ramp)| (name, ramp.0)));
    build(&Layout { folders, borrowed_ramps })
}
