//! Packs sprites that go straight into the SVG. `miners/src/tiles.rs` describes the layout and
//! reads it.

use super::cover::{LONGEST_SIDE, Rect, cover};
use super::huffman::{Code, Writer};
use super::pack::{Packed, position};
use super::parse::{Error, MAX_SHADES};
use super::resolve::{Ink, Library, Source, Sprite};

/// Rectangles of one colour.
struct Path {
    colour: u8,
    rects: Vec<Rect>,
}

impl Path {
    /// Each rectangle's column, and its three symbols.
    fn coded(&self) -> impl Iterator<Item = (usize, [u8; 3])> {
        let previous = self.rects.iter().take(1).chain(&self.rects);
        self.rects.iter().zip(previous).map(|(rect, previous)| {
            (rect.x, [rect.y - previous.y, rect.width - 1, rect.height - 1].map(|n| n as u8))
        })
    }
}

pub fn sheet(library: &Library, sprites: &[&Sprite]) -> Result<Packed, Error> {
    let mut colours = Vec::new();
    let mut tiles = Vec::new();
    for sprite in sprites {
        let mut paths = Vec::new();
        for (ink, mut rects) in cover(sprite) {
            let Some(colour) = colour(library, &mut colours, sprite.inks[ink].1) else {
                return sprite.place.error("with it, its sheet has too many colours for a byte");
            };
            for rect in &mut rects {
                (rect.x, rect.y) = (rect.x + sprite.at.0, rect.y + sprite.at.1);
            }
            let near = rects.chunk_by(|a, b| b.y - a.y < LONGEST_SIDE);
            let parts = near.flat_map(|rects| rects.chunks(u8::MAX.into()));
            paths.extend(parts.map(|rects| Path { colour, rects: rects.to_vec() }));
        }
        tiles.push(paths);
    }

    let code = Code::fit(tiles.iter().flatten().flat_map(Path::coded).flat_map(|rect| rect.1));
    let mut bytes = [&code.table(), colours.as_flattened()].concat();
    let mut records = Vec::new();
    for (sprite, paths) in sprites.iter().zip(tiles) {
        records.push(position(&bytes, sprite)?);
        let mut writer = Writer::new(&mut bytes);
        for path in paths {
            writer.bits(path.rects.len() as u32, 8);
            writer.bits(path.colour.into(), 8);
            writer.bits(path.rects[0].y as u32, 6);
            for (x, symbols) in path.coded() {
                writer.bits(x as u32, 6);
                symbols.into_iter().for_each(|symbol| writer.symbol(&code, symbol));
            }
        }
        writer.bits(0, 8);
    }
    // The reader loads eight bytes at a time.
    bytes.extend([0; 8]);
    Ok((bytes, records))
}

/// An ink as a byte: a shade of the run-time ramp, or a place in `colours` counted on from those.
fn colour(library: &Library, colours: &mut Vec<[u8; 3]>, ink: Ink) -> Option<u8> {
    let Source::Ramp(ramp) = ink.source else { return Some(ink.shade as u8) };
    let rgb = library.ramps[ramp].1[ink.shade];
    if !colours.contains(&rgb) {
        colours.push(rgb);
    }
    u8::try_from(MAX_SHADES + colours.iter().position(|&known| known == rgb)?).ok()
}
