//! `dungeon-miners watch`.

mod feed;
mod keeper;

use std::thread;
use std::time::Duration;

use anyhow::Result;
use console::style;
use serde_json::json;

use self::feed::Feed;
use self::keeper::{Keeper, Sealing};
use crate::expansions::Addresses;
use crate::game::Connection;
use crate::input;
use crate::output::{self, Output};
use crate::sender::Signing;

/// Follow the game live
///
/// Tells of every mint, death, escape and claim, and of each chamber that your own Miners enter. If
/// the connection drops it keeps trying, and then tells what it missed. Ctrl-C stops it.
#[derive(clap::Args)]
pub struct Args {
    /// Claim your own Miners' prizes as soon as they escape
    #[arg(long)]
    claim: bool,

    /// Seal each token, task, draw or training that is left waiting, as a keeper
    #[arg(long)]
    seal: bool,

    /// How long --seal first leaves it to the next mint or action, which seals it for nothing
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = input::seconds)]
    #[arg(requires = "seal")]
    seal_after: Duration,

    /// How often to ask for news
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = input::seconds)]
    interval: Duration,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: Addresses,
    #[command(flatten)]
    signing: Signing,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let sender = (args.claim || args.seal).then(|| args.signing.unlock(&game)).transpose()?;
    let me = match &sender {
        Some(sender) => Some(sender.address()),
        None => args.signing.wallet.address_if_given(game.deployment.chain_id)?,
    };
    let sealing = args.seal.then(|| args.expansions.find(&game)).transpose()?;
    let sealing = sealing.map(|expansions| Sealing { patience: args.seal_after, expansions });
    let mut keeper = sender.map(|sender| Keeper::new(&game, sender, args.claim, sealing, out));
    let mut feed = Feed::start(&game, me, out)?;

    let mut is_cut_off = false;
    loop {
        match feed.poll() {
            Ok(()) => {
                if is_cut_off {
                    out.say(style("Connected again, and up to date.").dim());
                    out.report(&json!({ "event": "reconnected" }));
                }
                is_cut_off = false;
                if let Some(keeper) = &mut keeper {
                    keeper.tend(feed.snapshot());
                }
            }
            Err(_) if is_cut_off => {}
            Err(error) => {
                output::warn(format_args!("{error:#}. Still trying"));
                out.report(&json!({ "event": "disconnected" }));
                is_cut_off = true;
            }
        }
        thread::sleep(args.interval);
    }
}
