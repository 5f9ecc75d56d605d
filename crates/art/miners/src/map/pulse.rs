//! The small Miner's outline, and the colours that it pulses in under a curse, a buff or a debuff.

use dungeon_miners_engine::Miner;

use super::figure;
use crate::colour::Colour;
use crate::contour::{Pen, Shape};
use crate::sprites::ramps;
use crate::svg::{Point, Svg};
use crate::trace::Tracing;

/// How long one pulse lasts.
const SECONDS: u64 = 2;

/// How the silhouette is shifted about, to make the outline and the aura.
const OUTLINE: [&str; 4] = [r#" x="-1""#, r#" x="1""#, r#" y="-1""#, r#" y="1""#];
const AURA: [&str; 8] = [
    r#" x="-2""#,
    r#" x="2""#,
    r#" y="-2""#,
    r#" y="2""#,
    r#" x="-1" y="-1""#,
    r#" x="1" y="-1""#,
    r#" x="-1" y="1""#,
    r#" x="1" y="1""#,
];

type Id = [u8; 6];

/// Draws the small Miner. Its silhouette, shifted about, makes an outline and,
/// under an effect, an aura that shows even where nothing is animated.
pub fn draw_figure(svg: &mut Svg, miner: &Miner, place: Point) {
    let (mut colours, mut count) = ([Colour::CLEAR; 3], 0);
    for (shade, left) in [miner.curse, miner.buff, miner.debuff].into_iter().enumerate() {
        if left > 0 {
            colours[count] = ramps::MAP_PULSE.shade(shade);
            count += 1;
        }
    }
    let colours = &colours[..count];
    let (tracing, mut pen) = (Tracing::of(&figure::paint(miner)), Pen::new());
    let silhouette = tracing.silhouette();
    let id = id_of(&silhouette);
    pen.outline(u64::MAX, |y, _| silhouette[y]);

    svg.moved(place, |svg| {
        svg.markup(r#"<g fill-rule="evenodd"><defs><path id=""#).text.push_bytes(&id);
        svg.text.through_window(|out| pen.write(out.put(br#"" d=""#)));
        svg.markup("</defs>");
        if !colours.is_empty() {
            open_pulse(svg, colours, "");
            close_with_copies(svg, &id, &AURA);
        }
        svg.markup(r#"<g fill=""#).colour(ramps::MAP_OUTLINE.shade(0));
        close_with_copies(svg.markup(r#"">"#), &id, &OUTLINE);
        tracing.write_with(&mut pen, svg);
        if !colours.is_empty() {
            open_pulse(svg, colours, r#" opacity="0""#);
            svg.markup(r#"<animate attributeName="opacity" values="0;.7;0"#).end_animation(SECONDS);
            close_with_copies(svg, &id, &[""]);
        }
        svg.markup("</g>");
    });
}

/// Letters from a hash of the shape, so that two Miners' pictures can share a page.
fn id_of(shape: &Shape) -> Id {
    let mix =
        |hash: u64, row: &u64| (hash.rotate_left(31) ^ row).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let hash = shape.iter().fold(0, mix);
    let [_, _, letters @ ..] =
        ((hash & 0x0f0f_0f0f_0f0f_0f0f) + 0x6161_6161_6161_6161).to_le_bytes();
    letters
}

/// Begins a group that takes each colour for one pulse.
fn open_pulse(svg: &mut Svg, colours: &[Colour], attributes: &str) {
    svg.markup(r#"<g fill=""#).colour(colours[0]);
    svg.markup("\"").markup(attributes);
    svg.markup(r#"><animate attributeName="fill" calcMode="discrete" values=""#);
    for (index, &colour) in colours.iter().enumerate() {
        svg.markup(if index == 0 { "" } else { ";" }).colour(colour);
    }
    svg.end_animation(SECONDS * colours.len() as u64);
}

/// Draws the silhouette with each shift, and ends the group.
fn close_with_copies(svg: &mut Svg, id: &Id, shifts: &[&str]) {
    for shift in shifts {
        svg.text.push(r##"<use href="#"##).push_bytes(id).push("\"").push(shift).push("/>");
    }
    svg.markup("</g>");
}
