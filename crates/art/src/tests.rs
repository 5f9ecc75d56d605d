//! Every sprite, the Miners' and the expansions', comes out of its packed sheet exactly as its source
//! draws it.

use std::fs;

use dungeon_miners_miner_art::drawing::sprites::{figure, map, portrait};
use dungeon_miners_miner_art::drawing::{Canvas, Colour, Ramp, SIDE, SLOTS, Slot, Svg, Tracing};
use dungeon_miners_sprite_compiler::parse;
use dungeon_miners_test_support::pixels::Pixels;

use crate::sprites::{items, site};

/// Stands for every run-time ramp.
const GREYS: Ramp = Ramp(&[[1; 3], [2; 3], [3; 3], [4; 3], [5; 3], [6; 3], [7; 3], [8; 3]]);

fn sources() -> parse::Sources {
    let mut sources = parse::Sources::default();
    for folder in ["miners/sprites", "sprites"].iter().flat_map(|root| fs::read_dir(root).unwrap())
    {
        for file in fs::read_dir(folder.unwrap().path()).unwrap() {
            sources.read("", &fs::read_to_string(file.unwrap().path()).unwrap()).unwrap();
        }
    }
    sources
}

/// Colours a sprite's characters one by one, with none of the packer's code.
fn from_source(sources: &parse::Sources, name: &str) -> Vec<u32> {
    let named = |name: &str| sources.sprites.iter().find(|sprite| sprite.name == name);
    let lineage: Vec<_> = std::iter::successors(named(name), |s| named(s.like.as_ref()?)).collect();
    let (left, top) = lineage.iter().find_map(|sprite| sprite.at).unwrap_or_default();
    let mut pixels = vec![0; SIDE * SIDE];
    for (y, (_, row)) in lineage.last().unwrap().rows.iter().enumerate() {
        for (x, character) in row.chars().enumerate().filter(|&(_, c)| c != '.') {
            let mut inks = lineage.iter().flat_map(|sprite| &sprite.inks);
            let (ink, shade) = inks.find_map(|i| Some((i, i.characters.find(character)?))).unwrap();
            let ramp = sources.ramps.iter().find(|ramp| ramp.name == ink.ramp);
            let rgb = ramp.map_or(GREYS.0[shade], |ramp| ramp.shades[shade]);
            pixels[(top + y) * SIDE + left + x] = Colour::rgb(rgb).0;
        }
    }
    pixels
}

fn painted(svg: Svg) -> Vec<u32> {
    Pixels::of(&String::from(svg.finish())).colours
}

#[test]
fn sprites_unpack_and_trace_to_their_sources() {
    let sources = sources();
    let sheets = [
        (&figure::SHEET, figure::ALL),
        (&portrait::SHEET, portrait::ALL),
        (&site::SHEET, site::ALL),
    ];
    let layered: usize = sheets.iter().map(|(_, all)| all.len()).sum();
    assert_eq!(sources.sprites.len(), layered + map::ALL.len() + items::ALL.len());
    for (sheet, all) in sheets {
        for &(name, sprite) in all {
            let mut canvas = Canvas::new(sheet);
            (0..SLOTS as u8).for_each(|slot| canvas.bind(Slot(slot), GREYS));
            canvas.draw(sprite);
            let mut svg = Svg::new(SIDE as u8, 0);
            Tracing::of(&canvas).write(&mut svg);
            assert!(painted(svg) == from_source(&sources, name), "{name}");
        }
    }
}

#[test]
fn tiles_paint_their_sources() {
    let sources = sources();
    for (sheet, all) in [(map::SHEET, map::ALL), (items::SHEET, items::ALL)] {
        for &(name, tile) in all {
            let mut svg = Svg::new(SIDE as u8, 0);
            svg.tile_of(sheet, tile, GREYS, &[(0, 0)]);
            assert!(painted(svg) == from_source(&sources, name), "{name}");
        }
    }
}
