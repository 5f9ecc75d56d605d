//! `dungeon-miners claim`.

use anyhow::{Result, ensure};
use dungeon_miners_client::{Claim, Player};
use dungeon_miners_engine::prize;

use crate::flags::{Connection, Signing, values};
use crate::output::Output;
use crate::reports::{game as reports, transacted};
use crate::text::format::{self, eth};
use crate::text::prizes;

/// Collect all that a Miner holds: its prize, second prizes and any refund
///
/// Nine tenths of a prize go to the winner's owner, and a tenth to the owner of a Miner drawn by lot.
/// The money waits with its token, and anybody can have it paid. Only in an instant game must you be
/// quick: there a Miner that escapes later and claims first takes your share too.
#[derive(clap::Args)]
pub struct Args {
    /// The Miner's number [default: each of yours that holds anything]
    #[arg(value_parser = values::token_id)]
    id: Option<u64>,

    /// Call no account but the owner, and leave the second prize with the Miner that drew it
    #[arg(long)]
    no_second: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let player = args.signing.unlock(&game, out).await?;
    let me = player.address();
    if let Some(id) = args.id {
        return claim(args, &player, id, out).await;
    }
    // This waits for any round that is about to decide a prize.
    let best = game.best_prize(me).await?;
    let at = game.snapshot().await?;
    let ids = match at.rules.has_seasons {
        true => game.owned_by(&at, me, &game.prizes(&at).await?.holders()).await?,
        // Claiming for the newest settles all before it.
        false => Vec::from_iter(best),
    };
    ensure!(
        !ids.is_empty(),
        "no Miner of {me} has a prize to claim. `dungeon-miners list` shows how they stand"
    );
    for (place, id) in ids.into_iter().enumerate() {
        // One claim can deliver what a later Miner of the list held.
        if place == 0 || game.prizes(&game.snapshot().await?).await?.claimable(id) > 0 {
            claim(args, &player, id, out).await?;
        }
    }
    Ok(())
}

async fn claim(args: &Args, player: &Player, id: u64, out: Output) -> Result<()> {
    let (game, me) = (player.game(), player.address());
    let at = game.snapshot().await?;
    let owner = game.token(&at, id).await?.0.owner;
    ensure!(
        owner == me || at.rules.reserves_prizes,
        "Miner #{id} belongs to {owner}, not to {me}. Only its owner can claim"
    );
    // If it holds nothing, the game's own refusal says why, and nothing is sent.
    match game.prizes(&at).await?.claimable(id) {
        0 => {}
        held if at.rules.has_seasons => {
            out.say(format_args!("Claiming for Miner #{id}: {} to {owner}.", eth(held)))
        }
        whole => {
            let (first, second) = prize::split(whole);
            out.say(format_args!(
                "Claiming for Miner #{id}: {} to {owner}, and {} to a Miner drawn by lot.",
                eth(first),
                eth(second)
            ));
        }
    }
    let Claim { payout, sent, .. } =
        if args.no_second { player.claim_alone(id).await? } else { player.claim(id).await? };
    prizes::paid(&payout).into_iter().for_each(|line| out.say(line));
    out.say(format::transaction(&sent));
    out.report(&transacted(&sent, reports::Claim::from(payout)));
    player.sender().acknowledge();
    Ok(())
}
