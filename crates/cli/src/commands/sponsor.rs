//! `dungeon-miners sponsor`.

use alloy_primitives::U256;
use anyhow::Result;
use dungeon_miners_client::Gift;

use crate::flags::{Connection, Signing, values};
use crate::output::Output;
use crate::reports::{seasons as reports, transacted};
use crate::text::format::{self, eth};

/// Give ETH to the prize pot
///
/// The gift goes with the next Miner's share, or to the finale if the season closes first. It buys
/// nothing, and cannot be taken back. If the game is shut down before it is won, the treasury gets it.
///
/// The payment is recorded before it is sent. If a run is cut short, the next one tells what became
/// of it, and pays nothing if it went through.
#[derive(clap::Args)]
pub struct Args {
    /// How much, such as 0.5ether
    #[arg(value_parser = values::amount)]
    amount: U256,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let player = args.signing.unlock(&game, out).await?;
    let Gift { amount, sent, is_earlier: earlier, .. } = player.sponsor(args.amount).await?;
    let verb = if earlier { "An earlier run gave" } else { "Gave" };
    let (place, receipt) = (format::place(&game), format::transaction(&sent));
    out.say(format_args!("{verb} {} to the pot of the game {place}.\n{receipt}", eth(amount)));
    if earlier {
        out.paragraph("This run paid nothing. Run it again for another gift.");
    }
    out.report(&transacted(&sent, reports::Gift { amount: amount.into(), earlier }));
    player.sender().acknowledge();
    Ok(())
}
