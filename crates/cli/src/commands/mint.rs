//! `dungeon-miners mint`.

use std::num::NonZeroU64;

use alloy_primitives::U256;
use anyhow::{Context, Result};
use console::style;
use dungeon_miners_abi::IDungeonMiners::Mined;
use dungeon_miners_engine::Entropy;
use serde::Serialize;

use crate::card::{self, Record};
use crate::commands::seal;
use crate::game::{Connection, Game, Refusal, Snapshot};
use crate::mining::{self, Recruit, Rig};
use crate::output::{self, Output};
use crate::sender::{Reverted, Sender, Sent, Signing};
use crate::words::{self, eth};
use crate::{input, story};

/// A race lost on the chain costs gas, so there is a limit to them.
const MAX_REVERTS: u32 = 10;

/// Mine a nonce, pay, and meet your new Miner
///
/// Starts over whenever somebody else mints first. The payment is signed once: if its answer is
/// lost, the same transaction is sent again, so a retry cannot pay twice.
#[derive(clap::Args)]
pub struct Args {
    /// How many Miners to mint, one after another
    #[arg(long, value_name = "N", default_value = "1", value_parser = input::positive)]
    count: NonZeroU64,

    #[command(flatten)]
    recruit: Recruit,
    #[command(flatten)]
    rig: Rig,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

#[derive(Serialize)]
struct Report {
    id: u64,
    paid: String,
    #[serde(flatten)]
    sent: Sent,
    /// Absent if the endpoint failed after the mint.
    miner: Option<Record>,
}

pub fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open()?;
    let (sender, at) = (args.signing.unlock(&game)?, game.snapshot()?);
    let (choices, count) = (args.recruit.choices(), args.count.get());
    let price = at.price.with_item(choices.item);
    sender.afford(U256::from(price) * U256::from(count), U256::ZERO)?;
    out.say(format_args!(
        "Minting {} for {}, as {}.",
        match count {
            1 => story::a(&story::build(choices)),
            _ => format!("{} ({})", words::count(count, "Miner"), story::build(choices)),
        },
        eth(U256::from(price) * U256::from(count)),
        sender.address(),
    ));
    out.say(style(format_args!("The game is {game}")).dim());

    for minted in 1..=count {
        let sent = win_a_mint(args, &game, &sender, &at, out);
        let sent = match minted - 1 {
            0 => sent?,
            done => sent.with_context(|| format!("stopped after {done} of {count} mints"))?,
        };
        let id = sent.event::<Mined>(game.address())?.tokenId.saturating_to();
        out.say(format_args!("Minted Miner #{id}.\n{sent}"));

        // From here on the Miner is paid for, so nothing may look like a failed mint.
        let is_last = minted == count;
        if is_last
            && at.entropy == Entropy::Sealed
            && let Err(error) = await_hash(&game, &sender, sent.block, out)
        {
            output::warn(format_args!("Miner #{id} is yours, but not yet sealed: {error:#}"));
        }
        let miner = introduce(&game, id, is_last, out).inspect_err(|error| {
            output::warn(format_args!("Miner #{id} is yours, but cannot be shown now: {error:#}"));
        });
        out.report(&Report { id, paid: price.to_string(), sent, miner: miner.ok() });
    }
    Ok(())
}

fn win_a_mint(
    args: &Args,
    game: &Game,
    sender: &Sender,
    at: &Snapshot,
    out: Output,
) -> Result<Sent> {
    let choices = args.recruit.choices();
    let mut reverts = 0;
    loop {
        let found = args.rig.solve(game, sender.address(), at.difficulty.get(), out)?;
        let request = game.request(&mining::mine_call(found.nonce, choices));
        let error =
            match sender.send(request.value(U256::from(at.price.with_item(choices.item))), 0) {
                Ok(sent) => return Ok(sent),
                Err(error) => error,
            };
        // Only a mint that is known not to have paid is tried again.
        let reverted = error.is::<Reverted>();
        reverts += u32::from(reverted);
        let overtaken =
            Refusal::is_stale(&error) || (reverted && mining::has_moved_on(game, found.prev));
        if !overtaken || reverts == MAX_REVERTS {
            return Err(error);
        }
        out.say(mining::OVERTAKEN);
    }
}

/// Waits for the block after the mint's. If the chain is too quiet to make one, a seal does.
fn await_hash(game: &Game, sender: &Sender, mint_block: u64, out: Output) -> Result<()> {
    if !seal::await_block_after(game, mint_block)? {
        out.say("Its hash comes with the next block, and none has come. Sealing it.");
        out.say(seal::send(game, sender)?);
    }
    Ok(())
}

fn introduce(game: &Game, id: u64, in_full: bool, out: Output) -> Result<Record> {
    let at = game.snapshot()?;
    let (token, roster) = game.roster_of(&at, id)?;
    let log = roster.log(&token);
    if in_full && !out.is_json() {
        card::draw(out, &token, &log, 0, card::chance(log.miner(), at.curve));
        out.paragraph(
            "Every later mint takes it one chamber on. Follow it with `dungeon-miners watch`.",
        );
        seal::offer(&at, out);
    }
    Ok(Record::new(&token, log.miner(), 0))
}
