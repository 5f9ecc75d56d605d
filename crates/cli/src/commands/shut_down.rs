//! `dungeon-miners shut-down`.

use anyhow::{Context, Result, ensure};

use crate::flags::{Connection, Signing};
use crate::output::{self, Output};
use crate::reports::seasons::ShutDown;
use crate::reports::transacted;
use crate::text::format::{self, eth};
use crate::text::seasons;

/// End a game whose beacon has stopped, and open refunds
///
/// Once the game has waited for one round for over 90 days, anybody may. It cannot be undone. Prizes
/// that were won stay with their tokens, the other Miners get back their shares of the pot, and those
/// that never arrived their whole payments. Gifts that nobody won go to the treasury.
///
/// It refuses while a relay still serves that round, since `seal` then keeps the game going.
#[derive(clap::Args)]
pub struct Args {
    /// Do not ask first
    #[arg(long, short)]
    yes: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let player = args.signing.unlock(&game, out).await?;
    player.may_shut_down().await.context("cannot shut the game down")?;
    if !args.yes && !args.signing.is_keyless() {
        let (place, pot) = (format::place(&game), eth(game.snapshot().await?.pot()));
        let answer = output::ask(format_args!(
            "No relay gave the round that the game {place} waits for, and its pot holds {pot}. Shut it down for good?"
        ))?;
        let answer = answer.context("there is no terminal to ask on. Give --yes to go ahead")?;
        ensure!(answer, "nothing was sent");
    }
    let sent = player.shut_down().await?;
    out.say(format_args!("{}\n{}", seasons::SHUT_DOWN, format::transaction(&sent)));
    out.report(&transacted(&sent, ShutDown { shut_down: true }));
    Ok(())
}
