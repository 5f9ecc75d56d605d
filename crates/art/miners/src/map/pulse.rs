//! The small Miner's outline, and the colours that it pulses in under a curse, a buff or a debuff.

use dungeon_miners_engine::Miner;

use super::figure;
use crate::canvas::Colour;
use crate::sprites::ramps;
use crate::svg::{Point, Svg};
use crate::trace::Tracing;

/// How long one pulse lasts.
const SECONDS: u64 = 2;

/// Draws the small Miner. Its silhouette, shifted about, makes an outline and,
/// under an effect, an aura that shows even where nothing is animated.
pub fn draw_figure(svg: &mut Svg, miner: &Miner, (x, y): Point) {
    let (mut colours, mut count) = ([Colour::CLEAR; 3], 0);
    for (shade, left) in [miner.curse, miner.buff, miner.debuff].into_iter().enumerate() {
        if left > 0 {
            colours[count] = ramps::MAP_PULSE.shade(shade);
            count += 1;
        }
    }
    let colours = &colours[..count];
    let canvas = figure::paint(miner);
    let mut tracing = Tracing::new();

    tracing.trace_silhouette(&canvas);
    if let Some(&first) = colours.first() {
        let straight = [(x - 2, y), (x + 2, y), (x, y - 2), (x, y + 2)];
        let diagonal = [(x - 1, y - 1), (x + 1, y - 1), (x - 1, y + 1), (x + 1, y + 1)];
        tracing.write(svg, Some(first), [straight, diagonal].as_flattened());
        take_turns(svg.reopen().markup(">"), colours);
    }
    let around = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    tracing.write(svg, Some(ramps::MAP_OUTLINE.shade(0)), &around);
    tracing.trace(&canvas);
    tracing.write(svg, None, &[(x, y)]);

    if let Some(&first) = colours.first() {
        tracing.trace_silhouette(&canvas);
        tracing.write(svg, Some(first), &[(x, y)]);
        svg.reopen().markup(r#" opacity="0"><animate attributeName="opacity" values="0;.7;0"#);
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
