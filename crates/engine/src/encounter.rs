//! The 18 kinds of chamber and their odds.

use crate::named::named_enum;

named_enum! {
    /// What a chamber holds.
    Encounter {
        Slime = "Slime",
        Crawler = "Crawler",
        PoisonBat = "Poison Bat",
        Skeleton = "Skeleton",
        Trap = "Trap",
        Curse = "Curse",
        Buff = "Buff",
        Debuff = "Debuff",
        Gold = "Gold",
        Thief = "Thief",
        Empty = "Empty",
        Rest = "Rest",
        Gear = "Gear",
        Merchant = "Merchant",
        Treasure = "Treasure",
        Heal = "Heal",
        Revive = "Revive",
        Armory = "Armory",
    }
}

impl Encounter {
    /// How many different rolls there are.
    pub const ROLLS: u32 = 1 << 16;

    /// The lowest roll that gives each kind.
    const FROM: [u16; 18] = [
        0, 6_144, 12_288, 18_432, 24_576, 28_476, 32_376, 36_276, 40_176, 44_076, 47_976, 51_876,
        55_776, 58_781, 61_786, 63_601, 65_416, 65_496,
    ];

    /// The kind that two bytes of an encounter hash roll.
    pub fn from_roll(roll: u16) -> Self {
        Self::ALL[Self::FROM[1..].partition_point(|&from| from <= roll)]
    }

    /// How many of the [`Encounter::ROLLS`] give this kind.
    pub fn rolls(self) -> u32 {
        let id = usize::from(self.id());
        let end = Self::FROM.get(id + 1).map_or(Self::ROLLS, |&next| next.into());
        end - u32::from(Self::FROM[id])
    }
}
