//! `dungeon-miners gallery`.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use dungeon_miners_art::gallery::Sheet;

use crate::files;
use crate::flags::values;
use crate::output::Output;
use crate::reports::offline::{Gallery, SavedSheet};

/// Draw contact sheets of all the art, as PNG
///
/// `items` has every gear item, `looks` every look, and `encounters` every icon of the map.
/// `miners` and `maps` show random runs, `scenes` the frames and backdrops, and `expansions` the
/// art of expeditions and hero training.
#[derive(clap::Args)]
pub struct Args {
    /// The sheets to draw [default: all]
    #[arg(value_name = "SHEET", ignore_case = true, value_parser = sheet())]
    sheets: Vec<Sheet>,

    /// The folder for the sheets
    #[arg(long, value_name = "DIR", default_value = "gallery")]
    out: PathBuf,

    /// Picks the random runs
    #[arg(long, default_value = "0", value_parser = values::whole)]
    seed: u64,
}

fn sheet() -> impl TypedValueParser<Value = Sheet> {
    PossibleValuesParser::new(Sheet::ALL.iter().map(|sheet| sheet.name())).try_map(|name| {
        let sheet = Sheet::ALL.iter().find(|sheet| sheet.name().eq_ignore_ascii_case(&name));
        sheet.copied().ok_or("no such sheet")
    })
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    files::make_folder(&args.out)?;
    let mut written = Vec::new();
    for sheet in if args.sheets.is_empty() { Sheet::ALL } else { &args.sheets } {
        let (image, path) =
            (sheet.render(args.seed), args.out.join(format!("{}.png", sheet.name())));
        files::save(&path, image.to_png())?;
        let (path, width, height) = (path.display().to_string(), image.width(), image.height());
        out.say(format_args!("Wrote {path}, {width}×{height}"));
        written.push(SavedSheet { name: sheet.name(), path, width, height });
    }
    out.report(&Gallery { sheets: written });
    Ok(())
}
