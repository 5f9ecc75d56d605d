//! Hero training: its tables, a hero's power, and what a hoard holds for that hero.

use dungeon_miners_expansions::hero::{
    Attributes, Dungeon, Hoard, Piece, SUPER_BONUS_PERCENT, Slot,
};
use serde::Serialize;

use super::expeditions::{ItemAmount, amounts};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TrainingTables {
    slots: Vec<&'static str>,
    /// By digit.
    pieces: Vec<PieceEntry>,
    dungeons: Vec<DungeonEntry>,
    super_bonus_percent: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PieceEntry {
    /// By slot.
    names: Vec<String>,
    rarity: &'static str,
    power: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct DungeonEntry {
    name: &'static str,
    difficulty: u8,
    cost: Vec<ItemAmount>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct HeroPower {
    attributes: String,
    equipment: u32,
    bonus: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Appraisal {
    /// By slot.
    hoard: Vec<HoardPiece>,
    chance: f64,
    #[cfg_attr(feature = "typescript", ts(type = "Grade"))]
    grade: &'static str,
    message: &'static str,
}

/// A hoard's piece for one slot.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct HoardPiece {
    digit: u8,
    gain: Option<Gain>,
}

/// What the hero could wear in a slot afterwards, and the power that it would add.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Gain {
    digit: u8,
    power: u32,
    is_reforged: bool,
}

pub fn tables() -> TrainingTables {
    TrainingTables {
        slots: Slot::ALL.map(Slot::name).into(),
        pieces: Piece::all().map(piece).collect(),
        dungeons: Dungeon::ALL.map(dungeon).into(),
        super_bonus_percent: SUPER_BONUS_PERCENT,
    }
}

fn piece(piece: Piece) -> PieceEntry {
    PieceEntry {
        names: Slot::ALL.map(|slot| piece.name(slot).join(" ")).into(),
        rarity: piece.rarity().name(),
        power: piece.power(),
    }
}

fn dungeon(dungeon: Dungeon) -> DungeonEntry {
    DungeonEntry {
        name: dungeon.name(),
        difficulty: dungeon.difficulty(),
        cost: amounts(dungeon.cost()),
    }
}

pub fn hero(hero: Attributes) -> HeroPower {
    let equipment: u32 = hero.0.iter().map(|piece| piece.power()).sum();
    HeroPower { attributes: hero.to_string(), equipment, bonus: hero.power() - equipment }
}

pub fn appraisal(hero: Attributes, hoard: &Hoard) -> Appraisal {
    let piece = |slot: Slot| {
        let found = hoard.pieces[usize::from(slot.id())];
        let gain = hoard.gain(hero, slot).map(|after| Gain {
            digit: after.wears(slot).digit(),
            power: after.power() - hero.power(),
            is_reforged: after.wears(slot) != found,
        });
        HoardPiece { digit: found.digit(), gain }
    };
    let appraisal = hoard.appraise(hero);
    Appraisal {
        hoard: Slot::ALL.map(piece).into(),
        chance: appraisal.probability(),
        grade: appraisal.grade().name(),
        message: appraisal.grade().message(),
    }
}
