//! Between the engine's checked types and the ABI's plain numbers.

use alloc::vec::Vec;
use core::fmt;

use dungeon_miners_engine as engine;
use engine::ledger::{Counts, Funds};
use engine::season::Close;
use engine::{Choices, Class, Encounter, Gear, Gender, Item, LAST_CHAMBER, Looks, Slot, Status};

use crate::{Books, Miner, Season, Standing, Token};

/// A [`Miner`] with an id that the rules do not have, or gear in the wrong slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InvalidMiner;

impl fmt::Display for InvalidMiner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a field of the Miner is out of range")
    }
}

impl core::error::Error for InvalidMiner {}

impl From<&engine::Miner> for Miner {
    fn from(miner: &engine::Miner) -> Self {
        let arriving = miner.status == Status::Arriving;
        Self {
            status: miner.status.id(),
            classId: miner.class.id(),
            gender: miner.gender.id(),
            item: miner.item.id(),
            chamber: miner.chamber,
            baseHp: miner.base_hp,
            baseAp: miner.base_ap,
            hp: miner.hp,
            ap: miner.ap,
            atk: miner.atk,
            spd: miner.spd,
            gold: miner.gold,
            gear: if arriving { [0; 5] } else { miner.gear.map(Gear::id) },
            curse: miner.curse,
            buff: miner.buff,
            debuff: miner.debuff,
            revives: miner.revives,
            looks: miner.looks.to_array(),
        }
    }
}

impl TryFrom<&Miner> for engine::Miner {
    type Error = InvalidMiner;

    fn try_from(miner: &Miner) -> Result<Self, InvalidMiner> {
        checked(miner).ok_or(InvalidMiner)
    }
}

impl Miner {
    /// This Miner and the encounters with these `ids`, as a renderer is given them.
    ///
    /// # Errors
    /// If a field or an id is out of range, or the ids are not as many as the chambers entered.
    pub fn with_encounters(
        &self,
        ids: &[u8],
    ) -> Result<(engine::Miner, Vec<Encounter>), InvalidMiner> {
        let miner = engine::Miner::try_from(self)?;
        if ids.len() != usize::from(miner.chamber) {
            return Err(InvalidMiner);
        }
        let mut encounters = Vec::with_capacity(ids.len());
        for &id in ids {
            encounters.push(Encounter::from_id(id).ok_or(InvalidMiner)?);
        }
        Ok((miner, encounters))
    }
}

fn checked(miner: &Miner) -> Option<engine::Miner> {
    let blank = engine::Miner::arriving(choices(miner.classId, miner.gender, miner.item)?);
    let status = Status::from_id(miner.status)?;
    if status == Status::Arriving {
        return Some(blank);
    }
    let mut gear = blank.gear;
    for slot in Slot::ALL {
        let worn = Gear::from_id(miner.gear[slot as usize])?;
        gear[slot as usize] = (worn.slot() == slot).then_some(worn)?;
    }
    Some(engine::Miner {
        status,
        chamber: (miner.chamber <= LAST_CHAMBER).then_some(miner.chamber)?,
        base_hp: miner.baseHp,
        base_ap: miner.baseAp,
        hp: miner.hp,
        ap: miner.ap,
        atk: miner.atk,
        spd: miner.spd,
        gold: miner.gold,
        gear,
        curse: miner.curse,
        buff: miner.buff,
        debuff: miner.debuff,
        revives: miner.revives,
        looks: Looks::from_array(miner.looks)?,
        ..blank
    })
}

fn choices(class: u8, gender: u8, item: u8) -> Option<Choices> {
    Some(Choices {
        class: Class::from_id(class)?,
        gender: Gender::from_id(gender)?,
        item: Item::from_id(item)?,
    })
}

impl Token {
    /// The player's choices, or `None` if an id is out of range.
    pub fn choices(&self) -> Option<Choices> {
        choices(self.classId, self.gender, self.item)
    }

    /// The token hash, or `None` while the token is arriving.
    pub fn known_hash(&self) -> Option<engine::Hash> {
        (!self.hash.is_zero()).then_some(self.hash.0)
    }
}

impl From<&engine::Standing> for Standing {
    fn from(standing: &engine::Standing) -> Self {
        let &engine::Standing { season, waits_for, round, won, claimable } = standing;
        Self { season, waitsFor: waits_for.id(), round, won, claimable }
    }
}

impl Standing {
    /// `None` if an id is out of range.
    pub fn checked(&self) -> Option<engine::Standing> {
        let &Self { season, waitsFor: wait, round, won, claimable } = self;
        Some(engine::Standing {
            season,
            waits_for: engine::Wait::from_id(wait)?,
            round,
            won,
            claimable,
        })
    }
}

impl Season {
    /// What a replay needs of it.
    pub fn close(&self) -> Close {
        Close { last_id: self.lastId, seed: self.isPlayed.then(|| self.seed.to_be_bytes()) }
    }
}

impl Books {
    /// The ledger's own types.
    pub fn ledger(&self) -> (Counts, Funds) {
        let counts = Counts {
            supply: self.supply,
            sealed: self.sealedSupply,
            closed: self.closedSeasons as u32,
            finales: self.finales as u32,
            last_mint: self.lastMintAt,
            arriving_extras: self.arrivingExtras,
            is_shut_down: self.isShutDown,
        };
        let funds = Funds {
            cut_off: self.cutOff,
            wins: self.wins,
            held: self.held.saturating_to(),
            gifts: self.gifts.saturating_to(),
            sealed_gifts: self.sealedGifts.saturating_to(),
        };
        (counts, funds)
    }
}
