//! Packs sprites that are drawn on a canvas. `src/sheet.rs` describes the layout and reads it.

use std::collections::BTreeMap;

use super::huffman::{Code, Writer};
use super::parse::Error;
use super::resolve::{Ink, Library, Source, Sprite};

/// An ink group's source counts run-time slots up to here, and the sheet's colours from here.
const FIRST_COLOUR: usize = 32;
/// The most pixels that one step copies.
const LONGEST_COPY: usize = 7;

/// A sheet's bytes, and where each sprite's record starts.
pub type Packed = (Vec<u8>, Vec<u16>);

pub fn sheet(library: &Library, sprites: &[&Sprite]) -> Result<Packed, Error> {
    let shapes: BTreeMap<_, _> =
        sprites.iter().map(|sprite| ((sprite.width, &sprite.pixels), steps(sprite))).collect();
    let codes = [0, 1].map(|half| Code::fit(shapes.values().flatten().map(|step| step[half])));
    let mut bytes = codes.each_ref().map(Code::table).concat();
    let ramps = write_ramps(&mut bytes, library, sprites);

    let mut starts = BTreeMap::new();
    for (&(width, pixels), steps) in &shapes {
        starts.insert((width, pixels), bytes.len());
        bytes.extend([width as u8, (pixels.len() / width) as u8]);
        let mut writer = Writer::new(&mut bytes);
        for &[ink, copy] in steps {
            writer.symbol(&codes[0], ink);
            writer.symbol(&codes[1], copy);
        }
    }

    let mut records = Vec::new();
    for sprite in sprites {
        records.push(position(&bytes, sprite)?);
        bytes.extend((starts[&(sprite.width, &sprite.pixels)] as u16).to_le_bytes());
        let inks: Vec<Ink> = sprite.inks.iter().map(|&(_, ink)| ink).collect();
        let groups = inks.chunk_by(|a, b| a.source == b.source && a.shade < b.shade);
        bytes.extend([sprite.at.0 as u8, sprite.at.1 as u8, groups.clone().count() as u8]);
        for group in groups {
            let source = match group[0].source {
                Source::Slot(slot) => slot,
                Source::Ramp(ramp) => ramps[&ramp],
            };
            bytes.extend((source as u16).to_le_bytes());
            bytes.push(group.iter().map(|ink| 1 << ink.shade).sum());
        }
    }
    // The reader loads eight bytes at a time.
    bytes.extend([0; 8]);
    Ok((bytes, records))
}

/// Where the next byte goes, which a sprite's handle holds in 16 bits.
pub fn position(bytes: &[u8], sprite: &Sprite) -> Result<u16, Error> {
    u16::try_from(bytes.len()).or_else(|_| sprite.place.error("its sheet is over 64 KiB"))
}

/// Writes the ramps that `sprites` use, and gives each one's number as an ink group's source.
fn write_ramps(bytes: &mut Vec<u8>, all: &Library, sprites: &[&Sprite]) -> BTreeMap<usize, usize> {
    let (start, mut sources) = (bytes.len(), BTreeMap::new());
    for (_, ink) in sprites.iter().flat_map(|sprite| &sprite.inks) {
        if let Source::Ramp(ramp) = ink.source {
            sources.entry(ramp).or_insert_with(|| {
                let source = FIRST_COLOUR + (bytes.len() - start) / 3;
                bytes.extend(all.ramps[ramp].1.as_flattened());
                source
            });
        }
    }
    sources
}

/// Each step's two symbols: the change of ink, and the longest copy that can follow it.
fn steps(sprite: &Sprite) -> Vec<[u8; 2]> {
    let (pixels, width) = (&sprite.pixels, sprite.width);
    let before = |at: usize, distance| at.checked_sub(distance).map_or(0, |from| pixels[from]);
    let (mut steps, mut at) = (Vec::new(), 0);
    while at < pixels.len() {
        let copy = |(direction, distance): (usize, usize)| {
            // Only a copy from the left may overlap what it writes.
            let longest = if direction == 0 { LONGEST_COPY } else { distance.min(LONGEST_COPY) };
            let next = (at + 1..pixels.len()).take(longest);
            (direction, next.take_while(|&to| pixels[to] == before(to, distance)).count())
        };
        // Reversed, so that a tie goes to the commoner direction.
        let directions = [1, width, width + 1, width - 1].into_iter().enumerate().rev();
        let (direction, count) = directions.map(copy).max_by_key(|copy| copy.1).unwrap_or_default();
        steps.push([pixels[at].wrapping_sub(before(at, 1)) % 32, (direction << 3 | count) as u8]);
        at += 1 + count;
    }
    steps
}
