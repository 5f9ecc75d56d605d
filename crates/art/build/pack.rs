//! Lays a sheet's sprites out as bytes. `src/sheet.rs` describes the layout and reads it.

use std::collections::BTreeMap;

use super::parse::Error;
use super::resolve::{Ink, Library, Source, Sprite};

/// An ink group's source counts run-time slots up to here, and the sheet's colours from here.
const FIRST_COLOUR: usize = 32;

/// The sheet's bytes, and where each sprite's record starts.
pub fn sheet(library: &Library, sprites: &[&Sprite]) -> Result<(Vec<u8>, Vec<u16>), Error> {
    let mut bytes = Vec::new();
    let mut ramps = BTreeMap::new();
    for (_, ink) in sprites.iter().flat_map(|sprite| &sprite.inks) {
        if let Source::Ramp(ramp) = ink.source {
            ramps.entry(ramp).or_insert_with(|| {
                let first = bytes.len() / 3;
                bytes.extend(library.ramps[ramp].1.as_flattened());
                FIRST_COLOUR + first
            });
        }
    }
    let mut shapes = BTreeMap::new();
    let mut records = Vec::new();
    for sprite in sprites {
        let shape = *shapes.entry((sprite.width, &sprite.pixels)).or_insert_with(|| {
            let start = bytes.len();
            bytes.extend([sprite.width as u8, (sprite.pixels.len() / sprite.width) as u8]);
            for run in sprite.pixels.chunk_by(|a, b| a == b).flat_map(|run| run.chunks(8)) {
                bytes.push(run[0] << 3 | (run.len() as u8 - 1));
            }
            start
        });
        let Ok(record) = u16::try_from(bytes.len()) else {
            return sprite.place.error("with this sprite the sheet passes 64 KiB");
        };
        records.push(record);
        bytes.extend((shape as u16).to_le_bytes());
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
    Ok((bytes, records))
}
