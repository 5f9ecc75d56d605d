//! A picture for a page's own canvas.

use dungeon_miners_miner_art::drawing::{Canvas, Colour};
use serde::Serialize;

/// The top left of a 64×64 grid, as far as anything is drawn on it.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pixels {
    /// Each colour as `0xaarrggbb`. The first is clear.
    palette: Vec<u32>,
    /// A character for each pixel, whose code is 48 more than its place in the palette.
    rows: Vec<String>,
}

impl From<&Canvas> for Pixels {
    fn from(canvas: &Canvas) -> Self {
        let mut palette = vec![Colour::CLEAR.0];
        let mut ink = |Colour(colour)| {
            let place = palette.iter().position(|&known| known == colour).unwrap_or_else(|| {
                palette.push(colour);
                palette.len() - 1
            });
            char::from_u32(48 + place as u32).expect("4,096 pixels stay below the surrogates")
        };
        let (width, height) = canvas.extent();
        let row = |y| (0..width).map(|x| ink(canvas.pixel(x, y))).collect();
        let rows = (0..height).map(row).collect();
        Self { palette, rows }
    }
}
