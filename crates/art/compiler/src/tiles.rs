//! Packs sprites that go straight into the SVG. `miners/src/tiles.rs` describes the layout and
//! reads it.

use super::cover::cover;
use super::pack::{Packed, position};
use super::parse::{Error, MAX_SHADES};
use super::path;
use super::resolve::{Ink, Library, Source, Sprite};

pub fn sheet(library: &Library, sprites: &[&Sprite]) -> Result<Packed, Error> {
    let (mut pairs, mut colours, mut tiles) = (Vec::new(), Vec::new(), Vec::new());
    for sprite in sprites {
        let paths = cover(sprite);
        let mut bytes = vec![paths.len() as u8];
        for (ink, corners) in paths {
            let Some(colour) = colour(library, &mut colours, sprite.inks[ink].1) else {
                return sprite.place.error("with it, its sheet has too many colours for a byte");
            };
            let data = path::data(corners, sprite.at);
            bytes.push(colour);
            bytes.extend((data.len() as u16).to_le_bytes());
            for &pair in format!("{data} ").as_bytes().as_chunks::<2>().0 {
                let Ok(byte) = u8::try_from(place(&mut pairs, pair)) else {
                    return sprite.place.error("with it, its sheet has too many pairs for a byte");
                };
                bytes.push(byte);
            }
        }
        tiles.push(bytes);
    }

    pairs.resize(256, [0; 2]);
    let mut bytes = [pairs.as_flattened(), colours.as_flattened()].concat();
    let mut records = Vec::new();
    for (sprite, tile) in sprites.iter().zip(tiles) {
        records.push(position(&bytes, sprite)?);
        bytes.extend(tile);
    }
    // The reader takes eight bytes at a time.
    bytes.extend([0; 8]);
    Ok((bytes, records))
}

/// An ink as a byte: a shade of the run-time ramp, or a place in `colours` counted on from those.
fn colour(library: &Library, colours: &mut Vec<[u8; 3]>, ink: Ink) -> Option<u8> {
    let Source::Ramp(ramp) = ink.source else { return Some(ink.shade as u8) };
    u8::try_from(MAX_SHADES + place(colours, library.ramps[ramp].1[ink.shade])).ok()
}

/// Where an entry is in a table, to which it is added if it is new.
fn place<T: PartialEq>(table: &mut Vec<T>, entry: T) -> usize {
    table.iter().position(|known| *known == entry).unwrap_or_else(|| {
        table.push(entry);
        table.len() - 1
    })
}
