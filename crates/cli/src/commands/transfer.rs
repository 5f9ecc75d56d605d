//! `dungeon-miners transfer`.

use alloy_primitives::{Address, U256};
use anyhow::{Result, ensure};
use dungeon_miners_abi::IDungeonMiners::safeTransferFrom_0Call;
use dungeon_miners_engine::Status;
use serde_json::json;

use crate::game::Connection;
use crate::output::Output;
use crate::sender::Signing;
use crate::words::eth;
use crate::{input, story};

/// Give a Miner to another address
///
/// Any prize that it wins, or has not yet claimed, goes with it. A contract that does not accept
/// ERC-721 tokens is refused.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number
    #[arg(value_parser = input::token_id)]
    id: u64,

    /// Its new owner
    #[arg(value_parser = input::address)]
    to: Address,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let Args { id, to, .. } = *args;
    let game = args.connection.open()?;
    let (sender, at) = (args.signing.unlock(&game)?, game.snapshot()?);
    let (token, roster) = game.roster_of(&at, id)?;
    let (from, log) = (token.owner, roster.log(&token));
    ensure!(from != to, "Miner #{id} already belongs to {to}");

    out.say(format_args!("Sending Miner #{id} ({}, {})", token.choices.class, story::fate(&log)));
    out.say(format_args!("  from {from}\n    to {to}"));
    if log.miner().status == Status::Escaped && at.prize(id) > 0 {
        out.say(format_args!("Its unclaimed prize of {} goes with it.", eth(at.prize(id))));
    }
    let call = safeTransferFrom_0Call { from, to, tokenId: U256::from(id) };
    let sent = sender.send(game.request(&call), 0)?;
    out.say(format_args!("Miner #{id} now belongs to {to}.\n{sent}"));
    out.report(&sent.with(json!({ "id": id, "from": from, "to": to })));
    Ok(())
}
