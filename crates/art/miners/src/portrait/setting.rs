//! The frame and backdrop, which tell how a run ended.

use dungeon_miners_engine::{Miner, Status};

use crate::canvas::{Canvas, SIDE};
use crate::sheet::{Ramp, Sprite};
use crate::sprites::{portrait as art, ramps, slots};

/// The map's grid is this many chambers wide.
const CHAMBERS_IN_A_ROW: usize = 8;

/// Every corner ornament is drawn within a square of this side.
const CORNER: usize = 9;

/// The frame as squares laid on one another, lit from the upper left: inset, side and shade.
const BEVEL: [(usize, usize, usize); 4] =
    [(0, SIDE, 1), (0, SIDE - 1, 3), (1, SIDE - 2, 2), (2, SIDE - 4, 0)];

/// A backdrop, the frame's ramp and its corner ornament.
type Setting = (Sprite, Ramp, Sprite);

/// By the grid row of the fatal chamber.
static DEPTHS: [Setting; 6] = [
    (art::BACKDROP_MINE, ramps::FRAME_TIMBER, art::CORNER_TIMBER),
    (art::BACKDROP_CRYPT, ramps::FRAME_STONE, art::CORNER_STONE),
    (art::BACKDROP_GROTTO, ramps::FRAME_JADE, art::CORNER_JADE),
    (art::BACKDROP_LAKE, ramps::FRAME_SAPPHIRE, art::CORNER_SAPPHIRE),
    (art::BACKDROP_FORGE, ramps::FRAME_RUBY, art::CORNER_RUBY),
    (art::BACKDROP_VAULT, ramps::FRAME_AMETHYST, art::CORNER_AMETHYST),
];

const ESCAPE: Setting = (art::BACKDROP_DAWN, ramps::FRAME_TRIUMPH, art::CORNER_TRIUMPH);

/// Covers the whole canvas.
pub fn draw(canvas: &mut Canvas, miner: &Miner) {
    let row = usize::from(miner.chamber) / CHAMBERS_IN_A_ROW;
    let (backdrop, frame, corner) = match miner.status {
        Status::Escaped => ESCAPE,
        _ => DEPTHS[row.min(DEPTHS.len() - 1)],
    };
    for (inset, side, shade) in BEVEL {
        canvas.fill(inset, inset, side, side, frame.shade(shade));
    }
    canvas.draw(backdrop);
    canvas.bind(slots::FRAME, frame);
    let far = (SIDE - CORNER) as i32;
    canvas.draw_at(corner, &[(0, 0), (far, 0), (0, far), (far, far)]);
}
