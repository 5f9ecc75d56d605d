//! The art, as SVG.

use dungeon_miners_art as art;
use dungeon_miners_engine::{Choices, Encounter, Gear, Gender, Miner};
use dungeon_miners_expansions::expedition::{Asset, Rarity, Task};
use dungeon_miners_expansions::hero::{Dungeon, Piece, Slot};
use dungeon_miners_miner_art as miner_art;
use serde::Deserialize;

use super::input::{Id, ItemId, Run, Token};

/// What a picture shows.
#[derive(Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "of", rename_all = "camelCase")]
pub enum Subject {
    Collection,
    Encounter {
        id: Id<Encounter>,
    },
    /// A plain Miner in this one item.
    Gear {
        id: u8,
    },
    /// What `tokenURI` shows.
    Token {
        run: Run,
    },
    /// The map's small Miner.
    Sprite {
        run: Run,
    },
    /// The portrait of a Miner as it spawns.
    Sample {
        token: Token,
    },
    /// What an item's `uri` shows.
    Item {
        id: ItemId,
    },
    ItemIcon {
        id: ItemId,
    },
    Asset {
        id: Id<Asset>,
        rarity: Id<Rarity>,
    },
    Task {
        id: Id<Task>,
    },
    Piece {
        slot: Id<Slot>,
        digit: u8,
    },
    Dungeon {
        id: Id<Dungeon>,
    },
}

impl Subject {
    pub fn svg(&self) -> Result<String, &'static str> {
        Ok(match self {
            Self::Collection => miner_art::collection_svg(),
            Self::Encounter { id } => miner_art::icon_svg(id.0),
            Self::Gear { id } => portrait(&model(Gear::from_id(*id).ok_or("no such gear")?)),
            Self::Token { run } => {
                let log = run.log()?;
                let met: Vec<_> = log.chambers.iter().map(|chamber| chamber.encounter).collect();
                miner_art::token_svg(log.miner(), &met)
            }
            Self::Sprite { run } => miner_art::figure_svg(run.log()?.miner()),
            Self::Sample { token } => portrait(&Miner::spawn(&token.hash.0, token.choices())),
            Self::Item { id } => art::item_svg(id.0),
            Self::ItemIcon { id } => art::item_icon_svg(id.0),
            Self::Asset { id, rarity } => art::asset_svg(id.0, rarity.0),
            Self::Task { id } => art::task_svg(id.0),
            Self::Piece { slot, digit } => {
                art::piece_svg(slot.0, Piece::from_digit(*digit).ok_or("no such piece")?)
            }
            Self::Dungeon { id } => art::dungeon_svg(id.0),
        })
    }
}

fn portrait(miner: &Miner) -> String {
    miner_art::parts::portrait_svg(miner).into()
}

fn model(gear: Gear) -> Miner {
    let gender = Gender::ALL[usize::from(gear.id()) % Gender::ALL.len()];
    let choices = Choices { class: gear.class().unwrap_or_default(), gender, ..Choices::default() };
    // A byte below 128 rolls no gear, and different looks for each item.
    let mut miner = Miner::spawn(&[gear.id(); 32], choices);
    miner.gear[usize::from(gear.slot().id())] = gear;
    miner
}
