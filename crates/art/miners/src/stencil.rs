//! A sprite that is ready to be drawn: a byte of ink for each pixel, row by row.

use alloc::boxed::Box;
use core::ops::Range;

use crate::canvas::SIDE;
use crate::memory::{boxed, nonzero_bits, word_at};

/// Where a sprite's first pixel goes in [`Inks`]. What lies before stays clear, for the first row to
/// copy from.
pub const ORIGIN: usize = 72;

/// Indexes into [`Inks`] are taken modulo this, which spares a bounds check.
pub const WRAP: usize = 8_192;

/// Room for the ink of each of the largest sprite's pixels, read and written a word at a time.
pub type Inks = [u8; WRAP + 16];

/// An unpacked sprite. Its methods count columns and rows as the canvas does.
pub struct Stencil {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    /// Ink 0 is clear. Any other plus this is its colour's place in the palette.
    pub base: usize,
    pub inks: Box<Inks>,
}

impl Stencil {
    pub fn new() -> Self {
        Self { x: 0, y: 0, width: 0, height: 0, base: 0, inks: boxed(0) }
    }

    pub fn columns(&self) -> Range<usize> {
        self.x..self.x + self.width
    }

    pub fn rows(&self) -> Range<usize> {
        self.y..self.y + self.height
    }

    /// The place in the palette of a pixel that is not clear.
    pub fn place(&self, x: usize, y: usize) -> usize {
        self.base + usize::from(self.inks[self.index(x, y) % WRAP])
    }

    /// The inks of eight pixels from this one rightwards, and then of the eight below, without end.
    #[inline(always)]
    pub fn groups_down(&self, (x, y): (usize, usize)) -> impl Iterator<Item = u64> {
        let (inks, first, width) = (&*self.inks, self.index(x, y), self.width);
        (0..).map(move |row| word_at(inks, (first + row * width) % WRAP))
    }

    /// A bit for each pixel of a row that is not clear.
    pub fn covered(&self, y: usize) -> u64 {
        let group = |x| nonzero_bits(word_at(&*self.inks, self.index(x, y) % WRAP)) << x;
        let groups = self.columns().step_by(8).fold(0, |bits, x| bits | group(x));
        groups & u64::MAX >> (SIDE - self.columns().end)
    }

    /// Clears all of a row but these columns.
    pub fn trim(&mut self, y: usize, kept: Range<usize>) {
        let first = self.index(self.x, y);
        let row = &mut self.inks[first..first + self.width];
        let within = |x: usize| x.saturating_sub(self.x).min(self.width);
        row[..within(kept.start)].fill(0);
        row[within(kept.end)..].fill(0);
    }

    #[inline(always)]
    fn index(&self, x: usize, y: usize) -> usize {
        ORIGIN + (y - self.y) * self.width + (x - self.x)
    }
}
