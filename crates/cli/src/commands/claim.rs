//! `dungeon-miners claim`.

use alloy_primitives::B256;
use anyhow::{Result, ensure};
use dungeon_miners_client::{Claim, Error, Payout, Player, Snapshot};
use dungeon_miners_engine::prize;

use crate::flags::{Connection, Signing, values};
use crate::output::{self, Output};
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
        let at = game.snapshot().await?;
        return claim(args, &player, &at, id, &mut Vec::new(), out).await;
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
    let (mut told, mut last_failure) = (Vec::new(), None);
    for id in ids {
        match claim(args, &player, &at, id, &mut told, out).await {
            Err(error) if error.downcast_ref().is_some_and(concerns_one_token) => {
                last_failure.replace(error).inspect(output::error);
            }
            outcome => outcome?,
        }
    }
    last_failure.map_or(Ok(()), Err)
}

/// Such a failure must not hold up the owner's other prizes.
fn concerns_one_token(error: &Error) -> bool {
    error.refusal().is_some()
        || matches!(
            error,
            Error::NoRelay { .. } | Error::TransactionReverted { .. } | Error::AlreadyPaid { .. }
        )
}

/// Claims what token `id` held `at` the start. `told` has the transactions that were reported so far.
async fn claim(
    args: &Args,
    player: &Player,
    at: &Snapshot,
    id: u64,
    told: &mut Vec<B256>,
    out: Output,
) -> Result<()> {
    let (game, me) = (player.game(), player.address());
    let now = if told.is_empty() { *at } else { game.snapshot().await? };
    let owner = game.token(&now, id).await?.0.owner;
    ensure!(
        owner == me || at.rules.reserves_prizes,
        "Miner #{id} belongs to {owner}, not to {me}. Only its owner can claim"
    );
    let prizes = game.prizes(&now).await?;
    let held = prizes.claimable(id);
    match held {
        // One claim can deliver what a later Miner of the list held.
        0 if !told.is_empty() => {
            tell_of_other(player, at, id, told, out).await;
            return Ok(());
        }
        // The refusal says why, and nothing is sent.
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
    let claim = if args.no_second { player.claim_alone(id).await } else { player.claim(id).await };
    let error = match claim {
        Ok(Claim { payout, sent, .. }) => {
            tell(&payout, out);
            out.say(format::transaction(&sent));
            out.report(&transacted(&sent, reports::Claim::from(payout)));
            player.sender().acknowledge();
            told.push(sent.transaction);
            return Ok(());
        }
        Err(error) => error,
    };
    let is_paid = matches!(error, Error::AlreadyPaid { .. });
    if held == 0 {
        let win = prizes.win_of(id).filter(|_| is_paid);
        let error = anyhow::Error::new(error);
        return Err(match win {
            Some(win) => error.context(format!("Miner #{id} won {}", eth(win.first))),
            None => error,
        });
    } else if !is_paid && error.refusal().is_none() {
        return Err(error.into());
    }
    match tell_of_other(player, at, id, told, out).await {
        true => Ok(()),
        _ if is_paid => {
            output::progress(format_args!(
                "Another transaction has just paid out Miner #{id}'s {}.",
                eth(held)
            ));
            Ok(())
        }
        _ => Err(error.into()),
    }
}

/// Tells of a claim that has paid out token `id` since `at`, and says whether there is one.
async fn tell_of_other(
    player: &Player,
    at: &Snapshot,
    id: u64,
    told: &mut Vec<B256>,
    out: Output,
) -> bool {
    let found = player.game().claim_since(at, id).await;
    let about = format_args!("cannot look up who had Miner #{id} paid");
    let Some(found) = output::or_warn(found, about).flatten() else { return false };
    if !told.contains(&found.transaction) {
        out.say(format_args!("Another transaction has just had Miner #{id} paid out."));
        tell(&found.payout, out);
        out.say(format_args!("That was {}, in block {}.", found.transaction, found.block));
        out.report(&transacted(&found, reports::Claim::from(found.payout)));
        told.push(found.transaction);
    }
    true
}

fn tell(payout: &Payout, out: Output) {
    prizes::paid(payout).into_iter().for_each(|line| out.say(line));
}
