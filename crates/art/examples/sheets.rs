//! Writes contact sheets without building the whole command:
//! `cargo run -p dungeon-miners-art --example sheets -- DIR [SHEET]... [SEED]`

use std::path::PathBuf;
use std::process::ExitCode;
use std::{env, fs};

use dungeon_miners_art::gallery::Sheet;

fn main() -> ExitCode {
    match write_sheets() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

fn write_sheets() -> Result<(), String> {
    let mut args = env::args_os().skip(1);
    let folder = PathBuf::from(args.next().ok_or("usage: sheets DIR [SHEET]... [SEED]")?);
    let (mut sheets, mut seed) = (Vec::new(), 0);
    for arg in args {
        let arg = arg.to_string_lossy();
        match (Sheet::ALL.iter().find(|sheet| arg.eq_ignore_ascii_case(sheet.name())), arg.parse())
        {
            (Some(&sheet), _) => sheets.push(sheet),
            (None, Ok(number)) => seed = number,
            (None, Err(_)) => {
                return Err(format!("{arg:?} is no seed, nor one of {:?}", Sheet::ALL));
            }
        }
    }
    for sheet in if sheets.is_empty() { Sheet::ALL } else { &sheets } {
        let path = folder.join(sheet.name()).with_extension("png");
        fs::create_dir_all(&folder)
            .and_then(|()| fs::write(&path, sheet.render(seed).to_png()))
            .map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        println!("{}", path.display());
    }
    Ok(())
}
