//! `dungeon-miners show`.

use std::path::PathBuf;

use alloy_primitives::U256;
use anyhow::Result;
use dungeon_miners_abi::IDungeonMiners::tokenURICall;
use dungeon_miners_engine::{Chamber, Event, Status};
use serde::Serialize;
use serde_json::{Value, json};

use crate::card::{self, Record};
use crate::commands::seal;
use crate::game::Connection;
use crate::output::Output;
use crate::{files, input, picture, story};

/// Show a Miner: its picture, stats, gear, story and chance of escape
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = input::token_id)]
    id: u64,

    /// Save the picture in its `tokenURI` as SVG [default file: miner-ID.svg]
    #[arg(long, value_name = "FILE")]
    svg: Option<Option<PathBuf>>,

    /// Save that picture as PNG [default file: miner-ID.png]
    #[arg(long, value_name = "FILE")]
    png: Option<Option<PathBuf>>,

    /// Tell every blow of every battle
    #[arg(long)]
    blows: bool,

    #[command(flatten)]
    connection: Connection,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    miner: Record,
    escape_chance: Option<f64>,
    story: Vec<Value>,
    files: Vec<String>,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let (id, game) = (args.id, args.connection.open()?);
    let at = game.snapshot()?;
    let (token, roster) = game.roster_of(&at, id)?;
    let (log, prize) = (roster.log(&token), at.prize(id));
    let chance = card::chance(log.miner(), at.curve);

    // The story first, so that the card is what stays on the screen.
    story::tell(out, &log.chambers, args.blows);
    card::draw(out, &token, &log, prize, chance);
    if log.miner().status == Status::Escaped && prize > 0 {
        out.paragraph(format_args!("Its owner collects with `dungeon-miners claim {id}`."));
    }
    if id + u64::from(log.miner().chamber) == at.supply {
        seal::offer(&at, out);
    }

    let mut written = Vec::new();
    if args.svg.is_some() || args.png.is_some() {
        let uri = game.view(&tokenURICall { tokenId: U256::from(id) }, at.view_block())?;
        let svg = picture::from_token_uri(&uri)?;
        for (wanted, extension) in [(&args.svg, "svg"), (&args.png, "png")] {
            let Some(path) = wanted else { continue };
            let path = path.clone().unwrap_or_else(|| format!("miner-{id}.{extension}").into());
            let bytes =
                if extension == "png" { picture::to_png(&svg)? } else { svg.clone().into() };
            files::save(&path, bytes)?;
            out.say(format_args!("Wrote {}", path.display()));
            written.push(path.display().to_string());
        }
    }
    out.report(&Report {
        miner: Record::new(&token, log.miner(), prize),
        escape_chance: chance.map(|odds| odds.chance()),
        story: log.chambers.iter().map(|chamber| chapter(chamber, args.blows)).collect(),
        files: written,
    });
    Ok(())
}

fn chapter(chamber: &Chamber, blows: bool) -> Value {
    let events = chamber.events.iter().filter(|event| blows || !event.is_detail());
    json!({
        "chamber": chamber.after.chamber,
        "encounter": chamber.encounter.name(),
        "events": events.map(Event::to_string).collect::<Vec<_>>(),
        "hp": chamber.after.hp,
        "ap": chamber.after.ap,
    })
}
