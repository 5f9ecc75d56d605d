//! A 64×64 grid that sprites are drawn on. A pixel is a byte: its colour's place in a palette.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::colour::Colour;
use crate::memory::{EACH, boxed, nonzero_bytes, ones, word_at};
use crate::packed::Sheet;
use crate::sheet::{self, Ramp, SLOTS, Slot, Sprite};
use crate::stencil::Stencil;

/// The canvas is this many pixels a side.
pub const SIDE: usize = 64;

/// How many places a palette may have.
pub const PLACES: usize = 256;

/// How many pixels are drawn at once: a word of them.
const GROUP: usize = 8;

/// What an unbound slot draws: a colour that no one can miss.
const UNBOUND: Ramp = Ramp(&[[0xff, 0x00, 0xff]]);

/// Some of a sprite's columns, as its source numbers them, and how far right they move.
pub type Strip = (Range<i32>, i32);

/// Every column, where it belongs.
pub const WHOLE: &[Strip] = &[(0..SIDE as i32, 0)];

/// The grid, and how sprites are drawn on it. What leaves it is cut off.
///
/// Drawing panics if the inks of all its sprites and its other colours come to over 255.
pub struct Canvas {
    strips: &'static [Strip],
    sheet: Vec<u8>,
    slots: [Ramp; SLOTS],
    /// The sprite that is being drawn.
    stencil: Stencil,
    /// Clear, and then each sprite's inks in order, repeats and all. So one addition turns a group
    /// of inks into places.
    palette: Vec<Colour>,
    /// Row by row, with room for a group of pixels to run over the end.
    pixels: Box<[u8; SIDE * SIDE + GROUP]>,
    /// Everything right of and below this corner is clear.
    extent: (usize, usize),
}

impl Canvas {
    /// A clear canvas for the sprites of `sheet`.
    pub fn new(sheet: &'static Sheet) -> Self {
        let (sheet, slots, stencil) = (sheet.load(), [UNBOUND; SLOTS], Stencil::new());
        let (mut palette, pixels) = (Vec::with_capacity(PLACES), boxed(0));
        palette.push(Colour::CLEAR);
        Self { strips: WHOLE, sheet, slots, stencil, palette, pixels, extent: (0, 0) }
    }

    /// Chooses the ramp that `slot` stands for from now on.
    pub fn bind(&mut self, slot: Slot, ramp: Ramp) {
        self.slots[usize::from(slot.0) % SLOTS] = ramp;
    }

    /// From now on, draws only these strips of each sprite. Leaving a column out narrows a figure.
    pub fn cut(&mut self, strips: &'static [Strip]) {
        self.strips = strips;
    }

    /// Draws a sprite where its source puts it.
    #[inline(never)]
    pub fn draw(&mut self, sprite: Sprite) {
        self.draw_at(sprite, &[(0, 0)]);
    }

    /// Draws a sprite once for each offset, moved right and down by it.
    pub fn draw_at(&mut self, sprite: Sprite, offsets: &[(i32, i32)]) {
        self.unpack(sprite);
        offsets.iter().for_each(|&offset| self.print(offset));
    }

    /// Draws only the part of a sprite that is in `columns(y)` of each row `y`.
    pub fn draw_within(&mut self, sprite: Sprite, columns: impl Fn(usize) -> Range<usize>) {
        self.unpack(sprite);
        self.stencil.rows().for_each(|y| self.stencil.trim(y, columns(y)));
        self.print((0, 0));
    }

    /// Draws a sprite, and turns each pixel just below it into what `shade(x, y, its colour)` gives.
    pub fn draw_with_shadow(
        &mut self,
        sprite: Sprite,
        shade: impl Fn(usize, usize, Colour) -> Option<Colour>,
    ) {
        self.draw(sprite);
        let (rows, mut above) = (self.stencil.rows(), 0);
        for y in rows.start..rows.end + 1 {
            let covered = if y < rows.end { self.stencil.covered(y) } else { 0 };
            for x in ones(above & !covered) {
                if let Some(colour) = shade(x, y, self.pixel(x, y)) {
                    self.fill(x, y, 1, 1, colour);
                }
            }
            above = covered;
        }
    }

