//! `dungeon-miners withdraw`.

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, U256};
use anyhow::{Result, ensure};
use dungeon_miners_abi::IDungeonMiners as abi;
use serde_json::json;

use crate::game::{Connection, Game};
use crate::input;
use crate::output::Output;
use crate::sender::{Sender, Sent, Signing};
use crate::words::eth;

/// Collect a prize that could not be paid to you, or pay the treasury
///
/// When a prize's recipient refuses the ETH, the game keeps it for them.
#[derive(clap::Args)]
pub struct Args {
    /// Where to send it [default: your own address]
    #[arg(long, value_name = "ADDRESS", value_parser = input::address)]
    to: Option<Address>,

    /// Instead, send the treasury all that is neither in the pot nor owed. Anybody may
    #[arg(long, conflicts_with = "to")]
    treasury: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let sender = args.signing.unlock(&game)?;
    let (sent, to, amount) = if args.treasury {
        pay_treasury(&game, &sender, out)?
    } else {
        collect(&game, &sender, args.to.unwrap_or(sender.address()), out)?
    };
    out.say(format_args!("Sent {} to {to}.\n{sent}", eth(amount)));
    out.report(&sent.with(json!({ "to": to, "amount": amount.to_string() })));
    Ok(())
}

fn collect(
    game: &Game,
    sender: &Sender,
    to: Address,
    out: Output,
) -> Result<(Sent, Address, U256)> {
    let account = sender.address();
    let owed = game.view(&abi::owedCall { account }, Block::Latest)?;
    if !owed.is_zero() {
        out.say(format_args!("Withdrawing the {} that {account} is owed.", eth(owed)));
    }
    let sent = sender.send(game.request(&abi::withdrawCall { to }), 0)?;
    let abi::Withdrawn { to, amount, .. } = sent.event(game.address())?;
    Ok((sent, to, amount))
}

fn pay_treasury(game: &Game, sender: &Sender, out: Output) -> Result<(Sent, Address, U256)> {
    let at = game.snapshot()?;
    let treasury = game.view(&abi::treasuryCall, at.block.into())?;
    let reserved = at.pot() + game.view(&abi::totalOwedCall, at.block.into())?;
    let due = game.rpc.balance(game.address(), at.block.into())?.saturating_sub(reserved);
    ensure!(!due.is_zero(), "the treasury is due nothing: all that the game holds is the players'");
    out.say(format_args!("Paying the treasury, {treasury}, its {}.", eth(due)));
    let sent = sender.send(game.request(&abi::withdrawTreasuryCall), 0)?;
    let paid =
        sent.events::<abi::TreasuryWithdrawn>(game.address()).map(|event| event.amount).sum();
    Ok((sent, treasury, paid))
}
