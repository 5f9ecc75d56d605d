//! The Miner of the film.

use dungeon_miners_engine::{Gear, Looks, Miner};
use dungeon_miners_miner_art::LOOKS;
use dungeon_miners_miner_art::drawing;
use serde::Serialize;

use super::input::Token;
use super::pixels::Pixels;

/// The portrait's layers, from back to front.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Puppet {
    back: Pixels,
    nape: Pixels,
    body: Pixels,
    heads: Heads,
    collar: Pixels,
    hands: Pixels,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Heads {
    own: Pixels,
    fierce: Pixels,
    hurt: Pixels,
    glad: Pixels,
}

pub fn puppet(token: &Token, gear: [u8; 5]) -> Result<Puppet, &'static str> {
    let mut miner = Miner::spawn(&token.hash.0, token.choices());
    for (worn, id) in miner.gear.iter_mut().zip(gear) {
        *worn = Gear::from_id(id).ok_or("no such gear")?;
    }
    let head = |eyes, mouth| {
        let looks = Looks { eye_type: look(eyes), mouth: look(mouth), ..miner.looks };
        Pixels::from(&drawing::Puppet::new(&Miner { looks, ..miner }).head)
    };
    let layers = &drawing::Puppet::new(&miner);
    Ok(Puppet {
        back: (&layers.back).into(),
        nape: (&layers.nape).into(),
        body: (&layers.body).into(),
        heads: Heads {
            own: (&layers.head).into(),
            fierce: head("Fierce", "Snarl"),
            hurt: head("Weary", "Frown"),
            glad: head("Bright", "Laugh"),
        },
        collar: (&layers.collar).into(),
        hands: (&layers.hands).into(),
    })
}

fn look(name: &str) -> u8 {
    let id = LOOKS.iter().find_map(|look| look.values().position(|value| value == name));
    id.expect("the art has this look") as u8
}
