//! The words for the rules and for what happens in a run, shared by the command and the site.

use core::fmt;

use crate::{Encounter, Event, Fighter, Monster, Skill, Strike};

impl Skill {
    /// What the skill does, in a sentence.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Fortify => "Restores 2 AP in every chamber.",
            Self::Hubris => "Half of every hit goes to HP, instead of a third.",
            Self::Ward => "Curses have no effect.",
            Self::Survivalist => "Restores 3 HP and gains 2 base HP in every chamber.",
            Self::FiendishFriends => "Thieves hand over gear instead of stealing gold.",
            Self::LightSteps => "Traps deal half their damage.",
        }
    }
}

impl Encounter {
    /// What the encounter does, in a sentence.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::Slime | Self::Crawler | Self::PoisonBat | Self::Skeleton => {
                "A battle to the death."
            }
            Self::Trap => "A hit of 32 to 47.",
            Self::Curse => {
                "Takes a tenth of current HP, at least 5, here and in the next 4 chambers."
            }
            Self::Buff => "Blows deal 4 more for 3 chambers.",
            Self::Debuff => "Blows deal 4 less for 3 chambers.",
            Self::Gold => "Gives 2 to 25 gold.",
            Self::Thief => "Takes 1 to 16 gold.",
            Self::Empty => "Nothing happens.",
            Self::Rest => "Restores 7 to 30 HP.",
            Self::Gear => "Gives an item, Uncommon or better.",
            Self::Merchant => "Sells the dearest item affordable, for 25, 50, 75 or 100 gold.",
            Self::Treasure => "Gives 28 to 75 gold and an item, Rare or better.",
            Self::Heal => "Restores half of base HP and half of base AP.",
            Self::Revive => "Gives a revive, which undoes one death.",
            Self::Armory => {
                "Gives an Epic or Legendary item in every slot, and restores all HP and AP."
            }
        }
    }

    /// What the Miner sees on walking in.
    const fn scene(self) -> &'static str {
        match self {
            Self::Slime => "A Slime oozes across the floor.",
            Self::Crawler => "A Crawler stalks out of the deep.",
            Self::PoisonBat => "A Poison Bat swoops from the roof.",
            Self::Skeleton => "A Skeleton rises: a Miner who came before.",
            Self::Trap => "A flagstone clicks underfoot.",
            Self::Curse => "Something old whispers a curse.",
            Self::Buff => "A warm glow lends strength to every blow.",
            Self::Debuff => "A miasma saps the strength from every blow.",
            Self::Gold => "Coins glint in the dust.",
            Self::Thief => "A thief steps out of the shadows.",
            Self::Empty => "The chamber is empty.",
            Self::Rest => "Abandoned bedding offers a short sleep.",
            Self::Gear => "A dead Miner's belongings lie in a heap.",
            Self::Merchant => "A hard old man lays out his wares.",
            Self::Treasure => "A treasure chest stands unlocked.",
            Self::Heal => "A healing spring bubbles from the rock.",
            Self::Revive => "An elixir waits on a ledge: it will undo one death.",
            Self::Armory => "The doors of a lost armory swing open.",
        }
    }
}

impl Event {
    /// Whether a short telling leaves this out: single blows, and skills that act every time.
    pub const fn is_detail(&self) -> bool {
        matches!(
            self,
            Self::Fortified { .. }
                | Self::Toughened { .. }
                | Self::BattleBegan(_)
                | Self::Struck(_)
        )
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fortified { ap } => write!(f, "Fortify restores {ap} AP."),
            Self::Toughened { hp } => write!(f, "Survivalist restores {hp} HP and adds 2 base HP."),
            Self::CurseLingered { damage } => write!(f, "The curse lingers and takes {damage} HP."),
            Self::Met(encounter) => f.write_str(encounter.scene()),
            Self::BattleBegan(Monster { hp, atk, spd }) => {
                write!(f, "It has {hp} HP, {atk} ATK and {spd} SPD.")
            }
            Self::Struck(strike) => strike.fmt(f),
            Self::MonsterSlain { turns: 1 } => f.write_str("It falls in the first turn."),
            Self::MonsterSlain { turns } => write!(f, "It falls after {turns} turns."),
            Self::Trapped { damage } => write!(f, "The trap hits for {damage}."),
            Self::Cursed { damage } => write!(f, "It takes {damage} HP."),
            Self::Warded => f.write_str("Ward turns it away."),
            Self::FoundGold(gold) => write!(f, "The Miner pockets {gold} gold."),
            Self::Robbed(0) => f.write_str("There is no gold to steal."),
            Self::Robbed(gold) => write!(f, "The Miner loses {gold} gold."),
            Self::Paid(0) => f.write_str("The Miner can afford none of them."),
            Self::Paid(gold) => write!(f, "The Miner pays {gold} gold."),
            Self::Gained(gear) => write!(f, "New gear: {gear} ({}).", gear.tier().rarity()),
            Self::Restored { hp: 0, ap: 0 } => f.write_str("The Miner has nothing to recover."),
            Self::Restored { hp, ap: 0 } => write!(f, "The Miner recovers {hp} HP."),
            Self::Restored { hp: 0, ap } => write!(f, "The Miner recovers {ap} AP."),
            Self::Restored { hp, ap } => write!(f, "The Miner recovers {hp} HP and {ap} AP."),
            Self::Revived { hp } => {
                write!(f, "The Miner falls, and the elixir revives it with {hp} HP.")
            }
            Self::Died => f.write_str("The Miner dies."),
            Self::Escaped => f.write_str("Daylight: the Miner escapes!"),
        }
    }
}

impl fmt::Display for Strike {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { turn, by, damage, hp, ap, monster_hp } = *self;
        write!(f, "Turn {}: ", u16::from(turn) + 1)?;
        match by {
            Fighter::Miner => write!(f, "the Miner strikes for {damage}, leaving {monster_hp} HP."),
            Fighter::Monster => {
                write!(f, "the monster hits for {damage}, leaving {hp} HP and {ap} AP.")
            }
        }
    }
}
