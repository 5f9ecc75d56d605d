//! Sprites that the build script has already cut into rectangles.
//!
//! They can't be masked or blended, but they reach the SVG for a fifth of the gas, in fewer bytes.
//!
//! The sheet is a [`Code`], then colours of three bytes, then each tile's bits. A tile is a list of
//! paths: 8 bits for the count of rectangles (0 ends the tile), 8 for the colour, and 6 for the top
//! row. A rectangle is 6 bits for its column, then symbols for how far down it is from the last,
//! its width less 1 and its height less 1.

use crate::bits::{Bits, Code};
use crate::canvas::Colour;
use crate::sheet::Ramp;
use crate::sprites::map::SHEET;
use crate::svg::{Point, Rect, Svg};

/// Colours below this are shades of the run-time ramp.
const SHADES: usize = 8;

/// A sprite of a folder that is packed as tiles.
#[derive(Clone, Copy)]
pub struct Tile(pub u16);

impl Svg {
    /// Draws one of the map's tiles with its origin at each of `places`. Any `@name` in it stands for `ramp`.
    #[inline(never)]
    pub fn tile(&mut self, tile: Tile, ramp: Ramp, places: &[Point]) {
        self.tile_of(SHEET, tile, ramp, places);
    }

    /// As [`Self::tile`], from any sheet. Each sheet wraps it once, and its checks then fold away.
    #[inline(always)]
    pub fn tile_of(&mut self, sheet: &'static [u8], tile: Tile, ramp: Ramp, places: &[Point]) {
        if places.is_empty() {
            return;
        }
        let (code, colours): (&Code, _) = sheet.split_first_chunk().unwrap();
        let mut bits = Bits::new(sheet, tile.0.into());
        loop {
            bits.load();
            let (count, colour, mut y) = (bits.take(8), usize::from(bits.take(8)), bits.take(6));
            if count == 0 {
                return;
            }
            let colour = match colour.checked_sub(SHADES) {
                None => ramp.shade(colour),
                Some(index) => Colour::rgb(colours.as_chunks().0[index]),
            };
            self.path(colour, places, count.into(), || {
                bits.load();
                let x = bits.take(6);
                y += bits.symbol(code);
                Rect { x, y, width: bits.symbol(code) + 1, height: bits.symbol(code) + 1 }
            });
        }
    }
}
