//! Turns source files into the packed sheets and the Rust items that name their contents.

use std::collections::BTreeMap;

use super::parse::{Error, Sources};
use super::resolve::{Library, Sprite, constant};
use super::{pack, tiles};

const FOLDERS: [&str; 5] = ["figure", "items", "map", "portrait", "site"];

/// The folders whose sprites are packed as rectangles.
const TILES: [&str; 2] = ["items", "map"];

/// Takes each source's path and text, and gives each output file's name and bytes.
pub fn compile(files: &[(String, String)]) -> Result<Vec<(String, Vec<u8>)>, Error> {
    let mut sources = Sources::default();
    for (path, text) in files {
        sources.read(path, text)?;
    }
    let library = Library::resolve(&sources)?;

    let mut sheets: BTreeMap<&str, Vec<&Sprite>> = FOLDERS.map(|folder| (folder, vec![])).into();
    for sprite in &library.sprites {
        match sprite.place.file.split('/').nth(1).and_then(|folder| sheets.get_mut(folder)) {
            Some(sheet) => sheet.push(sprite),
            None => {
                return sprite
                    .place
                    .error(format!("sprites go in a folder: {}", FOLDERS.join(", ")));
            }
        }
    }

    let mut outputs = Vec::new();
    let mut code = shared_items(&library);
    for (name, sprites) in sheets {
        let pack = if TILES.contains(&name) { tiles::sheet } else { pack::sheet };
        let (bytes, records) = pack(&library, &sprites)?;
        code += &sheet_items(name, &sprites, &records);
        outputs.push((format!("{name}.sheet"), bytes));
    }
    outputs.push(("sprites.rs".to_owned(), code.into_bytes()));
    Ok(outputs)
}

fn shared_items(library: &Library) -> String {
    let ramps = library.ramps.iter().map(|(name, shades)| (name, format!("Ramp(&{shades:?})")));
    let slots = library.slots.iter().zip(0..).map(|(name, n)| (name, format!("Slot({n})")));
    let flags = library.flags.iter().zip(0..).map(|(name, n)| (name, format!("Flag(1 << {n})")));
    module("ramps", "Ramp", ramps, "")
        + &module("slots", "Slot", slots, "")
        + &module("flags", "Flag", flags, "")
}

fn sheet_items(name: &str, sprites: &[&Sprite], records: &[u16]) -> String {
    let bytes = format!("include_bytes!(concat!(env!(\"OUT_DIR\"), \"/{name}.sheet\"))");
    let tiled = TILES.contains(&name);
    let (kind, sheet) = match tiled {
        true => ("Tile", format!("&[u8] = {bytes}")),
        false => ("Sprite", format!("Sheet = Sheet({bytes})")),
    };
    let items =
        sprites.iter().zip(records).map(|(Sprite { name: own, flags, .. }, record)| match tiled {
            true => (own, format!("Tile({record})")),
            false => (own, format!("Sprite {{ record: {record}, flags: {flags} }}")),
        });
    let entry = |sprite: &&Sprite| format!("({:?}, {}),", sprite.name, constant(&sprite.name));
    let all: String = sprites.iter().map(entry).collect();
    let more = format!(
        "pub static SHEET: {sheet};\n#[cfg(test)] pub const ALL: &[(&str, {kind})] = &[{all}];\n"
    );
    module(name, kind, items, &more)
}

fn module<'a>(
    name: &str,
    kind: &str,
    items: impl Iterator<Item = (&'a String, String)>,
    more: &str,
) -> String {
    let item = |(name, value): (&String, String)| {
        format!("pub const {}: {kind} = {value};\n", constant(name))
    };
    let items: String = items.map(item).collect();
    format!("pub mod {name} {{\nuse crate::{{sheet::*, tiles::Tile}};\n{more}{items}}}\n")
}
