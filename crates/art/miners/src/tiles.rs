//! Sprites that the build script has already turned into path data.
//!
//! They can't be masked or blended, but they reach the SVG for far less gas, in fewer bytes.
//!
//! The sheet is the two characters that each byte of path data stands for, then colours of three
//! bytes, then tiles. A tile is a count of paths, and for each its colour, the length of its data
//! in characters (2 bytes), and that data.

use crate::colour::Colour;
use crate::memory::ones;
use crate::packed::Sheet;
use crate::sheet::Ramp;
use crate::sprites::map::SHEET;
use crate::svg::{Point, Svg};
use crate::window::Window;

/// Colours below this are shades of the run-time ramp.
const SHADES: usize = 8;

/// A sprite of a folder that is packed as tiles.
#[derive(Clone, Copy)]
pub struct Tile(pub u16);

/// A tile of some list, by its place there, and where it goes.
pub type Stamp = (usize, Point);

impl Svg {
    /// Draws one of the map's tiles with its origin at `place`. Any `@name` in it stands for `ramp`.
    #[inline(never)]
    pub(crate) fn tile(&mut self, tile: Tile, ramp: Ramp, place: Point) {
        self.tile_of(SHEET, tile, ramp, &[place]);
    }

    /// Writes one of the map's tiles for [`Self::reuse`] to draw. It must be inside `<defs>`.
    ///
    /// An id is a letter, and stands for the same shapes in every picture. So pictures may share a
    /// page, where their ids are not kept apart.
    pub(crate) fn define(&mut self, id: u8, tile: Tile, ramp: Ramp) {
        self.text.push(r#"<g id=""#).push_bytes(&[id, b'"', b'>']);
        self.tile(tile, ramp, (0, 0));
        self.markup("</g>");
    }

    /// Draws some of the map's `tiles`, each written once however often it shows. They take the
    /// ids from `first_id` on, and `stamps` must be in reading order.
    pub(crate) fn stamp(&mut self, first_id: u8, tiles: &[Tile], ramp: Ramp, stamps: &[Stamp]) {
        let shown = stamps.iter().fold(0, |shown, (index, _)| shown | 1 << index);
        self.markup("<defs>");
        ones(shown).for_each(|index| self.define(first_id + index as u8, tiles[index], ramp));
        self.markup("</defs>");
        for row in stamps.chunk_by(|(_, one), (_, next)| one.1 == next.1) {
            let (_, first) = row[0];
            self.moved(first, |svg| {
                for &(index, (x, _)) in row {
                    svg.reuse(first_id + index as u8, x - first.0);
                }
            });
        }
    }

    /// Draws a tile of any sheet, in full at each of `places`.
    #[inline(always)]
    pub fn tile_of(&mut self, sheet: &'static Sheet, tile: Tile, ramp: Ramp, places: &[Point]) {
        let bytes = match self.loaded.take() {
            Some((loaded, bytes)) if core::ptr::eq(loaded, sheet) => bytes,
            _ => sheet.load(),
        };
        for &place in places {
            self.moved(place, |svg| {
                svg.text.through_window(|out| write_paths(out, &bytes, tile, ramp))
            });
        }
        self.loaded = Some((sheet, bytes));
    }
}

/// Writes a tile's paths.
#[inline(always)]
fn write_paths(out: &mut Window, sheet: &[u8], tile: Tile, ramp: Ramp) {
    let (pairs, colours) = sheet.split_first_chunk::<512>().unwrap();
    let (pairs, colours) = (pairs.as_chunks::<2>().0, colours.as_chunks().0);
    let (&count, mut rest) = sheet[tile.0.into()..].split_first().unwrap();
    for _ in 0..count {
        let (&[colour, low, high], data) = rest.split_first_chunk().unwrap();
        out.open_path(match usize::from(colour).checked_sub(SHADES) {
            None => ramp.shade(colour.into()),
            Some(index) => Colour::rgb(colours[index]),
        });
        let len = usize::from(u16::from_le_bytes([low, high]));
        let end = out.len + len;
        // Eight bytes at a time. What runs past the path's end is written over.
        for &eight in &data.as_chunks().0[..len.div_ceil(16)] {
            let (eight, mut words) = (u64::from_le_bytes(eight), [0; 2]);
            unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                let pair = u16::from_le_bytes(pairs[usize::from((eight >> (8 * i)) as u8)]);
                words[i / 4] |= u64::from(pair) << (16 * (i % 4));
            });
            let next = out.next::<16>().as_chunks_mut().0;
            (next[0], next[1]) = (words[0].to_le_bytes(), words[1].to_le_bytes());
            out.len += 16;
        }
        out.len = end;
        out.close_tag();
        rest = &data[len.div_ceil(2)..];
    }
}
