//! A pixel's colour.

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
