//! The cosmetic traits that a token hash rolls.

use crate::Hash;

/// A Miner's looks, each an index below its entry in [`Looks::COUNTS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Looks {
    /// 0 to 9 are natural tones; 10 to 15 are rare and fantastic.
    pub skin_tone: u8,
    /// 0 to 8 are common; 9 to 12 are rare.
    pub eye_colour: u8,
    /// The eyes' shape.
    pub eye_type: u8,
    /// The expression.
    pub mouth: u8,
    /// The haircut.
    pub hair_type: u8,
    /// The hair's colour.
    pub hair_colour: u8,
}

impl Looks {
    /// How many values each look has, in the order of [`Looks::to_array`].
    pub const COUNTS: [u8; 6] = [16, 13, 4, 8, 8, 8];

    /// The byte of the token hash that rolls each look, in the same order.
    pub const BYTES: [usize; 6] = [21, 23, 24, 25, 26, 27];

    /// The looks that a token hash rolls.
    pub fn from_hash(hash: &Hash) -> Self {
        let [skin, eyes, eye_type, mouth, hair_type, hair_colour] = Self::BYTES;
        let (skin, eyes) = (hash[skin], hash[eyes]);
        Self {
            skin_tone: if skin < 250 { skin % 10 } else { 10 + skin % 6 },
            eye_colour: if eyes < 252 { eyes % 9 } else { 9 + eyes % 4 },
            eye_type: hash[eye_type] % 4,
            mouth: hash[mouth] % 8,
            hair_type: hash[hair_type] % 8,
            hair_colour: hash[hair_colour] % 8,
        }
    }

    /// The looks in the order that the contract reports them.
    pub const fn to_array(self) -> [u8; 6] {
        let Self { skin_tone, eye_colour, eye_type, mouth, hair_type, hair_colour } = self;
        [skin_tone, eye_colour, eye_type, mouth, hair_type, hair_colour]
    }

    /// The inverse of [`Looks::to_array`], or `None` if a value is out of range.
    pub fn from_array(values: [u8; 6]) -> Option<Self> {
        let [skin_tone, eye_colour, eye_type, mouth, hair_type, hair_colour] = values;
        let in_range = values.iter().zip(&Self::COUNTS).all(|(value, count)| value < count);
        in_range.then_some(Self { skin_tone, eye_colour, eye_type, mouth, hair_type, hair_colour })
    }
}
