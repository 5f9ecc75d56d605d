//! `dungeon-miners withdraw`.

use alloy_primitives::Address;
use anyhow::{Result, ensure};
use dungeon_miners_client::{Block, Player, Withdrawal};

use crate::flags::{Connection, Signing, values};
use crate::output::Output;
use crate::reports::{game as reports, transacted};
use crate::text::format::{self, eth};

/// Collect a prize that could not be paid to you, or pay the treasury
///
/// When a prize's recipient refuses the ETH, the game keeps it for them.
#[derive(clap::Args)]
pub struct Args {
    /// Where to send it [default: your own address]
    #[arg(long, value_name = "ADDRESS", value_parser = values::address)]
    to: Option<Address>,

    /// Instead, send the treasury all that is neither in the pot nor owed. Anybody may
    #[arg(long, conflicts_with = "to")]
    treasury: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let player = args.signing.unlock(&args.connection.open(out).await?, out).await?;
    let (to, Withdrawal { amount, sent, .. }) = match args.treasury {
        true => pay_treasury(&player, out).await?,
        false => collect(&player, args.to.unwrap_or(player.address()), out).await?,
    };
    out.say(format_args!("Sent {} to {to}.\n{}", eth(amount), format::transaction(&sent)));
    out.report(&transacted(&sent, reports::Withdrawal { to, amount: amount.into() }));
    Ok(())
}

async fn collect(player: &Player, to: Address, out: Output) -> Result<(Address, Withdrawal)> {
    let account = player.address();
    let owed = player.game().owed(account, Block::Latest).await?;
    if !owed.is_zero() {
        out.say(format_args!("Withdrawing the {} that {account} is owed.", eth(owed)));
    }
    Ok((to, player.withdraw(to).await?))
}

async fn pay_treasury(player: &Player, out: Output) -> Result<(Address, Withdrawal)> {
    let (treasury, due) = player.game().treasury(&player.game().snapshot().await?).await?;
    ensure!(!due.is_zero(), "the treasury is due nothing: all that the game holds is the players'");
    out.say(format_args!("Paying the treasury, {treasury}, its {}.", eth(due)));
    Ok((treasury, player.pay_treasury().await?))
}
