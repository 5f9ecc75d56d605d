//! A name for each byte that the rules read from a hash.

use crate::stats::{Stats, stats};
use crate::{Encounter, Hash, Slot, Tier};

/// The rolls in a token hash or an encounter hash.
#[derive(Clone, Copy)]
pub(crate) struct Roll<'a>(pub &'a Hash);

impl Roll<'_> {
    /// What chance adds to a Miner at its spawn, or to a monster (which has no use for AP).
    pub fn stats(self) -> Stats {
        stats(self.0[0] % 48, self.0[1] % 24, self.0[2] % 24, self.0[3] % 24)
    }

    pub fn encounter(self) -> Encounter {
        Encounter::from_roll(u16::from_be_bytes([self.0[14], self.0[15]]))
    }

    pub fn trap_damage(self) -> u16 {
        32 + u16::from(self.0[2] % 16)
    }

    pub fn gold_found(self) -> u16 {
        2 + u16::from(self.0[8] % 24)
    }

    pub fn gold_stolen(self) -> u16 {
        1 + u16::from(self.0[8] % 16)
    }

    pub fn treasure_gold(self) -> u16 {
        28 + u16::from(self.0[8] % 48)
    }

    pub fn rest_hp(self) -> u16 {
        7 + u16::from(self.0[9] % 24)
    }

    /// The slot of the one item that a chamber may yield.
    pub fn slot(self) -> Slot {
        Slot::ALL[usize::from(self.0[13] % 5)]
    }

    fn gear(self, slot: Slot) -> u8 {
        self.0[16 + usize::from(slot.id())]
    }

    pub fn spawn_tier(self, slot: Slot) -> Tier {
        Tier::from_roll(self.gear(slot))
    }

    /// Uncommon or Rare.
    pub fn thief_tier(self) -> Tier {
        Tier::from_roll(128 + self.gear(self.slot()) % 123)
    }

    /// Uncommon or better.
    pub fn found_tier(self) -> Tier {
        Tier::from_roll(128 + self.gear(self.slot()) % 128)
    }

    /// Rare or better.
    pub fn treasure_tier(self) -> Tier {
        Tier::from_roll(224 + self.gear(self.slot()) % 32)
    }

    pub fn armory_tier(self, slot: Slot) -> Tier {
        Tier(if self.gear(slot) % 4 == 3 { 10 } else { 9 })
    }

    /// The price and tier of the dearest item that `gold` buys from the Merchant.
    pub fn purchase(self, gold: u16) -> Option<(u16, Tier)> {
        let roll = self.gear(self.slot());
        match gold {
            100.. => Some((100, Tier(10))),
            75.. => Some((75, Tier(8 + roll % 2))),
            50.. => Some((50, Tier(5 + roll % 3))),
            25.. => Some((25, Tier(1 + roll % 4))),
            _ => None,
        }
    }
}

/// The rolls in the hash of one turn of a battle.
pub(crate) struct TurnRoll(pub Hash);

impl TurnRoll {
    pub fn miner_speed(&self) -> u16 {
        u16::from(self.0[6] % 24)
    }

    pub fn monster_speed(&self) -> u16 {
        u16::from(self.0[7] % 24)
    }

    pub fn miner_swing(&self) -> i16 {
        swing(self.0[13])
    }

    pub fn monster_swing(&self) -> i16 {
        swing(self.0[14])
    }
}

fn swing(byte: u8) -> i16 {
    const SWINGS: [i8; 8] = [-4, -3, -2, -1, 1, 2, 3, 4];
    SWINGS[usize::from(byte % 8)].into()
}
