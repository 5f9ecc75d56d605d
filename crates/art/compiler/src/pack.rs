//! Packs sprites that are drawn on a canvas. `miners/src/sheet.rs` describes the layout and reads it.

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
    // The best steps depend on the codes, and the best codes on the steps.
    let mut codes = [0, 1].map(|_| Code::fit(0..32));
    let mut shapes = BTreeMap::new();
    for _ in 0..3 {
        shapes.extend(sprites.iter().map(|s| ((s.width, &s.pixels), steps(s, &codes))));
        codes = [0, 1].map(|half| Code::fit(shapes.values().flatten().map(|step| step[half])));
    }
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

/// The steps that take the fewest bits. Each is two symbols: a change of ink, and a copy.
fn steps(sprite: &Sprite, codes: &[Code; 2]) -> Vec<[u8; 2]> {
    let (pixels, width) = (&sprite.pixels, sprite.width);
    let before = |at: usize, distance| at.checked_sub(distance).map_or(0, |from| pixels[from]);
    // From each pixel to the end: the least cost, and the first step of that way.
    let mut best = vec![(0, [0; 2]); pixels.len() + 1];
    for at in (0..pixels.len()).rev() {
        let ink = pixels[at].wrapping_sub(before(at, 1)) % 32;
        best[at].0 = u32::MAX;
        for (direction, distance) in [1, width, width + 1, width - 1].into_iter().enumerate() {
            // Only a copy from the left may overlap what it writes.
            let longest = if direction == 0 { LONGEST_COPY } else { distance.min(LONGEST_COPY) };
            let next = (at + 1..pixels.len()).take(longest);
            for count in 0..=next.take_while(|&to| pixels[to] == before(to, distance)).count() {
                let copy = (direction << 3 | count) as u8;
                let cost = codes[0].length(ink) + codes[1].length(copy) + best[at + 1 + count].0;
                best[at] = best[at].min((cost, [ink, copy]));
            }
        }
    }
    let (mut steps, mut at) = (Vec::new(), 0);
    while at < pixels.len() {
        steps.push(best[at].1);
        at += 1 + usize::from(best[at].1[1] % 8);
    }
    steps
}
