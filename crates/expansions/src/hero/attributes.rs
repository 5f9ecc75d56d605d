//! What a hero wears, and the power that it gives.

use core::fmt::{self, Write};

use dungeon_miners_engine::named_enum;

use super::{Piece, Rarity};

/// What a Super Hero's equipment gains.
pub const SUPER_BONUS_PERCENT: u32 = 25;

named_enum! {
    /// Where a hero wears a piece, in the order of the attribute string.
    Slot {
        Weapon = "Weapon",
        Shield = "Shield",
        Armor = "Armor",
        Shoes = "Shoes",
        Helmet = "Helmet",
        Gloves = "Gloves",
        Belt = "Belt",
        Shawl = "Shawl",
    }
}

/// The piece in each [`Slot`]. It is shown as the attribute string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attributes(pub [Piece; 8]);

impl Attributes {
    /// What every hero starts with.
    pub const NEW: Self = Self([Piece(0); 8]);

    /// The attributes with these digits, if all are below 32.
    pub fn from_digits(digits: [u8; 8]) -> Option<Self> {
        let valid = digits.iter().all(|&digit| Piece::from_digit(digit).is_some());
        valid.then(|| Self(digits.map(Piece)))
    }

    /// The digit in each slot.
    pub fn digits(self) -> [u8; 8] {
        self.0.map(Piece::digit)
    }

    /// The piece in one slot.
    pub const fn wears(self, slot: Slot) -> Piece {
        self.0[slot as usize]
    }

    /// Whether all eight slots hold the same digit, Rare or better.
    pub fn is_super(self) -> bool {
        let [first, rest @ ..] = self.0;
        first.rarity() >= Rarity::Rare && rest.iter().all(|&piece| piece == first)
    }

    /// The equipment's sum, with a Super Hero's bonus. A hero also has its [`miner_power`].
    pub fn power(self) -> u32 {
        let sum: u32 = self.0.iter().map(|piece| piece.power()).sum();
        if self.is_super() { sum + sum * SUPER_BONUS_PERCENT / 100 } else { sum }
    }
}

impl fmt::Display for Attributes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| f.write_char(piece.symbol()))
    }
}

/// The part of a hero's power that comes from its Miner's final stats.
pub fn miner_power(base_hp: u16, base_ap: u16, atk: u16, spd: u16) -> u16 {
    [base_ap, atk, spd].into_iter().fold(base_hp, u16::saturating_add) / 16
}
