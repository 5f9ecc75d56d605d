//! The monsters, rooms and props of the site's film.
//!
//! They are a crate of their own so that neither a program nor the site's WASM carries them. The
//! site's build writes them to a file that is loaded when a film is played.

#![forbid(unsafe_code)]

#[allow(dead_code, unused_imports)]
mod sprites {
    use dungeon_miners_miner_art::drawing::{Flag, Ramp, Sheet, Slot, Sprite};
    include!(concat!(env!("OUT_DIR"), "/sprites.rs"));
}

use dungeon_miners_miner_art::drawing::Canvas;
use sprites::{cast, props, rooms};

/// Every sprite by its name, each on a canvas of its own.
pub fn all() -> impl Iterator<Item = (&'static str, Canvas)> {
    let sheets =
        [(&cast::SHEET, cast::ALL), (&props::SHEET, props::ALL), (&rooms::SHEET, rooms::ALL)];
    sheets.into_iter().flat_map(|(sheet, sprites)| {
        sprites.iter().map(move |&(name, sprite)| {
            let mut canvas = Canvas::new(sheet);
            canvas.draw(sprite);
            (name, canvas)
        })
    })
}
