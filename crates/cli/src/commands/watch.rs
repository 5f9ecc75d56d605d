//! `dungeon-miners watch`.

mod commentary;
mod standings;

use std::time::Duration;

use alloy_primitives::Address;
use anyhow::{Result, ensure};
use console::style;
use dungeon_miners_client::expansions::FeedUpdate;
use dungeon_miners_client::{Event, Feed, Keeper, Step};
use dungeon_miners_engine::Status;

use self::commentary::Commentary;
use crate::flags::{Connection, ExpansionAddresses, Signing, values};
use crate::hooks;
use crate::output::{self, Output};
use crate::reports::keeper::Kind;
use crate::reports::watch::Line;
use crate::text::seasons;

/// Follow the game live
///
/// Tells of every mint, death, escape, finale, prize, gift and claim, and of each chamber that your own Miners enter. It
/// tells how your finished Miners stand in the expansions, at the start and when that changes. If
/// the connection drops it keeps trying, and then tells what it missed. Ctrl-C stops it.
#[derive(clap::Args)]
pub struct Args {
    /// Claim your own Miners' money as soon as they have any
    #[arg(long)]
    claim: bool,

    /// Have every owner paid, at your own cost in gas. An instant game doesn't allow that
    #[arg(long)]
    pay_all: bool,

    /// Seal each Miner and finale that is left waiting, and save the rounds of open actions, as a keeper
    #[arg(long)]
    seal: bool,

    /// How long --seal first leaves it to the next mint, which seals it for nothing
    #[arg(long, value_name = "TIME", default_value = "2", value_parser = values::seconds)]
    #[arg(requires = "seal")]
    seal_after: Duration,

    /// Run this shell command when one of your Miners escapes, with MINER_ID and MINER_OWNER set
    #[arg(long, value_name = "COMMAND")]
    on_escape: Option<String>,

    /// First tell all that has happened from this block on. Claims and seals wait until that is told
    #[arg(long, value_name = "BLOCK", value_parser = values::whole)]
    from_block: Option<u64>,

    /// How often to ask for news
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = values::seconds)]
    interval: Duration,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: ExpansionAddresses,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args, out: Output) -> Result<()> {
    let game = args.connection.open(out).await?;
    let (mut feed, now) = match args.from_block {
        Some(block) => (Feed::start_from(&game, block).await?, game.snapshot().await?),
        None => {
            let feed = Feed::start(&game).await?;
            let now = *feed.snapshot();
            (feed, now)
        }
    };
    ensure!(
        !args.pay_all || now.rules.reserves_prizes,
        "--pay-all needs a beacon game: in this one, only an owner can claim"
    );
    let mut player = None;
    if args.claim || args.pay_all || args.seal {
        player = Some(args.signing.unlock(&game, out).await?);
    }
    let me = match &player {
        Some(player) => Some(player.address()),
        None => args.signing.wallet.address_if_given(game.chain_id())?,
    };
    ensure!(
        me.is_some() || args.on_escape.is_none(),
        "--on-escape needs your address: give --from"
    );
    let mut keeper = player.map(Keeper::new);
    if args.claim {
        keeper = keeper.map(Keeper::claiming);
    }
    if args.pay_all {
        keeper = keeper.map(Keeper::paying_everybody);
    }
    if args.seal {
        let expansions = args.expansions.find(&game).await?;
        keeper = keeper.map(|keeper| keeper.sealing(args.seal_after, expansions));
    }
    let mut commentary = Commentary::new(me, out);
    commentary.begin(&now);
    if !out.is_json() {
        let seasons = seasons::standing(&now, game.node().time().await?);
        seasons.into_iter().for_each(|line| out.say(line));
    }
    // It runs apart, so that its reads never hold up a claim.
    let updates = me.map(|me| {
        let (sender, receiver) = tokio::sync::mpsc::unbounded_channel();
        tokio::spawn(standings::follow(args.expansions.watcher(&game, me), receiver, out));
        sender
    });

    let mut is_cut_off = false;
    loop {
        let events = match keeper.as_mut().filter(|_| !feed.is_behind()) {
            Some(keeper) => {
                let poll = keeper.poll(&mut feed).await;
                commentary.tell_outcomes(poll.outcomes);
                poll.events
            }
            None => feed.poll().await,
        };
        match events {
            Ok(events) => {
                if let Some(command) = &args.on_escape {
                    events.iter().for_each(|event| run_on_escape(command, event, me));
                }
                if let Some(updates) = updates.as_ref().filter(|_| !feed.is_behind()) {
                    updates.send(FeedUpdate::new(&feed, &events))?;
                }
                events.into_iter().for_each(|event| commentary.tell(event));
                if std::mem::take(&mut is_cut_off) {
                    out.say(style("Connected again.").dim());
                    out.report(&Line::Reconnected);
                }
            }
            Err(_) if is_cut_off => {}
            Err(error) => {
                let (kind, message) = (Kind::from(&error), output::explain(&error.into()));
                output::warn(format_args!("{message}. Still trying"));
                out.report(&Line::Disconnected { kind, message: output::hide_secrets(&message) });
                is_cut_off = true;
            }
        }
        if is_cut_off || !feed.is_behind() {
            tokio::time::sleep(args.interval).await;
        }
    }
}

/// It does not wait, so that no command holds up a claim.
fn run_on_escape(command: &str, event: &Event, me: Option<Address>) {
    if let Event::Stepped(step @ Step { token, .. }) = event
        && step.status() == Status::Escaped
        && Some(token.owner) == me
    {
        let variables =
            [("MINER_ID", token.id.to_string()), ("MINER_OWNER", token.owner.to_string())];
        let command = command.to_owned();
        tokio::spawn(async move {
            output::or_warn(hooks::run(&command, &variables).await, "--on-escape failed")
        });
    }
}
