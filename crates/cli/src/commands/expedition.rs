//! `dungeon-miners expedition`.

mod all;
mod orders;
mod overview;

use anyhow::Result;
use dungeon_miners_client::expansions::NextTask;
use dungeon_miners_expansions::expedition::{Asset, Task};

use self::orders::{Orders, Wishes};
use crate::flags::values::{self, Named};
use crate::flags::{Connection, ExpansionAddresses, Signing};
use crate::output::Output;

/// Send a Miner whose run is over on timed tasks, which earn resources
///
/// With only a number, it shows the Miner's tools, its open task, its owner's resources, and what
/// each task and upgrade offers. The flags act, and can be combined: they run in the order below,
/// so `--collect --start treasure` brings a Miner back and sends it out again. With --all in
/// place of a number, it does that for all of your Miners.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("starts").args(["start", "all"]).multiple(true))]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = values::token_id, required_unless_present = "all")]
    id: Option<u64>,

    /// Collect all of your Miners that are ready, and send each out on the same task again. With
    /// --start they go on that task, and the idle ones too. With only --collect they stay
    #[arg(long, conflicts_with_all = ["id", "draw", "upgrade"])]
    all: bool,

    /// Collect its finished task
    #[arg(long)]
    collect: bool,

    /// Spend a lottery ticket, and collect what it wins
    #[arg(long)]
    draw: bool,

    /// Spend resources to raise a tool or the mine by one rarity
    #[arg(long, value_name = "ASSET", value_parser = Named(&Asset::ALL))]
    upgrade: Option<Asset>,

    /// Start a task. One word of its name is enough
    #[arg(long, value_name = "TASK", value_parser = Named(&Task::ALL))]
    start: Option<Task>,

    /// Changes nothing, as a task needs no second transaction
    #[arg(long, requires = "starts")]
    no_seal: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: ExpansionAddresses,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let Args { id, collect, draw, upgrade, start, .. } = *args;
    let game = args.connection.open(out).await?;
    let contract = args.expansions.find(&game).await?.expeditions().await?;
    let Some(id) = id else {
        let next = match start {
            Some(task) => NextTask::This(task),
            None if collect => NextTask::None,
            None => NextTask::Same,
        };
        let player = args.signing.unlock(&game, out).await?;
        return all::run(&contract, &player, next, out).await;
    };
    if !collect && !draw && upgrade.is_none() && start.is_none() {
        return overview::show(&game, &contract, id, out).await;
    }
    let (player, earlier) = args.signing.resume(&game, out).await?;
    let wishes = Wishes { collect, draw, upgrade, start };
    Orders { contract, player, id, earlier, out }.run(wishes).await
}
