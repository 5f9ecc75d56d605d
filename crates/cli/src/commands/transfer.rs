//! `dungeon-miners transfer`.

use alloy_primitives::Address;
use anyhow::{Result, ensure};

use crate::flags::{Connection, Signing, values};
use crate::output::Output;
use crate::reports::game::Transfer;
use crate::reports::transacted;
use crate::text::format::{self, eth};
use crate::text::story;

/// Give a Miner to another address
///
/// Any prize that it wins, or has not yet claimed, goes with it. A contract that does not accept
/// ERC-721 tokens is refused.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = values::token_id)]
    id: u64,

    /// Its new owner
    #[arg(value_parser = values::address)]
    to: Address,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let Args { id, to, .. } = *args;
    let game = args.connection.open(out).await?;
    let (player, at) = (args.signing.unlock(&game, out).await?, game.snapshot().await?);
    let (token, tokens) = game.token(&at, id).await?;
    let (from, log) = (token.owner, tokens.log(&token));
    ensure!(from != to, "Miner #{id} already belongs to {to}");

    out.say(format_args!("Sending Miner #{id} ({}, {})", token.choices.class, story::fate(&log)));
    out.say(format_args!("  from {from}\n    to {to}"));
    let prize = game.prizes(&at).await?.stakes().holding(id).for_owner;
    if prize > 0 {
        out.say(format_args!("Its unclaimed prize of {} goes with it.", eth(prize)));
    }
    let sent = player.transfer(id, from, to).await?;
    out.say(format_args!("Miner #{id} now belongs to {to}.\n{}", format::transaction(&sent)));
    out.report(&transacted(&sent, Transfer { id, from, to }));
    Ok(())
}
