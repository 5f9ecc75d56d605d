//! Turns source files into the packed sheets and the Rust items that name their contents.

use std::collections::BTreeMap;

use super::parse::{Error, Place, RampSource, Sources};
use super::resolve::{Library, Sprite, constant};
use super::{pack, tiles};

/// The bytes that one `Sheet::fill` writes.
const LINE: usize = 128;

/// What one crate's sources hold.
pub struct Layout<'a> {
    /// The folders of `sprites/`. Each becomes a sheet.
    pub folders: &'a [(&'a str, Packing)],
    /// Another crate's ramps, by name, which the sources may use as their own.
    pub borrowed_ramps: &'a [(&'a str, &'a [[u8; 3]])],
}

/// How a sheet stores its sprites.
#[derive(Clone, Copy, Debug)]
pub enum Packing {
    /// As pixels, to be layered on a canvas.
    Pixels,
    /// As paths, to go straight into the SVG.
    Tiles,
}

/// Takes each source's path and text, and gives the Rust code of the sheets and their names.
pub fn compile(layout: &Layout, files: &[(String, String)]) -> Result<String, Error> {
    let mut sources = Sources::default();
    for (&(name, shades), line) in layout.borrowed_ramps.iter().zip(1..) {
        let place = Place { file: "the borrowed ramps".to_owned(), line };
        sources.ramps.push(RampSource { place, name: name.to_owned(), shades: shades.to_vec() });
    }
    for (path, text) in files {
        sources.read(path, text)?;
    }
    let library = Library::resolve(&sources)?;

    let folders: Vec<&str> = layout.folders.iter().map(|&(folder, _)| folder).collect();
    let mut sheets: BTreeMap<&str, Vec<&Sprite>> =
        folders.iter().map(|&folder| (folder, vec![])).collect();
    for sprite in &library.sprites {
        match sprite.place.file.split('/').nth(1).and_then(|folder| sheets.get_mut(folder)) {
            Some(sheet) => sheet.push(sprite),
            None => {
                return sprite
                    .place
                    .error(format!("sprites go in a folder: {}", folders.join(", ")));
            }
        }
    }

    let mut code = shared_items(&library);
    for &(name, packing) in layout.folders {
        let sprites = &sheets[name];
        let (bytes, records) = match packing {
            Packing::Pixels => pack::sheet(&library, sprites)?,
            Packing::Tiles => tiles::sheet(&library, sprites)?,
        };
        code += &sheet_items(name, packing, &bytes, sprites, &records);
    }
    Ok(code)
}

fn shared_items(library: &Library) -> String {
    let ramps = library.ramps.iter().map(|(name, shades)| (name, format!("Ramp(&{shades:?})")));
    let slots = library.slots.iter().zip(0..).map(|(name, n)| (name, format!("Slot({n})")));
    let flags = library.flags.iter().zip(0..).map(|(name, n)| (name, format!("Flag(1 << {n})")));
    module("ramps", "Ramp", ramps, "")
        + &module("slots", "Slot", slots, "")
        + &module("flags", "Flag", flags, "")
}

fn sheet_items(
    name: &str,
    packing: Packing,
    bytes: &[u8],
    sprites: &[&Sprite],
    records: &[u16],
) -> String {
    let (kind, sheet) = match packing {
        Packing::Tiles => ("Tile", format!("&Sheet = &{}", as_code(bytes))),
        Packing::Pixels => ("Sprite", format!("Sheet = {}", as_code(bytes))),
    };
    let items =
        sprites.iter().zip(records).map(
            |(Sprite { name: own, flags, .. }, record)| match packing {
                Packing::Tiles => (own, format!("Tile({record})")),
                Packing::Pixels => (own, format!("Sprite {{ record: {record}, flags: {flags} }}")),
            },
        );
    module(name, kind, items, &format!("pub static SHEET: {sheet};\n"))
}

/// A `Sheet` that writes these bytes, sixteen words to a line.
fn as_code(bytes: &[u8]) -> String {
    let lines = bytes.chunks(LINE);
    let count = lines.len();
    let mut code = format!("Sheet::new({count}, |lines| {{\n");
    // A bounds check would put this file's path, and so the builder's folders, in the program.
    code += &format!("let Some(lines) = lines.first_chunk_mut::<{count}>() else {{ return }};\n");
    for (index, line) in lines.enumerate() {
        let mut padded = [0; LINE];
        padded[..line.len()].copy_from_slice(line);
        let words = padded.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
        let words: String = words.map(|word| format!(", {word:#x}")).collect();
        code += &format!("Sheet::fill(&mut lines[{index}]{words});\n");
    }
    code + "})"
}

/// A constant for each item, and `ALL`, which lists them by name and is in no program.
fn module<'a>(
    name: &str,
    kind: &str,
    items: impl Iterator<Item = (&'a String, String)>,
    more: &str,
) -> String {
    let (mut code, mut all) = (format!("pub mod {name} {{\nuse super::*;\n{more}"), String::new());
    for (name, value) in items {
        code += &format!("pub const {}: {kind} = {value};\n", constant(name));
        all += &format!("({name:?}, {}),", constant(name));
    }
    code + &format!("pub const ALL: &[(&str, {kind})] = &[{all}];\n}}\n")
}
