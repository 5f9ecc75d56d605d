//! The film's monsters, rooms and props, as a module that the site loads when a film is played.
//! Neither a program nor the site's WASM carries them.

use std::collections::BTreeMap;

use dungeon_miners_miner_art::drawing::Canvas;

use self::sprites::{cast, props, rooms};
use crate::rules::pixels::Pixels;

#[allow(dead_code, unused_imports)]
mod sprites {
    use dungeon_miners_miner_art::drawing::{Flag, Ramp, Sheet, Slot, Sprite};
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

/// A module that exports each sprite's `Pixels` by its name.
pub fn film_art() -> String {
    let mut pictures = BTreeMap::new();
    for (sheet, sprites) in
        [(&cast::SHEET, cast::ALL), (&props::SHEET, props::ALL), (&rooms::SHEET, rooms::ALL)]
    {
        for &(name, sprite) in sprites {
            let mut canvas = Canvas::new(sheet);
            canvas.draw(sprite);
            pictures.insert(name, Pixels::from(&canvas));
        }
    }
    let json = serde_json::to_string(&pictures).expect("its keys are strings");
    format!("export const FILM_ART = {json};\n")
}
