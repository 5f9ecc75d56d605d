//! `dungeon-miners mint`.

use std::num::NonZeroU64;

use alloy_primitives::U256;
use anyhow::{Context, Result};
use console::style;
use dungeon_miners_client::Game;

use crate::flags::{Connection, Mining, NewMiner, Signing, values};
use crate::output::{self, Output};
use crate::reports::game::Mint;
use crate::reports::{MinerRecord, transacted};
use crate::text::format::{self, eth};
use crate::text::{card, sealing, story};

/// Mine a nonce, pay, and meet your new Miner
///
/// Starts over whenever somebody else mints first, except in a beacon game, where work keeps and
/// the Miner comes about 20 seconds later. The payment is signed once: if its answer is
/// lost, the same transaction is sent again, so a retry cannot pay twice.
#[derive(clap::Args)]
pub struct Args {
    /// How many Miners to mint, one after another
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive)]
    count: NonZeroU64,

    #[command(flatten)]
    miner: NewMiner,
    #[command(flatten)]
    mining: Mining,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let (player, at) = (args.signing.unlock(&game)?, game.snapshot().await?);
    let (choices, count) = (args.miner.choices(), args.count.get());
    let total = U256::from(at.price.with_item(choices.item)) * U256::from(count);
    player.afford(total).await?;
    out.say(format_args!(
        "Minting {} for {}, as {}.",
        match count {
            1 => story::a(&story::build(choices)),
            _ => format!("{} ({})", format::count(count, "Miner"), story::build(choices)),
        },
        eth(total),
        player.address(),
    ));
    out.say(style(format_args!("The game is {}", format::place(&game))).dim());

    for done in 0..count {
        let mint = player.mint(choices, args.mining.rig()).await;
        let mint = match done {
            0 => mint?,
            _ => mint.with_context(|| format!("stopped after {done} of {count} mints"))?,
        };
        let (id, is_last) = (mint.id, done + 1 == count);
        out.say(format_args!("Minted Miner #{id}.\n{}", format::transaction(&mint.sent)));

        // From here on the Miner is paid for, so nothing may look like a failed mint.
        if is_last {
            let hashed = player.await_hash(&mint).await;
            output::or_warn(hashed, format_args!("Miner #{id} is yours, but not yet sealed"));
        }
        let miner = introduce(&game, id, is_last, out).await;
        let miner =
            output::or_warn(miner, format_args!("Miner #{id} is yours, but cannot be shown now"));
        out.report(&transacted(&mint.sent, Mint { id, paid: mint.paid.into(), miner }));
    }
    Ok(())
}

async fn introduce(game: &Game, id: u64, in_full: bool, out: Output) -> Result<MinerRecord> {
    let at = game.snapshot().await?;
    let (token, tokens) = game.token(&at, id).await?;
    let log = tokens.log(&token);
    if in_full && !out.is_json() {
        card::draw(out, &token, &log, 0, card::chance(log.miner(), at.curve));
        out.paragraph(
            "Every later mint takes it one chamber on. Follow it with `dungeon-miners watch`.",
        );
        sealing::remind(&at, out);
    }
    Ok(MinerRecord::new(&token, log.miner(), 0))
}
