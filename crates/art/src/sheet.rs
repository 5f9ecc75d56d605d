//! Packed sprites, as the build script lays them out.

use crate::canvas::Colour;

/// An ink group's source counts run-time slots up to here, and the sheet's colours from here.
pub const SLOTS: usize = 32;

/// The sprites of one folder of `sprites/`. A program carries only the sheets that it draws from.
pub struct Sheet(pub &'static [u8]);

/// A sprite of some sheet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Sprite {
    pub record: u16,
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
    pub const fn has(self, flag: Flag) -> bool {
        self.flags & flag.0 != 0
    }
}

impl Ramp {
    /// A shade, counted from the darkest. Past the end it is the lightest.
    pub fn shade(self, shade: usize) -> Colour {
        Colour::rgb(self.0[shade.min(self.0.len() - 1)])
    }
}

/// A sprite ready to be drawn.
pub struct Unpacked {
    pub x: i32,
    pub y: i32,
    pub width: usize,
    pub height: usize,
    /// The colour of each ink. Ink 0 is clear.
    pub inks: [Colour; 32],
}

/// Room for the largest sprite's inks, and for a decoder that writes a word at a time.
pub type Scratch = [u8; 64 * 64 + 8];

impl Sheet {
    /// Writes the ink of each of a sprite's pixels into `pixels`, row by row.
    pub fn unpack(&self, sprite: Sprite, slots: &[Ramp; SLOTS], pixels: &mut Scratch) -> Unpacked {
        let record = &self.0[usize::from(sprite.record)..];
        let mut inks = [Colour::CLEAR; 32];
        let mut ink = 0;
        for &[low, high, mut shades] in &record[5..].as_chunks().0[..usize::from(record[4])] {
            let source = usize::from(u16::from_le_bytes([low, high]));
            let ramp = match slots.get(source) {
                Some(&ramp) => ramp,
                None => Ramp(&self.0.as_chunks().0[source - SLOTS..]),
            };
            while shades != 0 {
                ink += 1;
                inks[ink % 32] = ramp.shade(shades.trailing_zeros() as usize);
                shades &= shades - 1;
            }
        }
        let shape = &self.0[usize::from(u16::from_le_bytes([record[0], record[1]]))..];
        let (width, height) = (usize::from(shape[0]), usize::from(shape[1]));
        let mut done = 0;
        for &run in &shape[2..] {
            pixels[done % 4096..][..8].copy_from_slice(&[run >> 3; 8]);
            done += usize::from(run & 7) + 1;
            if done >= width * height {
                break;
            }
        }
        Unpacked { x: record[2].into(), y: record[3].into(), width, height, inks }
    }
}