    /// Turns each pixel that a sprite covers into `blend(what is there, the sprite's colour)`. It
    /// goes a pixel at a time, and ignores [`Self::cut`].
    pub fn blend(&mut self, sprite: Sprite, blend: impl Fn(Colour, Colour) -> Colour) {
        self.unpack(sprite);
        for y in self.stencil.rows() {
            for x in ones(self.stencil.covered(y)) {
                let ink = self.palette[self.stencil.place(x, y)];
                self.fill(x, y, 1, 1, blend(self.pixel(x, y), ink));
            }
        }
    }

    /// Fills a rectangle.
    pub fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: Colour) {
        let (right, bottom) = ((x + width).min(SIDE), (y + height).min(SIDE));
        self.cover(right, bottom);
        let place = self.place_of(colour);
        for row in &mut self.pixels.as_chunks_mut::<SIDE>().0[y.min(bottom)..bottom] {
            row[x.min(right)..right].fill(place);
        }
    }

    /// Turns all that has been drawn into one colour.
    pub fn flatten(&mut self, colour: Colour) {
        let place = self.place_of(colour);
        self.pixels.iter_mut().filter(|pixel| **pixel != 0).for_each(|pixel| *pixel = place);
    }

    /// The colour at a pixel.
    pub fn pixel(&self, x: usize, y: usize) -> Colour {
        self.palette[usize::from(self.pixels[index(x, y)])]
    }

    pub(crate) fn palette(&self) -> &[Colour] {
        &self.palette
    }

    /// How many columns and rows there are, up to the last that were drawn on.
    pub fn extent(&self) -> (usize, usize) {
        self.extent
    }

    /// The rows, down to the last that was drawn on.
    pub(crate) fn rows(&self) -> &[[u8; SIDE]] {
        &self.pixels.as_chunks().0[..self.extent.1]
    }

    #[inline(never)]
    fn unpack(&mut self, sprite: Sprite) {
        sheet::unpack(&self.sheet, sprite, &self.slots, &mut self.palette, &mut self.stencil);
        assert!(self.palette.len() <= PLACES);
    }

    /// Copies the stencil's pixels, a column of groups at a time.
    #[inline(never)]
    fn print(&mut self, (dx, dy): (i32, i32)) {
        let clip = |value: i32| value.clamp(0, SIDE as i32) as usize;
        let signed = |range: Range<usize>| range.start as i32..range.end as i32;
        let (columns, rows) = (signed(self.stencil.columns()), signed(self.stencil.rows()));
        let (top, bottom) = (clip(rows.start + dy), clip(rows.end + dy));
        let bases = self.stencil.base as u64 * EACH;
        for (strip, shift) in self.strips {
            let left = clip(columns.start.max(strip.start) + dx + shift);
            let right = clip(columns.end.min(strip.end) + dx + shift);
            self.cover(right, bottom);
            let pixels = &mut *self.pixels;
            let mut x = left;
            while x < right {
                let inside = u64::MAX >> (8 * (x + GROUP).saturating_sub(right));
                let source = ((x as i32 - dx - shift) as usize, rows.start.max(-dy) as usize);
                for (y, inks) in (top..bottom).zip(self.stencil.groups_down(source)) {
                    let (inks, at) = (inks & inside, index(x, y));
                    let under = word_at(pixels, at);
                    // A mask, since on Stylus a branch costs as much as 45 additions.
                    let changes = (under ^ (inks + bases)) & (nonzero_bytes(inks) * 0xff);
                    pixels[at..at + GROUP].copy_from_slice(&(under ^ changes).to_le_bytes());
                }
                x += GROUP;
            }
        }
    }

    /// A place for a colour. It looks back only as far as the last sprite, since a search costs gas.
    fn place_of(&mut self, colour: Colour) -> u8 {
        let base = self.stencil.base;
        let place = match self.palette[base..].iter().rposition(|&known| known == colour) {
            Some(recent) => base + recent,
            None if colour == Colour::CLEAR => 0,
            None => {
                self.palette.push(colour);
                self.palette.len() - 1
            }
        };
        place.try_into().unwrap()
    }

    fn cover(&mut self, right: usize, bottom: usize) {
        self.extent = (self.extent.0.max(right), self.extent.1.max(bottom));
    }
}

/// Where a pixel is stored. The remainder spares a bounds check.
#[inline(always)]
fn index(x: usize, y: usize) -> usize {
    (y * SIDE + x) % (SIDE * SIDE)
}
