//! `dungeon-miners show`.

use std::path::PathBuf;

use anyhow::Result;
use dungeon_miners_engine::{Chamber, Event, Status};

use crate::flags::{Connection, values};
use crate::output::{self, Output, card};
use crate::reports::MinerRecord;
use crate::reports::game::{Chapter, Show};

use crate::{files, picture};

/// Show a Miner: its picture, stats, gear, story and chance of escape
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = values::token_id)]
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

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let (id, game) = (args.id, args.connection.open(out).await?);
    let (token, view) = game.view_of_miner(id).await?;
    let (at, log, out_of_date) = (view.at, view.tokens.log(&token), view.out_of_date.as_ref());
    let stake = view.prizes.of(id, log.miner().status);
    let chance = card::chance(log.miner(), at.curve);

    // The story first, so that the card is what stays on the screen.
    card::tell_story(out, &log.chambers, args.blows);
    card::draw(out, &token, &log, stake, chance);
    if stake.claimable > 0 {
        out.paragraph(format_args!("Its owner collects with `dungeon-miners claim {id}`."));
    }
    if matches!(log.miner().status, Status::Exploring | Status::Arriving) {
        out.tell_seasons(&at, game.node().time().await?);
    }
    let reached = id + u64::from(log.miner().chamber);
    if reached == at.supply || reached > at.sealed_supply() {
        out.remind_of_seals(&at);
    }

    let mut written = Vec::new();
    if args.svg.is_some() || args.png.is_some() {
        let svg = picture::from_token_uri(&game.token_uri(&at, id).await?)?;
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
    out.report(&Show {
        block: at.block,
        out_of_date: out_of_date.map(Into::into),
        miner: MinerRecord::new(&token, log.miner(), stake),
        escape_chance: chance.map(|odds| odds.chance()),
        story: log.chambers.iter().map(|chamber| chapter(chamber, args.blows)).collect(),
        files: written,
    });
    output::expect_up_to_date(out_of_date, view.may_be_behind_on(&token))
}

fn chapter(chamber: &Chamber, blows: bool) -> Chapter {
    let events = chamber.events.iter().filter(|event| blows || !event.is_detail());
    Chapter {
        chamber: chamber.after.chamber,
        encounter: chamber.encounter.name(),
        events: events.map(Event::to_string).collect(),
        hp: chamber.after.hp,
        ap: chamber.after.ap,
    }
}
