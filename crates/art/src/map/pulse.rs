//! The small Miner's outline, and the colours that it pulses in under a curse, a buff or a debuff.

use dungeon_miners_engine::Miner;

use super::Painter;
use crate::canvas::Colour;
use crate::sprites::ramps;
use crate::svg::{Point, Svg};

/// How long one pulse lasts.
const SECONDS: u64 = 2;

/// Adds the figure that is on the canvas. Its silhouette, shifted about, makes an outline and,
/// under an effect, an aura that shows even where nothing is animated.
pub fn stamp_figure(painter: &mut Painter, miner: &Miner, (x, y): Point) {
    let (mut colours, mut count) = ([Colour::CLEAR; 3], 0);
    for (shade, left) in [miner.curse, miner.buff, miner.debuff].into_iter().enumerate() {
        if left > 0 {
            colours[count] = ramps::MAP_PULSE.shade(shade);
            count += 1;
        }
    }
    let colours = &colours[..count];
    let svg = &mut painter.svg;
    let shape = svg.silhouette(&painter.canvas);

    if let Some(&first) = colours.first() {
        let straight = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)];
        let diagonal = [(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)];
        svg.open_shape(&shape, first, [straight, diagonal].as_flattened());
        svg.markup(">");
        take_turns(svg, colours);
    }
    let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    svg.open_shape(&shape, ramps::MAP_OUTLINE.shade(0), &around);
    svg.markup("/>");
    painter.flush(&[(x, y)]);

    if let Some(&first) = colours.first() {
        let svg = &mut painter.svg;
        svg.open_shape(&shape, first, &[(x, y)]);
        svg.markup(r#" opacity="0"><animate attributeName="opacity" values="0;.7;0"#);
        svg.end_animation(SECONDS);
        take_turns(svg, colours);
    }
}

/// Gives the open path each colour for one pulse, and closes it.
fn take_turns(svg: &mut Svg, colours: &[Colour]) {
    svg.markup(r#"<animate attributeName="fill" calcMode="discrete" values=""#);
    for (index, &colour) in colours.iter().enumerate() {
        svg.markup(if index == 0 { "" } else { ";" }).colour(colour);
    }
    svg.end_animation(SECONDS * colours.len() as u64);
    svg.markup("</path>");
}
