//! The colours that a canvas's bytes stand for.

use alloc::boxed::Box;

use crate::memory::boxed;

/// How many places a palette has. The most that a portrait takes is about three quarters.
pub const PLACES: usize = 256;

const BUCKETS: usize = 4 * PLACES;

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

/// A list of colours that starts with clear.
///
/// Each sprite's inks are appended in order, even those that are there already, so that one
/// addition turns eight of its pixels into places.
pub struct Palette {
    last: u8,
    colours: Box<[u32; PLACES]>,
    /// For each place, the first one that has the same colour.
    firsts: Box<[u8; PLACES]>,
    /// A hash table from a colour to its first place, where 0 also marks a free bucket.
    buckets: Box<[u8; BUCKETS]>,
}

impl Palette {
    pub fn new() -> Self {
        Self { last: 0, colours: boxed(0), firsts: boxed(0), buckets: boxed(0) }
    }

    /// The place that was taken last.
    pub fn last(&self) -> u8 {
        self.last
    }

    #[inline(always)]
    pub fn colour(&self, place: u8) -> Colour {
        Colour(self.colours[usize::from(place)])
    }

    /// The first place that has the same colour as this one.
    pub fn first_like(&self, place: u8) -> u8 {
        self.firsts[usize::from(place)]
    }

    /// Gives an opaque colour the next place.
    #[inline(always)]
    pub fn push(&mut self, colour: Colour) {
        self.last = self.last.strict_add(1);
        self.colours[usize::from(self.last)] = colour.0;
        let first = &mut self.buckets[self.bucket(colour)];
        if *first == 0 {
            *first = self.last;
        }
        self.firsts[usize::from(self.last)] = *first;
    }

    /// A colour's first place, which is the next one if it is new.
    #[inline(never)]
    pub fn place_of(&mut self, colour: Colour) -> u8 {
        let place = self.buckets[self.bucket(colour)];
        if self.colour(place) == colour {
            return place;
        }
        self.push(colour);
        self.last
    }

    /// The bucket that has a colour, or the free one where it goes.
    #[inline(always)]
    fn bucket(&self, colour: Colour) -> usize {
        let mut bucket = (colour.0.wrapping_mul(0x9e37_79b1) >> 22) as usize;
        loop {
            let place = self.buckets[bucket % BUCKETS];
            if place == 0 || self.colour(place) == colour {
                return bucket % BUCKETS;
            }
            bucket += 1;
        }
    }
}
