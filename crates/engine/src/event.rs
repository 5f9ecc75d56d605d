//! What can happen to a Miner inside a chamber.

use crate::{Encounter, Gear, Monster};

/// One thing that happened, in the order that it did. `Display` tells it as a sentence.
///
/// Amounts that are restored or stolen are what really changed, after the caps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line explains its fields")]
pub enum Event {
    /// Fortify restored `ap`.
    Fortified { ap: u16 },
    /// Survivalist restored `hp`, and raised the base HP.
    Toughened { hp: u16 },
    /// An earlier curse dealt `damage`.
    CurseLingered { damage: u16 },
    /// The Miner lived to meet the chamber's encounter.
    Met(Encounter),
    /// A battle began with this monster.
    BattleBegan(Monster),
    /// One blow of a battle.
    Struck(Strike),
    /// The monster fell after `turns` turns.
    MonsterSlain { turns: u8 },
    /// A trap dealt a hit of `damage`.
    Trapped { damage: u16 },
    /// A curse took hold and dealt `damage`.
    Cursed { damage: u16 },
    /// Ward turned a curse away.
    Warded,
    /// The Miner gained this much gold.
    FoundGold(u16),
    /// A thief took this much gold.
    Robbed(u16),
    /// The Miner paid the Merchant this much gold, which is 0 if it could afford nothing.
    Paid(u16),
    /// The Miner gained an item.
    Gained(Gear),
    /// The Miner got back `hp` and `ap`.
    Restored { hp: u16, ap: u16 },
    /// A revive was spent, which left the Miner with `hp`.
    Revived { hp: u16 },
    /// The run ended here.
    Died,
    /// The Miner left the last chamber alive.
    Escaped,
}

/// A side in a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fighter {
    /// The Miner.
    Miner,
    /// The monster.
    Monster,
}

/// One blow, and where it left both sides before any revive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strike {
    /// The turn, from 0. Each side strikes at most once in a turn.
    pub turn: u8,
    /// Who struck.
    pub by: Fighter,
    /// The blow's force.
    pub damage: u16,
    /// The Miner's HP.
    pub hp: u16,
    /// The Miner's AP.
    pub ap: u16,
    /// The monster's HP.
    pub monster_hp: u16,
}
