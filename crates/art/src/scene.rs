//! The door at the foot of the mountain: an arriving Miner's picture, and the collection's.

use dungeon_miners_engine::Class;

use crate::canvas::Canvas;
use crate::sheet::Ramp;
use crate::sprites::map::*;
use crate::sprites::{ramps, slots};
use crate::svg;
use crate::text::Document;

/// The colour of each class's travelling cloak.
static CLOAKS: [Ramp; 4] = [ramps::CRIMSON, ramps::VIOLET, ramps::FOREST, ramps::MIST];

/// A Miner whose looks are not yet rolled, so it is seen from behind.
pub fn arriving(class: Class) -> Document {
    let mut canvas = Canvas::new(&SHEET);
    canvas.bind(slots::CLOAK, CLOAKS[class as usize]);
    canvas.draw(SCENE_MOUNTAIN);
    canvas.draw(SCENE_TRAVELLER);
    svg::whole(&canvas)
}

pub fn collection() -> Document {
    let mut canvas = Canvas::new(&SHEET);
    canvas.draw(SCENE_MOUNTAIN);
    canvas.draw(SCENE_TITLE);
    svg::whole(&canvas)
}
