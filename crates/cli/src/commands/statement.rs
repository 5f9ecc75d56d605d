//! `dungeon-miners statement`.

mod csv;
mod dates;
mod table;

use std::io::{self, IsTerminal};
use std::ops::RangeInclusive;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use dungeon_miners_client::Notice;
use dungeon_miners_client::statement::Statement;

use crate::flags::{Connection, values};
use crate::output::{self, Output};
use crate::reports::statement::{MovementRecord, TotalsRecord};
use crate::text::format::{self, eth};

/// How often progress is told where there is no terminal to draw a bar on.
const PROGRESS_EVERY: Duration = Duration::from_secs(10);

const DATES: &str = "\
Dates are in UTC, unless a time has an offset. Both ends are included, and a date stands for all of
itself: --from 2027-01 --to 2027-03-31 is the whole quarter. The first run reads the whole game, to
check it against the contract. Later runs read only what is new.";

/// List every movement of the game's ETH, with totals
#[derive(clap::Args)]
#[command(after_help = DATES)]
pub struct Args {
    /// The first date: 2027-01-31, 2027-01, "31 Jan 2027", "2027-01-31 09:30+01:00" or yesterday
    #[arg(long, visible_alias = "since", value_name = "DATE", value_parser = dates::seconds_of)]
    from: Option<RangeInclusive<u64>>,

    /// The last date, which is included
    #[arg(long, visible_alias = "until", value_name = "DATE", value_parser = dates::seconds_of)]
    to: Option<RangeInclusive<u64>>,

    /// The first block
    #[arg(long, value_name = "BLOCK", value_parser = values::whole, conflicts_with = "from")]
    from_block: Option<u64>,

    /// The last block, which is included
    #[arg(long, value_name = "BLOCK", value_parser = values::whole, conflicts_with = "to")]
    to_block: Option<u64>,

    /// Print the movements as CSV, which a spreadsheet opens without rounding an amount
    #[arg(long)]
    csv: bool,

    /// Print only the totals
    #[arg(long, conflicts_with = "csv")]
    totals: bool,

    #[command(flatten)]
    connection: Connection,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    ensure!(!(args.csv && out.is_json()), "give --csv or --json, not both");
    let times = args.from.as_ref().map_or(0, |date| *date.start())
        ..=args.to.as_ref().map_or(u64::MAX, |date| *date.end());
    let blocks = args.from_block.unwrap_or(0)..=args.to_block.unwrap_or(u64::MAX);
    ensure!(!times.is_empty(), "--from is later than --to");
    ensure!(!blocks.is_empty(), "--from-block is later than --to-block");

    let game = args.connection.open_with(with_logged_progress(out)).await?;
    let statement = Statement::read(&game).await?;
    let (movements, totals) = statement.during(times.clone(), blocks.clone());
    if args.csv {
        csv::print(out, movements);
    } else if !out.is_json() {
        table::tell_period(out, &game, &statement, times, blocks);
        if !args.totals {
            table::tell_movements(out, movements);
        }
        table::tell_totals(out, &statement, &totals);
    } else if args.totals {
        out.report(&TotalsRecord::new(&statement, movements, &totals));
    } else {
        movements.iter().for_each(|movement| out.report(&MovementRecord::from(movement)));
    }
    if !statement.forced_in.is_zero() {
        output::warn(format_args!(
            "the whole game's amounts add up to {} less than its balance. That was forced in without \
             a call of the game, so it has no log and is not listed",
            eth(statement.forced_in)
        ));
    }
    Ok(())
}

/// A first run can be long, and a job's log should show that it is getting on.
fn with_logged_progress(out: Output) -> impl Fn(Notice<'_>) + Send + Sync + 'static {
    let (is_terminal, told_at) = (io::stderr().is_terminal(), Mutex::new(None::<Instant>));
    move |notice| match (notice, told_at.lock()) {
        (Notice::SearchingLogs { blocks_left }, Ok(mut told_at)) if !is_terminal => {
            if told_at.is_none_or(|time| time.elapsed() >= PROGRESS_EVERY) {
                *told_at = Some(Instant::now());
                let left = format::count(blocks_left, "block");
                output::progress(format_args!("Reading the logs: {left} to go"));
            }
        }
        (notice, _) => out.tell(notice),
    }
}
