//! The reports of `train`.

use alloy_primitives::Address;
use dungeon_miners_client::expansions::{Hero, Prospect};
use dungeon_miners_expansions::hero::Slot;
use serde::Serialize;

use super::{ByResource, reports};

reports!(Overview, Order);

#[derive(Serialize)]
pub struct Overview {
    pub id: u64,
    pub owner: Address,
    pub hero: HeroRecord,
    pub resources: ByResource,
    pub open: Option<Open>,
    /// Empty while a training is open.
    pub dungeons: Vec<DungeonRecord>,
}

#[derive(Serialize)]
pub struct Open {
    pub dungeon: &'static str,
    pub sealed: bool,
    pub outcome: Option<HeroRecord>,
}

#[derive(Serialize)]
pub struct HeroRecord {
    attributes: String,
    power: u32,
    miner_power: u32,
    super_hero: bool,
    trainings: u32,
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
struct Piece {
    slot: &'static str,
    name: String,
    rarity: &'static str,
    power: u32,
}

impl From<&Hero> for HeroRecord {
    fn from(&Hero { attributes, power, miner_power, trainings, .. }: &Hero) -> Self {
        let piece = |slot: Slot| {
            let piece = attributes.wears(slot);
            let (name, rarity) = (piece.name(slot).join(" "), piece.rarity().name());
            Piece { slot: slot.name(), name, rarity, power: piece.power() }
        };
        let (super_hero, pieces) = (attributes.is_super(), Slot::ALL.map(piece).into());
        Self {
            attributes: attributes.to_string(),
            power,
            miner_power,
            super_hero,
            trainings,
            pieces,
        }
    }
}

#[derive(Serialize)]
pub struct DungeonRecord {
    name: &'static str,
    cost: ByResource,
    state: u64,
    chance: f64,
    grade: &'static str,
    message: &'static str,
}

impl From<&Prospect> for DungeonRecord {
    fn from(&Prospect { dungeon, state, appraisal, .. }: &Prospect) -> Self {
        Self {
            name: dungeon.name(),
            cost: dungeon.cost().into(),
            state,
            chance: appraisal.probability(),
            grade: appraisal.grade().name(),
            message: appraisal.grade().message(),
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Order {
    Approve { operator: Address },
    Train { id: u64, dungeon: DungeonRecord },
    Collect { id: u64, gained: u32, lost: bool, changed: Vec<&'static str>, hero: HeroRecord },
}
