//! The picture of an exploring Miner: the dungeon in cross-section, above a panel.

mod dungeon;
mod figure;
mod gear;
mod panel;
mod pulse;

use dungeon_miners_engine::{Encounter, Miner};

use crate::svg::Svg;
use crate::text::Document;

/// The map is this many pixels a side.
const SIDE: u8 = 170;

/// Enough for all but the fullest maps. More would push many others onto a further page of memory.
const CAPACITY: usize = 29_000;

/// The first of the letters that each kind of repeated shape takes as its ids.
mod ids {
    /// One for each of 18 encounters.
    pub const ICONS: u8 = b'a';
    /// Two for each of 6 floors.
    pub const ROOMS: u8 = b'A';
    /// The slash, and ten digits.
    pub const DIGITS: u8 = b'M';
}

/// The map of a Miner that met `encounters`, one for each chamber that it entered.
pub fn map_svg(miner: &Miner, encounters: &[Encounter]) -> Document {
    let encounters = &encounters[..encounters.len().min(dungeon::ENCOUNTERS)];
    let mut svg = Svg::new(SIDE, CAPACITY);
    dungeon::draw(&mut svg, encounters);
    panel::draw(&mut svg, miner, dungeon::rock_at(encounters.len()));
    svg.finish()
}

pub fn icon_svg(encounter: Encounter) -> Document {
    let mut svg = Svg::new(19, 0);
    svg.tile(dungeon::ICONS[encounter as usize], dungeon::rock_at(0), (0, 0));
    svg.finish()
}

pub fn figure_svg(miner: &Miner) -> Document {
    let mut svg = Svg::new(44, 0);
    pulse::draw_figure(&mut svg, miner, (2, 2));
    svg.finish()
}
