//! Sprites that are drawn on a canvas, as the build script packs them.
//!
//! A sheet is two [`Code`]s, then colours of three bytes, then shapes, then records.
//!
//! - A **record** is one sprite: where its shape starts (2 bytes), its x and y, a count of ink
//!   groups, and for each a source (2 bytes) and a byte with a bit for each shade used.
//! - A **shape** is a width, a height and steps. A step is one pixel, as a symbol for how its ink
//!   differs from the last, then a symbol for a copy of 0 to 7 more: from the left, from above,
//!   from above left or from above right. That takes half the bytes of run lengths, and each byte
//!   costs gas on every call, drawn or not.

use alloc::vec::Vec;

use crate::bits::{Bits, Code};
use crate::colour::Colour;
use crate::memory::EACH;
use crate::stencil::{Inks, ORIGIN, Stencil, WRAP};

/// An ink group's source counts run-time slots up to here, and the sheet's colours from here.
pub const SLOTS: usize = 32;

/// A sprite of some sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sprite {
    /// Where its record starts.
    pub record: u16,
    /// Its [`Flag`]s.
    pub flags: u16,
}

/// A word from a `flag` line.
#[derive(Clone, Copy)]
pub struct Flag(pub u16);

/// A ramp chosen at run time: `@name` in an `ink` line.
#[derive(Clone, Copy)]
pub struct Slot(pub u8);

/// The shades of one material, dark to light.
#[derive(Clone, Copy)]
pub struct Ramp(pub &'static [[u8; 3]]);

impl Sprite {
    /// Whether its source has this flag.
    pub const fn has(self, flag: Flag) -> bool {
        self.flags & flag.0 != 0
    }
}

impl Ramp {
    /// A shade, counted from the darkest. Past the end it is the lightest.
    pub fn shade(self, shade: usize) -> Colour {
        shade_of(self.0, shade)
    }
}

#[inline(always)]
fn shade_of(ramp: &[[u8; 3]], shade: usize) -> Colour {
    Colour::rgb(ramp[shade.min(ramp.len() - 1)])
}

/// Makes `stencil` hold `sprite`, and appends its colours to `palette`.
#[inline(always)]
pub fn unpack(
    sheet: &[u8],
    sprite: Sprite,
    slots: &[Ramp; SLOTS],
    palette: &mut Vec<Colour>,
    stencil: &mut Stencil,
) {
    let (codes, colours) = sheet.split_first_chunk::<{ 2 * size_of::<Code>() }>().unwrap();
    let (&[low, high, x, y, groups], record) =
        sheet[usize::from(sprite.record)..].split_first_chunk().unwrap();
    stencil.base = palette.len() - 1;
    for &[low, high, mut shades] in &record.as_chunks().0[..usize::from(groups)] {
        let source = usize::from(u16::from_le_bytes([low, high]));
        let ramp = match slots.get(source) {
            Some(ramp) => ramp.0,
            None => &colours.as_chunks().0[source - SLOTS..],
        };
        while shades != 0 {
            palette.push(shade_of(ramp, shades.trailing_zeros() as usize));
            shades &= shades - 1;
        }
    }
    let shape = &sheet[usize::from(u16::from_le_bytes([low, high]))..];
    let (&[width, height], steps) = shape.split_first_chunk().unwrap();
    decode(Bits::new(steps), codes.as_chunks().0, width, height, &mut stencil.inks);
    (stencil.x, stencil.y, stencil.width, stencil.height) =
        (x.into(), y.into(), width.into(), height.into());
}

fn decode(mut bits: Bits, codes: &[Code], width: u8, height: u8, pixels: &mut Inks) {
    let (ink_code, copy_code) = (&codes[0], &codes[1]);
    let distances = u32::from_le_bytes([1, width, width + 1, width - 1]);
    let (mut at, end) = (ORIGIN, ORIGIN + usize::from(width) * usize::from(height));
    while at < end {
        bits.load();
        // Three steps for each load and test. Those too many only write past the sprite's end.
        unrolled!(_step in [0, 1, 2] {
            let ink = pixels[(at - 1) % WRAP].wrapping_add(bits.symbol(ink_code)) % 32;
            let copy = bits.symbol(copy_code);
            // Eight times over, so that a copy from the left finds it ahead.
            let run = u64::from(ink) * EACH;
            pixels[at % WRAP..][..8].copy_from_slice(&run.to_le_bytes());
            let from = (at + 1 - usize::from((distances >> (copy & 0x18)) as u8)) % WRAP;
            let copied: [u8; 8] = pixels[from..].as_chunks().0[0];
            pixels[at % WRAP + 1..][..8].copy_from_slice(&copied);
            at += 1 + usize::from(copy % 8);
        });
    }
}
