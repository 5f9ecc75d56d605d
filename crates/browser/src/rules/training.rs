//! Hero training: its tables, a hero's power, and what a hoard holds for that hero.

use dungeon_miners_expansions::hero::{
    Attributes, Dungeon, Hoard, Piece, SUPER_BONUS_PERCENT, Slot,
};
use serde_json::{Value, json};

use super::expeditions::goods;

pub fn tables() -> Value {
    json!({
        "slots": Slot::ALL.map(Slot::name),
        "pieces": Piece::all().map(piece).collect::<Value>(),
        "dungeons": Dungeon::ALL.map(dungeon),
        "superBonusPercent": SUPER_BONUS_PERCENT,
    })
}

fn piece(piece: Piece) -> Value {
    json!({
        "names": Slot::ALL.map(|slot| piece.name(slot).join(" ")),
        "rarity": piece.rarity().name(),
        "power": piece.power(),
    })
}

fn dungeon(dungeon: Dungeon) -> Value {
    json!({
        "name": dungeon.name(),
        "difficulty": dungeon.difficulty(),
        "cost": goods(dungeon.cost()),
    })
}

pub fn hero(hero: Attributes) -> Value {
    let equipment: u32 = hero.0.iter().map(|piece| piece.power()).sum();
    json!({
        "attributes": hero.to_string(),
        "equipment": equipment,
        "bonus": hero.power() - equipment,
    })
}

pub fn appraisal(hero: Attributes, hoard: &Hoard) -> Value {
    let find = |slot: Slot| {
        let found = hoard.pieces[usize::from(slot.id())];
        let gain = hoard.gain(hero, slot).map(|after| {
            json!({
                "digit": after.wears(slot).digit(),
                "power": after.power() - hero.power(),
                "isReforged": after.wears(slot) != found,
            })
        });
        json!({ "digit": found.digit(), "gain": gain })
    };
    let appraisal = hoard.appraise(hero);
    json!({
        "hoard": Slot::ALL.map(find),
        "chance": appraisal.probability(),
        "grade": appraisal.grade().name(),
        "message": appraisal.grade().message(),
    })
}
