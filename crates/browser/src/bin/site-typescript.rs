//! Writes the site's `protocol.ts`, `constants.ts` and `film-art.ts` into a folder.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use dungeon_miners_browser::typescript::{constants, film_art, protocol};

const HEADER: &str = "// Generated from crates/browser by scripts/build-sdk.sh. Do not edit.\n\n";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: site-typescript FOLDER")?);
    let modules =
        [("protocol.ts", protocol()), ("constants.ts", constants()), ("film-art.ts", film_art())];
    for (name, module) in modules {
        fs::write(folder.join(name), format!("{HEADER}{module}"))?;
    }
    Ok(())
}
