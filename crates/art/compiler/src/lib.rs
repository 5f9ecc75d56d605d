//! Packs a crate's `sprites/**/*.sprite` into one sheet for each folder of `sprites/`, and names every
//! sprite, ramp, run-time slot and flag as a Rust item. `docs/art.md` describes the source format.
//!
//! A build script calls [`build`], and its crate includes `$OUT_DIR/sprites.rs` where `Flag`,
//! `Ramp`, `Sheet`, `Slot`, `Sprite` and `Tile` are in scope. `dungeon-miners-miner-art` defines those.
#![forbid(unsafe_code)]

mod corners;
mod cover;
mod generate;
mod huffman;
mod pack;
// Tests colour the parsed sources themselves, to check the packers.
#[doc(hidden)]
pub mod parse;
mod path;
mod resolve;
mod tiles;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

pub use generate::{Layout, Packing, compile};
pub use parse::Error;

/// Compiles `sprites/` into `$OUT_DIR`. A mistake in a source fails the build with its file and line.
pub fn build(layout: &Layout) -> io::Result<()> {
    println!("cargo::rerun-if-changed=sprites");
    let mut paths = Vec::new();
    find_sources(Path::new("sprites"), &mut paths)?;
    paths.sort();

    let mut files = Vec::new();
    for path in paths {
        // Bytes that aren't UTF-8 become U+FFFD, which the parser reports with its line.
        let text = String::from_utf8_lossy(&fs::read(&path)?).into_owned();
        files.push((path.to_string_lossy().replace('\\', "/"), text));
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    match compile(layout, &files) {
        Ok(code) => fs::write(out.join("sprites.rs"), code),
        Err(error) => {
            println!("cargo::error={error}");
            Ok(())
        }
    }
}

fn find_sources(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            find_sources(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "sprite") {
            found.push(path);
        }
    }
    Ok(())
}
