//! Pictures of expeditions and hero training that only the site and the command show. No program
//! links them, so their size costs no gas.

mod pieces;

use dungeon_miners_expansions::expedition::{Asset, Rarity, Task};
use dungeon_miners_expansions::hero::Dungeon;
use dungeon_miners_miner_art::drawing::{Canvas, Document, Sprite, Svg, Tracing};
pub use pieces::piece_svg;

use crate::sprites::site::*;

/// A width and a height.
type Size = (u8, u8);

const ICON: Size = (24, 24);
const SCENE: Size = (64, 32);

static ASSETS: [[Sprite; 3]; 4] = [
    [DRILL_COMMON, DRILL_RARE, DRILL_LEGENDARY],
    [PICKAXE_COMMON, PICKAXE_RARE, PICKAXE_LEGENDARY],
    [GLOVES_COMMON, GLOVES_RARE, GLOVES_LEGENDARY],
    [MINE_COMMON, MINE_RARE, MINE_LEGENDARY],
];

static TASKS: [Sprite; 4] = [TASK_BASIC, TASK_ADVANCED, TASK_MASTER, TASK_TREASURE];

static DUNGEONS: [Sprite; 4] = [DUNGEON_WARREN, DUNGEON_TEMPLE, DUNGEON_FORGE, DUNGEON_SPIRE];

pub fn asset_svg(asset: Asset, rarity: Rarity) -> Document {
    alone(ASSETS[asset as usize][rarity as usize], ICON)
}

pub fn task_svg(task: Task) -> Document {
    alone(TASKS[task as usize], ICON)
}

pub fn dungeon_svg(dungeon: Dungeon) -> Document {
    alone(DUNGEONS[dungeon as usize], SCENE)
}

fn alone(sprite: Sprite, size: Size) -> Document {
    let mut canvas = Canvas::new(&SHEET);
    canvas.draw(sprite);
    traced(&canvas, size)
}

fn traced(canvas: &Canvas, (width, height): Size) -> Document {
    let mut svg = Svg::oblong(width, height, 0);
    Tracing::of(canvas).write(&mut svg);
    svg.finish()
}
