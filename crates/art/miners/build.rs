//! Packs the Miners' sprites.

use dungeon_miners_sprite_compiler::Packing::{Pixels, Tiles};
use dungeon_miners_sprite_compiler::{Layout, build};

fn main() -> std::io::Result<()> {
    let folders = &[("figure", Pixels), ("map", Tiles), ("portrait", Pixels)];
    build(&Layout { folders, borrowed_ramps: &[] })
}
