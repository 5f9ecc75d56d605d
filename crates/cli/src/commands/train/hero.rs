//! What the training contract says of a Miner, in the types of the rules.

use std::fmt;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::U256;
use anyhow::{Result, ensure};
use console::style;
use dungeon_miners_abi::ITraining::{appraiseCall, getHeroCall};
use dungeon_miners_expansions::hero::{Appraisal, Attributes, Dungeon, Grade, Piece, Rarity, Slot};
use serde_json::{Value, json};

use crate::expansions::{Expansion, amounts};
use crate::words;

/// A Miner as a hero.
#[derive(Clone, Copy)]
pub struct Hero {
    pub attributes: Attributes,
    pub power: u32,
    /// The part of the power that comes from the Miner's final stats.
    pub miner_power: u32,
    /// How many trainings it has begun.
    pub trainings: u32,
    /// Where its open training is, and the block in which that began.
    pub open: Option<(Dungeon, u64)>,
}

impl Hero {
    pub fn read(training: &Expansion, id: u64, block: Block) -> Result<Self> {
        Self::decode(training, &training.view(&getHeroCall { tokenId: U256::from(id) }, block)?)
    }

    pub fn decode(training: &Expansion, raw: &dungeon_miners_abi::Hero) -> Result<Self> {
        let decoded = Attributes::from_digits(raw.pieces).zip(Dungeon::from_id(raw.dungeon));
        let (attributes, dungeon) = decoded.ok_or_else(|| training.unrecognised())?;
        Ok(Self {
            attributes,
            power: raw.power,
            miner_power: raw.minerPower,
            trainings: raw.trainings,
            open: (raw.startBlock != 0).then_some((dungeon, raw.startBlock)),
        })
    }

    /// The slots in which `later` wears something else.
    pub fn changes(&self, later: &Self) -> Vec<Slot> {
        let differs = |&slot: &Slot| self.attributes.wears(slot) != later.attributes.wears(slot);
        Slot::ALL.into_iter().filter(differs).collect()
    }

    /// The name of its piece in `slot`, in the colour of its rarity.
    pub fn piece(&self, slot: Slot) -> String {
        let piece = self.attributes.wears(slot);
        let name = style(piece.name(slot).join(" "));
        let name = match piece.rarity() {
            Rarity::Normal => name,
            Rarity::Rare => name.cyan(),
            Rarity::Epic => name.magenta(),
            Rarity::Legendary => name.yellow(),
        };
        name.to_string()
    }

    pub fn report(&self) -> Value {
        let describe = |slot: Slot, piece: Piece| {
            json!({
                "slot": slot.name(),
                "name": piece.name(slot).join(" "),
                "rarity": piece.rarity().name(),
                "power": piece.power(),
            })
        };
        json!({
            "attributes": self.attributes.to_string(),
            "power": self.power,
            "miner_power": self.miner_power,
            "super_hero": self.attributes.is_super(),
            "trainings": self.trainings,
            "pieces": Slot::ALL.map(|slot| describe(slot, self.attributes.wears(slot))),
        })
    }
}

/// A hero's chance in one state of a dungeon. `Display` gives "41.2% (grade B)".
#[derive(Clone, Copy)]
pub struct Prospect {
    pub dungeon: Dungeon,
    pub state: u64,
    pub appraisal: Appraisal,
}

impl Prospect {
    pub fn read(training: &Expansion, id: u64, dungeon: Dungeon, block: Block) -> Result<Self> {
        let call = appraiseCall { tokenId: U256::from(id), dungeon: dungeon.id() };
        let raw = training.view(&call, block)?;
        ensure!(raw.outOf > 0, training.unrecognised());
        let appraisal = Appraisal { chance: raw.chance, out_of: raw.outOf };
        Ok(Self { dungeon, state: raw.state, appraisal })
    }

    pub fn grade(&self) -> Grade {
        self.appraisal.grade()
    }

    pub fn chance(&self) -> String {
        words::percent(self.appraisal.probability())
    }

    pub fn report(&self) -> Value {
        json!({
            "name": self.dungeon.name(),
            "cost": amounts(self.dungeon.cost()),
            "state": self.state,
            "chance": self.appraisal.probability(),
            "grade": self.grade().name(),
            "message": self.grade().message(),
        })
    }
}

impl fmt::Display for Prospect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (grade {})", self.chance(), self.grade())
    }
}
