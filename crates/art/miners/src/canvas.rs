//! A 64×64 grid of colours that sprites are drawn on.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use crate::memory::boxed;
use crate::packed::Sheet;
use crate::sheet::{ORIGIN, Ramp, SLOTS, Scratch, Slot, Sprite, WRAP, unpack};

/// The canvas is this many pixels a side.
pub const SIDE: usize = 64;

/// How many pixels are drawn for each turn of the loop.
const GROUP: usize = 8;

/// An opaque colour as `0xffrrggbb`, or clear as 0.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Colour(pub u32);

impl Colour {
    /// No colour.
    pub const CLEAR: Self = Self(0);

    /// An opaque colour.
    pub const fn rgb([red, green, blue]: [u8; 3]) -> Self {
        Self(u32::from_be_bytes([0xff, red, green, blue]))
    }

    /// This colour moved `sixteenths` (0 to 16) of the way to `other`.
    pub const fn mix(self, other: Self, sixteenths: u32) -> Self {
        const EVEN: u32 = 0x00ff_00ff;
        let (keep, take) = (16 - sixteenths, sixteenths);
        let even = (self.0 & EVEN) * keep + (other.0 & EVEN) * take;
        let odd = (self.0 >> 8 & EVEN) * keep + (other.0 >> 8 & EVEN) * take;
        Self(even >> 4 & EVEN | odd << 4 & 0xff00 | 0xff00_0000)
    }
}

/// What an unbound slot draws: a colour that no one can miss.
const UNBOUND: Ramp = Ramp(&[[0xff, 0x00, 0xff]]);

/// Some of a sprite's columns, as its source numbers them, and how far right they move.
pub type Strip = (Range<i32>, i32);

/// Every column, where it belongs.
pub const WHOLE: &[Strip] = &[(0..SIDE as i32, 0)];

/// The grid, and how sprites are drawn on it.
pub struct Canvas {
    strips: &'static [Strip],
    sheet: Vec<u8>,
    slots: [Ramp; SLOTS],
    /// Row by row, with room for a group of pixels to run over the end.
    pixels: Box<[u32; SIDE * SIDE + GROUP]>,
    /// Everything right of and below this corner is clear.
    extent: (usize, usize),
    scratch: Box<Scratch>,
}

impl Canvas {
    /// A clear canvas for the sprites of `sheet`.
    pub fn new(sheet: &'static Sheet) -> Self {
        let (sheet, pixels, scratch) = (sheet.load(), boxed(0), boxed(0));
        Self { strips: WHOLE, sheet, slots: [UNBOUND; SLOTS], pixels, extent: (0, 0), scratch }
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
    pub fn draw(&mut self, sprite: Sprite) {
        self.draw_at(sprite, 0, 0);
    }

    /// Draws a sprite moved right by `dx` and down by `dy`. What leaves the canvas is cut off.
    #[inline(never)]
    pub fn draw_at(&mut self, sprite: Sprite, dx: i32, dy: i32) {
        self.draw_with(sprite, dx, dy, |_, _, _, ink| ink);
    }

    /// As [`Self::draw_at`], but each pixel that the sprite covers becomes
    /// `blend(x, y, what is there, the sprite's colour)`: for masks, clipping and shadows.
    pub fn draw_with(
        &mut self,
        sprite: Sprite,
        dx: i32,
        dy: i32,
        mut blend: impl FnMut(usize, usize, Colour, Colour) -> Colour,
    ) {
        let sprite = unpack(&self.sheet, sprite, &self.slots, &mut self.scratch);
        let clip = |value: i32| value.clamp(0, SIDE as i32) as usize;
        let top = sprite.y + dy;
        let bottom = clip(top + sprite.height as i32);
        for (columns, shift) in self.strips {
            let left = clip(sprite.x.max(columns.start) + dx + shift);
            let right = clip((sprite.x + sprite.width as i32).min(columns.end) + dx + shift);
            self.cover(right, bottom);
            for y in clip(top)..bottom {
                let origin = (y as i32 - top) * sprite.width as i32 - (sprite.x + dx + shift);
                let mut x = left;
                while x < right {
                    let from = ORIGIN.wrapping_add_signed((origin + x as i32) as isize) % WRAP;
                    let mut inks = u64::from_le_bytes(self.scratch[from..].as_chunks().0[0]);
                    inks &= u64::MAX >> (8 * (x + GROUP).saturating_sub(right));
                    if inks != 0 {
                        let group = &mut self.pixels[(y * SIDE + x) % (SIDE * SIDE)..][..GROUP];
                        unrolled!(i in [0, 1, 2, 3, 4, 5, 6, 7] {
                            let (under, over) = (group[i], sprite.inks[(inks >> (8 * i)) as usize % 32]);
                            let blended = blend((x + i) % SIDE, y, Colour(under), over).0;
                            // A mask, since on Stylus a branch costs as much as 45 additions.
                            group[i] = under ^ (under ^ blended) & (over.0 as i32 >> 31) as u32;
                        });
                    }
                    x += GROUP;
                }
            }
        }
    }

    /// Fills a rectangle. What leaves the canvas is cut off.
    pub fn fill(&mut self, x: usize, y: usize, width: usize, height: usize, colour: Colour) {
        let (right, bottom) = ((x + width).min(SIDE), (y + height).min(SIDE));
        self.cover(right, bottom);
        // Copying is far cheaper than storing pixel by pixel.
        let line = &[colour.0; SIDE][x.min(right)..right];
        for row in &mut self.pixels.as_chunks_mut::<SIDE>().0[y.min(bottom)..bottom] {
            row[x.min(right)..right].copy_from_slice(line);
        }
    }

    /// The colour at a pixel.
    pub fn pixel(&self, x: u8, y: u8) -> Colour {
        Colour(self.pixels[(usize::from(y) * SIDE + usize::from(x)) % (SIDE * SIDE)])
    }

    /// The rows, down to the last that was drawn on.
    pub fn rows(&self) -> &[[u32; SIDE]] {
        &self.pixels.as_chunks().0[..self.extent.1]
    }

    /// How many columns there are, up to the last that was drawn on.
    pub fn width(&self) -> usize {
        self.extent.0
    }

    fn cover(&mut self, right: usize, bottom: usize) {
        self.extent = (self.extent.0.max(right), self.extent.1.max(bottom));
    }
}
