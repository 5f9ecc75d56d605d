//! What a player chooses when minting. None of it affects the token hash.

use crate::named::named_enum;
use crate::stats::{Stats, stats};

/// A player's choices for one Miner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Choices {
    /// Sets the base stats and skills.
    pub class: Class,
    /// Cosmetic.
    pub gender: Gender,
    /// A paid head start.
    pub item: Item,
}

named_enum! {
    /// A Miner's class.
    #[derive(Default)]
    Class {
        #[default]
        Warrior = "Warrior",
        Mage = "Mage",
        Ranger = "Ranger",
        Assassin = "Assassin",
    }
}

impl Class {
    /// The stats before rolls, the starting item and gear.
    pub const fn stats(self) -> Stats {
        match self {
            Self::Warrior => stats(200, 75, 40, 40),
            Self::Mage => stats(195, 85, 35, 40),
            Self::Ranger => stats(175, 80, 35, 50),
            Self::Assassin => stats(225, 90, 30, 50),
        }
    }

    /// Whether this class has `skill`.
    pub fn has(self, skill: Skill) -> bool {
        skill.class() == self
    }

    /// This class's skills.
    pub fn skills(self) -> impl Iterator<Item = Skill> {
        Skill::ALL.into_iter().filter(move |&skill| self.has(skill))
    }
}

named_enum! {
    /// A rule that applies to one class only.
    Skill {
        Fortify = "Fortify",
        Hubris = "Hubris",
        Ward = "Ward",
        Survivalist = "Survivalist",
        FiendishFriends = "Fiendish Friends",
        LightSteps = "Light Steps",
    }
}

impl Skill {
    /// The class that has this skill.
    pub const fn class(self) -> Class {
        match self {
            Self::Fortify | Self::Hubris => Class::Warrior,
            Self::Ward => Class::Mage,
            Self::Survivalist => Class::Ranger,
            Self::FiendishFriends | Self::LightSteps => Class::Assassin,
        }
    }
}

named_enum! {
    /// How a Miner is drawn. It has no effect on a run.
    #[derive(Default)]
    Gender {
        #[default]
        Male = "Male",
        Female = "Female",
    }
}

named_enum! {
    /// A starting item, bought with the mint.
    #[derive(Default)]
    Item {
        #[default]
        None = "None",
        HealthPotion = "Health Potion",
        SimpleBracers = "Simple Bracers",
        StrengthPotion = "Strength Potion",
        StrongCoffee = "Strong Coffee",
        CookedDinner = "Cooked Dinner",
        SoldierTraining = "Soldier Training",
        AncientBlessing = "Ancient Blessing",
    }
}

impl Item {
    /// What the item adds at the spawn.
    pub const fn stats(self) -> Stats {
        match self {
            Self::None => stats(0, 0, 0, 0),
            Self::HealthPotion => stats(15, 0, 0, 0),
            Self::SimpleBracers => stats(0, 15, 0, 0),
            Self::StrengthPotion => stats(0, 0, 10, 0),
            Self::StrongCoffee => stats(0, 0, 0, 10),
            Self::CookedDinner => stats(15, 0, 0, 10),
            Self::SoldierTraining => stats(0, 15, 10, 0),
            Self::AncientBlessing => stats(15, 15, 10, 10),
        }
    }

    /// What the item costs, in thirty-seconds of the game's price.
    pub const fn thirty_seconds(self) -> u8 {
        match self {
            Self::None => 0,
            Self::HealthPotion | Self::SimpleBracers => 2,
            Self::StrengthPotion | Self::StrongCoffee => 2,
            Self::CookedDinner | Self::SoldierTraining => 3,
            Self::AncientBlessing => 4,
        }
    }
}
