//! `dungeon-miners train`.

mod overview;
mod trainer;

use anyhow::Result;
use dungeon_miners_expansions::hero::Dungeon;

use self::trainer::Trainer;
use crate::flags::values::{self, Named};
use crate::flags::{Connection, ExpansionAddresses, Signing};
use crate::output::Output;

/// Train a Miner whose run is over as a hero, for resources from expeditions
///
/// With only a number, it shows the hero and its chance in each dungeon. With a dungeon, it pays for
/// one training there and collects it. If an earlier training is still open, it collects that
/// instead, and burns nothing.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = values::token_id)]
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
    expansions: ExpansionAddresses,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let Args { id, dungeon, yes, collect, .. } = *args;
    let game = args.connection.open(out).await?;
    let training = args.expansions.find(&game).await?.training().await?;
    if dungeon.is_none() && !collect {
        return overview::show(&game, &training, id, out).await;
    }
    let player = args.signing.unlock(&game, out).await?;
    training.expansion().expect_owner(&player, id).await?;
    Trainer { training, player, id, out }.run(dungeon, yes).await
}
