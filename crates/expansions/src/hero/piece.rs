//! The 32 kinds of equipment. Each comes in all eight slots.

use dungeon_miners_engine::named_enum;

use super::Dungeon::{self, EmberForge, MossyWarren, StarfallSpire, SunkenTemple};
use super::Slot;

named_enum! {
    /// How rare a [`Piece`] is.
    Rarity {
        Normal = "Normal",
        Rare = "Rare",
        Epic = "Epic",
        Legendary = "Legendary",
    }
}

/// Each digit's power, theme and style.
///
/// The Rares are dealt out so that no piece is a dead end: each can be reforged into something
/// stronger elsewhere, and each Epic is stronger than some other dungeon's Rare.
const PIECES: [(u16, Dungeon, &str); 32] = [
    (1, MossyWarren, "Worn"),
    (2, MossyWarren, "Wicker"),
    (4, MossyWarren, "Bone"),
    (5, MossyWarren, "Oaken"),
    (16, EmberForge, "Sooty"),
    (17, EmberForge, "Copper"),
    (32, EmberForge, "Bronze"),
    (33, EmberForge, "Steel"),
    (8, SunkenTemple, "Barnacled"),
    (16, SunkenTemple, "Driftwood"),
    (16, SunkenTemple, "Shell"),
    (32, SunkenTemple, "Coral"),
    (32, StarfallSpire, "Misty"),
    (48, StarfallSpire, "Frost"),
    (64, StarfallSpire, "Crystal"),
    (96, StarfallSpire, "Storm"),
    // Rare
    (4, MossyWarren, "Briar"),
    (16, SunkenTemple, "Pearl"),
    (32, EmberForge, "Cinder"),
    (64, StarfallSpire, "Moonlit"),
    (32, MossyWarren, "Wolfsbane"),
    (48, SunkenTemple, "Tidal"),
    (80, StarfallSpire, "Comet"),
    (128, EmberForge, "Magma"),
    // Epic
    (32, MossyWarren, "Heartwood"),
    (96, EmberForge, "Obsidian"),
    (80, SunkenTemple, "Abyssal"),
    (192, StarfallSpire, "Astral"),
    // Legendary
    (192, MossyWarren, "Elder"),
    (288, SunkenTemple, "Leviathan"),
    (384, EmberForge, "Dragonfire"),
    (512, StarfallSpire, "Eternal"),
];

/// What each dungeon's smiths call the piece for each slot.
const NOUNS: [[&str; 8]; 4] = [
    ["Club", "Buckler", "Jerkin", "Moccasins", "Cap", "Mitts", "Cord", "Mantle"],
    ["Trident", "Targe", "Scale Mail", "Sandals", "Circlet", "Bracers", "Sash", "Veil"],
    ["Hammer", "Bulwark", "Cuirass", "Sabatons", "Helm", "Gauntlets", "Girdle", "Cape"],
    ["Blade", "Aegis", "Plate", "Greaves", "Crown", "Grips", "Cincture", "Cloak"],
];

/// One digit of an attribute string.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece(pub(super) u8);

impl Piece {
    /// Every piece, in digit order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PIECES.len() as u8).map(Self)
    }

    /// The piece with this digit, if it is below 32.
    pub fn from_digit(digit: u8) -> Option<Self> {
        (usize::from(digit) < PIECES.len()).then_some(Self(digit))
    }

    /// Its digit.
    pub const fn digit(self) -> u8 {
        self.0
    }

    /// Its digit in base 32, from `0` to `v`.
    pub const fn symbol(self) -> char {
        b"0123456789abcdefghijklmnopqrstuv"[self.0 as usize] as char
    }

    /// What it adds to a hero's power.
    pub const fn power(self) -> u32 {
        PIECES[self.0 as usize].0 as u32
    }

    /// The one dungeon that yields it.
    pub const fn theme(self) -> Dungeon {
        PIECES[self.0 as usize].1
    }

    /// How rare it is.
    pub const fn rarity(self) -> Rarity {
        match self.0 {
            0..16 => Rarity::Normal,
            16..24 => Rarity::Rare,
            24..28 => Rarity::Epic,
            _ => Rarity::Legendary,
        }
    }

    /// The first part of its name in every slot, and the name of a set of it.
    pub const fn style(self) -> &'static str {
        PIECES[self.0 as usize].2
    }

    /// The words of its name in `slot`, as "Tidal" and "Trident".
    pub const fn name(self, slot: Slot) -> [&'static str; 2] {
        [self.style(), NOUNS[self.theme() as usize][slot as usize]]
    }
}
