//! `dungeon-miners claim`.

use anyhow::{Context, Result, ensure};
use dungeon_miners_client::Claim;
use dungeon_miners_engine::{Status, prize};

use crate::flags::{Connection, Signing, values};
use crate::output::Output;
use crate::reports::{game as reports, transacted};
use crate::text::format::{self, eth};
use crate::text::prizes;

/// Claim an escaped Miner's prize
///
/// Nine tenths go to its owner, and a tenth to the owner of a Miner drawn by lot. The prize waits
/// for you, and anybody can have it paid. Only in an instant game must you be quick: there a Miner
/// that escapes later and claims first takes your share too.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number [default: yours with the largest prize]
    #[arg(value_parser = values::token_id)]
    id: Option<u64>,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let player = args.signing.unlock(&game, out).await?;
    let me = player.address();
    let id = match args.id {
        Some(id) => id,
        None => game.best_prize(me).await?.with_context(|| {
            format!(
                "no Miner of {me} has a prize to claim. `dungeon-miners list` shows how they stand"
            )
        })?,
    };
    let at = game.snapshot().await?;
    let (token, tokens) = game.token(&at, id).await?;
    let owner = token.owner;
    let prize = game.prizes(&at).await?.of(id);
    ensure!(
        owner == me || at.rules.reserves_prizes,
        "Miner #{id} belongs to {owner}, not to {me}. Only its owner can claim"
    );
    // If there is no prize, the game's own refusal says why, and nothing is sent.
    if tokens.miner(&token).status == Status::Escaped && prize > 0 {
        let (first, second) = prize::split(prize);
        out.say(format_args!(
            "Claiming for Miner #{id}: {} to {owner}, and {} to a Miner drawn by lot.",
            eth(first),
            eth(second)
        ));
    }
    tell(player.claim(id).await?, out);
    Ok(())
}

fn tell(Claim { payout, sent, .. }: Claim, out: Output) {
    prizes::paid(&payout).into_iter().for_each(|line| out.say(line));
    out.say(format::transaction(&sent));
    out.report(&transacted(&sent, reports::Claim::from(payout)));
}
