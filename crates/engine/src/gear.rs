//! Gear: five slots, eleven tiers, and how a slot, a tier and a class name one item.

use core::fmt;

use crate::named::named_enum;
use crate::{Class, Stats, gear_table};

named_enum! {
    /// Where an item is worn.
    Slot {
        Headgear = "Headgear",
        Armor = "Armor",
        Pants = "Pants",
        Footwear = "Footwear",
        Weapon = "Weapon",
    }
}

impl Slot {
    /// The id of this slot's tier 0 item.
    const fn first_id(self) -> u8 {
        17 * self.id()
    }

    /// From this tier on, each class has an item of its own.
    const fn first_class_tier(self) -> u8 {
        match self {
            Self::Weapon => 5,
            _ => 9,
        }
    }
}

named_enum! {
    /// A band of tiers.
    Rarity {
        Common = "Common",
        Uncommon = "Uncommon",
        Rare = "Rare",
        Epic = "Epic",
        Legendary = "Legendary",
    }
}

/// An item's grade, from 0 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tier(pub(crate) u8);

impl Tier {
    /// The lowest roll that gives each tier.
    const FROM: [u8; 11] = [0, 128, 152, 176, 200, 224, 233, 242, 251, 253, 255];

    /// The tier that a byte of a hash rolls.
    pub fn from_roll(roll: u8) -> Self {
        Self(Self::FROM[1..].iter().take_while(|&&from| from <= roll).count() as u8)
    }

    /// The tier as a number.
    pub const fn level(self) -> u8 {
        self.0
    }

    /// The band that this tier is in.
    pub const fn rarity(self) -> Rarity {
        match self.0 {
            0 => Rarity::Common,
            1..=4 => Rarity::Uncommon,
            5..=7 => Rarity::Rare,
            8..=9 => Rarity::Epic,
            _ => Rarity::Legendary,
        }
    }
}

/// One of the 97 gear items. Within a slot, a greater item is a better one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gear(u8);

impl Gear {
    /// How many items there are.
    pub const COUNT: u8 = gear_table::COUNT as u8;

    /// The item that a Miner of `class` finds for a slot and tier.
    pub const fn new(slot: Slot, tier: Tier, class: Class) -> Self {
        let shared = slot.first_class_tier();
        Self(match tier.0.checked_sub(shared) {
            None => slot.first_id() + tier.0,
            Some(above) => slot.first_id() + shared + 4 * above + class.id(),
        })
    }

    /// The item with this id, if there is one.
    pub fn from_id(id: u8) -> Option<Self> {
        (id < Self::COUNT).then_some(Self(id))
    }

    /// Every item, in id order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The number that stands for this item on the chain.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// The name that people see. Bare heads and bare feet are both "None".
    pub const fn name(self) -> &'static str {
        gear_table::name(self.0 as usize)
    }

    /// What gaining the item adds.
    pub const fn stats(self) -> Stats {
        gear_table::STATS[self.0 as usize]
    }

    /// Where the item is worn.
    pub fn slot(self) -> Slot {
        Slot::from_id(self.0 / 17).unwrap_or(Slot::Weapon)
    }

    /// The item's tier.
    pub fn tier(self) -> Tier {
        let slot = self.slot();
        Tier(match self.class_rank() {
            None => self.0 - slot.first_id(),
            Some(rank) => slot.first_class_tier() + rank / 4,
        })
    }

    /// The only class that can find the item, if it is class-specific.
    pub fn class(self) -> Option<Class> {
        Class::from_id(self.class_rank()? % 4)
    }

    /// The item's place among its slot's class-specific items.
    fn class_rank(self) -> Option<u8> {
        let slot = self.slot();
        self.0.checked_sub(slot.first_id() + slot.first_class_tier())
    }
}

impl fmt::Display for Gear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
