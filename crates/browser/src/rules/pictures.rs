//! The art, as SVG.

use dungeon_miners_art as art;
use dungeon_miners_engine::{Choices, Encounter, Gear, Gender, Miner};
use serde::Deserialize;

use super::input::{Id, Run, Token};

#[derive(Deserialize)]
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
}

impl Subject {
    pub fn svg(&self) -> Result<String, &'static str> {
        Ok(match self {
            Self::Collection => art::collection_svg(),
            Self::Encounter { id } => art::icon_svg(id.0),
            Self::Gear { id } => portrait(&model(Gear::from_id(*id).ok_or("no such gear")?)),
            Self::Token { run } => {
                let log = run.log()?;
                let met: Vec<_> = log.chambers.iter().map(|chamber| chamber.encounter).collect();
                art::token_svg(log.miner(), &met)
            }
            Self::Sprite { run } => art::figure_svg(run.log()?.miner()),
            Self::Sample { token } => portrait(&Miner::spawn(&token.hash.0, token.choices())),
        })
    }
}

fn portrait(miner: &Miner) -> String {
    art::parts::portrait_svg(miner).into()
}

fn model(gear: Gear) -> Miner {
    let gender = Gender::ALL[usize::from(gear.id()) % Gender::ALL.len()];
    let choices = Choices { class: gear.class().unwrap_or_default(), gender, ..Choices::default() };
    // A byte below 128 rolls no gear, and different looks for each item.
    let mut miner = Miner::spawn(&[gear.id(); 32], choices);
    miner.gear[usize::from(gear.slot().id())] = gear;
    miner
}
