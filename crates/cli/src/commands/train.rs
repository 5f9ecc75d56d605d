//! `dungeon-miners train`.

mod hero;
mod overview;
mod trainer;

use anyhow::Result;
use dungeon_miners_expansions::hero::Dungeon;
use dungeon_miners_suite::{EXPEDITIONS, TRAINING};

use self::trainer::Trainer;
use crate::expansions::Addresses;
use crate::game::Connection;
use crate::input::{self, Named};
use crate::output::Output;
use crate::sender::Signing;

/// Train a Miner whose run is over as a hero, for resources from expeditions
///
/// With only a number, it shows the hero and its chance in each dungeon. With a dungeon, it pays for
/// one training there and collects it. If an earlier training is still open, it collects that
/// instead, and burns nothing.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = input::token_id)]
    id: u64,

    /// Where to train. One word of its name is enough
    #[arg(value_parser = Named(&Dungeon::ALL))]
    dungeon: Option<Dungeon>,

    /// Train at grade E without asking
    #[arg(short, long, requires = "dungeon")]
    yes: bool,

    /// Only collect a training that was left open
    #[arg(long, conflicts_with = "dungeon")]
    collect: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: Addresses,
    #[command(flatten)]
    signing: Signing,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let Args { id, dungeon, yes, collect, .. } = *args;
    let game = args.connection.open()?;
    let found = args.expansions.find(&game)?;
    let (training, expeditions) = (found.get(&TRAINING)?, found.get(&EXPEDITIONS)?);
    if dungeon.is_none() && !collect {
        return overview::show(&training, &expeditions, id, out);
    }
    let sender = args.signing.unlock(&game)?;
    training.expect_owner(id, &sender)?;
    Trainer { training, expeditions, sender, id, out }.run(dungeon, yes)
}
