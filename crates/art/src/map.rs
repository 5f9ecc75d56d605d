//! The picture of an exploring Miner: the dungeon in cross-section, above a panel.

mod dungeon;
mod figure;
mod gear;
mod panel;
mod pulse;

use dungeon_miners_engine::{Encounter, Miner};

use crate::canvas::Canvas;
use crate::sheet::Sprite;
use crate::sprites::map::SHEET;
use crate::svg::{Point, Svg};
use crate::text::Document;

/// The map is this many pixels a side.
const SIDE: u8 = 170;

/// The map of a Miner that met `encounters`, one for each chamber that it entered.
pub fn map_svg(miner: &Miner, encounters: &[Encounter]) -> Document {
    let encounters = &encounters[..encounters.len().min(dungeon::ENCOUNTERS)];
    let mut painter = Painter::new(SIDE, 44_000 + 900 * encounters.len());
    dungeon::draw(&mut painter, encounters);
    panel::draw(&mut painter, miner, dungeon::rock_at(encounters.len()));
    painter.svg.finish()
}

pub fn icon_svg(encounter: Encounter) -> Document {
    let mut painter = Painter::new(19, 0);
    painter.canvas.draw_at(dungeon::ICONS[encounter as usize], -2, -2);
    painter.flush(&[(0, 0)]);
    painter.svg.finish()
}

pub fn figure_svg(miner: &Miner) -> Document {
    let mut painter = Painter::new(44, 0);
    figure::paint(&mut painter.canvas, miner);
    pulse::stamp_figure(&mut painter, miner, (2, 2));
    painter.svg.finish()
}

/// Builds the map from layers, each drawn on the one small canvas.
struct Painter {
    svg: Svg,
    canvas: Canvas,
}

impl Painter {
    fn new(side: u8, capacity: usize) -> Self {
        Self { svg: Svg::new(side, capacity), canvas: Canvas::new(&SHEET) }
    }

    /// Adds what is on the canvas at each of `places`, and starts a new layer.
    fn flush(&mut self, places: &[Point]) {
        self.svg.stamp(&self.canvas, places);
        self.canvas.clear();
    }

    /// Adds a layer of `sprites` at each of `places`.
    fn stamp(&mut self, sprites: &[Sprite], places: &[Point]) {
        if !places.is_empty() {
            sprites.iter().for_each(|&sprite| self.canvas.draw(sprite));
            self.flush(places);
        }
    }
}
