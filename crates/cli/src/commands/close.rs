//! `dungeon-miners close`.

use anyhow::{Context, Result};
use dungeon_miners_client::job::Call;
use dungeon_miners_client::{ClosedSeason, Player};
use dungeon_miners_engine::LAST_CHAMBER;

use crate::flags::{Connection, Signing};
use crate::output::Output;
use crate::reports::seasons::{Close, Closed};
use crate::reports::transacted;
use crate::text::{format, seasons, story};

/// Close a quiet season, and play its finale
///
/// Once nobody has minted for the game's lull, anybody may. The living Miners then run to their ends
/// on one round of the beacon, and those of the newest 46 that get furthest share what is left of
/// the pot. The next mint begins a new season. It costs only gas.
///
/// If a closed season still waits for its finale, this plays that.
#[derive(clap::Args)]
pub struct Args {
    /// Only close it. A keeper, the next mint, a winner's claim or `seal` then plays the finale
    #[arg(long)]
    no_wait: bool,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let (player, at) = (args.signing.unlock(&game, out).await?, game.snapshot().await?);
    let job = player.plan_close(!args.no_wait).await.context("cannot close the season")?;
    let player = player.undertake(&job).await?;
    let closes = job.steps.iter().any(|step| step.call == Call::Close);
    let season = match at.awaited_finale().filter(|_| !closes) {
        Some(season) => {
            out.say(format_args!("Season {season} is closed already, and waits for its finale."));
            season
        }
        None => close(&player, out).await.context("cannot close the season")?,
    };
    if args.no_wait {
        return Ok(());
    }
    let played = player.play_finale(season).await;
    played.with_context(|| {
        format!("season {season} is closed, but its finale is still to be played")
    })?;
    tell_winners(&player, at.books.counts.finales + 1..=season, out).await
}

async fn close(player: &Player, out: Output) -> Result<u32> {
    let ClosedSeason { season, last_id, round, sent, .. } = player.close_season().await?;
    out.say(format_args!("{}\n{}", seasons::closed(season, last_id), format::transaction(&sent)));
    out.report(&transacted(&sent, Close::Closed(Closed { season, last_id, round })));
    player.sender().acknowledge();
    Ok(season)
}

async fn tell_winners(
    player: &Player,
    played: impl Iterator<Item = u32>,
    out: Output,
) -> Result<()> {
    let (game, at) = (player.game(), player.game().snapshot().await?);
    let (prizes, closed) = (game.prizes(&at).await?, game.seasons(&at).await?);
    for season in played {
        let last_id = closed.get(season as usize - 1).map_or(0, |season| season.lastId);
        let tokens =
            game.tokens(&at, last_id.saturating_sub(LAST_CHAMBER.into())..=last_id).await?;
        out.heading(seasons::finale(season));
        let mut winners = Vec::new();
        for token in tokens.finalists(season) {
            let Some(win) = prizes.win_of(token.id) else { continue };
            let fate = story::fate(&tokens.log(token));
            out.say(format_args!("Miner #{} ({fate}) {}", token.id, seasons::won(win)));
            winners.push(win.into());
        }
        out.report(&Close::Finale { season, winners });
    }
    out.paragraph("Owners collect with `dungeon-miners claim`. The next mint begins a new season.");
    Ok(())
}
