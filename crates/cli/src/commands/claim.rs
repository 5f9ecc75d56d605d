//! `dungeon-miners claim`.

use alloy_primitives::{Address, U256};
use anyhow::{Context, Result, ensure};
use console::style;
use dungeon_miners_abi::CLAIM_GAS_MARGIN;
use dungeon_miners_abi::IDungeonMiners::{Claimed, PaymentDeferred, claimCall};
use dungeon_miners_engine::{Status, prize};
use serde::Serialize;
use serde_json::json;

use crate::game::{Connection, Game, Snapshot};
use crate::input;
use crate::output::Output;
use crate::sender::{Sender, Sent, Signing};
use crate::words::eth;

/// Claim an escaped Miner's prize
///
/// Nine tenths go to you, and a tenth to the owner of a Miner drawn by lot. Be quick: a Miner that
/// escapes later and claims first takes your share too.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number [default: yours with the largest prize]
    #[arg(value_parser = input::token_id)]
    id: Option<u64>,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

/// A claim in every command's JSON.
#[derive(Serialize)]
pub struct Payout {
    id: u64,
    winner: Address,
    first: String,
    second_id: u64,
    second_winner: Address,
    second: String,
}

impl From<&Claimed> for Payout {
    fn from(claimed: &Claimed) -> Self {
        Self {
            id: claimed.tokenId.saturating_to(),
            winner: claimed.winner,
            first: claimed.first.to_string(),
            second_id: claimed.secondTokenId.saturating_to(),
            second_winner: claimed.secondWinner,
            second: claimed.second.to_string(),
        }
    }
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let (sender, at) = (args.signing.unlock(&game)?, game.snapshot()?);
    let id = args.id.map_or_else(|| best(&game, &at, sender.address()), Ok)?;
    let (token, roster) = game.roster_of(&at, id)?;
    ensure!(
        token.owner == sender.address(),
        "Miner #{id} belongs to {}, not to {}. Only its owner can claim",
        token.owner,
        sender.address()
    );
    // If there is no prize, the game's own refusal says why, and nothing is sent.
    if roster.miner(&token).status == Status::Escaped && at.prize(id) > 0 {
        let (first, second) = prize::split(at.prize(id));
        out.say(format_args!(
            "Claiming for Miner #{id}: {} to {}, and {} to a Miner drawn by lot.",
            eth(first),
            token.owner,
            eth(second)
        ));
    }
    let sent = send(&game, &sender, id)?;
    let claimed = sent.event::<Claimed>(game.address())?;
    out.say(format_args!(
        "Paid {} to {}.",
        style(eth(claimed.first)).yellow().bold(),
        claimed.winner
    ));
    out.say(format_args!(
        "Paid {} to {}, whose Miner #{} drew the second prize.",
        eth(claimed.second),
        claimed.secondWinner,
        claimed.secondTokenId
    ));
    let mut deferred = Vec::new();
    for PaymentDeferred { account, amount } in sent.events(game.address()) {
        out.say(format_args!(
            "{account} refused its {}. The game keeps that for it, until it calls `withdraw`.",
            eth(amount)
        ));
        deferred.push(json!({ "account": account, "amount": amount.to_string() }));
    }
    out.say(&sent);
    out.report(&sent.with(json!({ "claim": Payout::from(&claimed), "deferred": deferred })));
    Ok(())
}

/// Sends a claim.
pub fn send(game: &Game, sender: &Sender, id: u64) -> Result<Sent> {
    sender.send(game.request(&claimCall { tokenId: U256::from(id) }), CLAIM_GAS_MARGIN)
}

/// The owner's newest escapee, whose prize includes those of all before it.
fn best(game: &Game, at: &Snapshot, owner: Address) -> Result<u64> {
    let (escapees, _) = game.escapees(at, at.last_claimed)?;
    let newest = escapees.iter().rfind(|token| token.owner == owner).map(|token| token.id);
    newest.with_context(|| {
        format!(
            "no Miner of {owner} has a prize to claim. `dungeon-miners list` shows how they stand"
        )
    })
}
