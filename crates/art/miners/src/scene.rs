//! The door at the foot of the mountain: an arriving Miner's picture, and the collection's.

use dungeon_miners_engine::Class;

use crate::sheet::Ramp;
use crate::sprites::map::*;
use crate::sprites::ramps;
use crate::svg::Svg;
use crate::text::Document;
use crate::tiles::Tile;

/// The colour of each class's travelling cloak.
static CLOAKS: [Ramp; 4] = [ramps::CRIMSON, ramps::VIOLET, ramps::FOREST, ramps::MIST];

/// A Miner whose looks are not yet rolled, so it is seen from behind.
pub fn arriving(class: Class) -> Document {
    before_the_mountain(SCENE_TRAVELLER, CLOAKS[class as usize])
}

pub fn collection() -> Document {
    before_the_mountain(SCENE_TITLE, ramps::GOLD)
}

fn before_the_mountain(subject: Tile, ramp: Ramp) -> Document {
    let mut svg = Svg::new(64, 6_000);
    svg.tile(SCENE_MOUNTAIN, ramp, (0, 0));
    svg.tile(subject, ramp, (0, 0));
    svg.finish()
}
