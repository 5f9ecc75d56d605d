//! `dungeon-miners keeper`.

mod alerts;
mod checks;
mod log;
mod metrics;
mod server;
mod status;

use std::sync::Arc;
use std::time::{Duration, Instant};

use alloy_primitives::U256;
use anyhow::{Context, Result, ensure};
use dungeon_miners_client::expansions::Expansions;
use dungeon_miners_client::health::Upkeep;
use dungeon_miners_client::{ClosedSeason, DutyOutcome, Error, Feed, Keeper, Node, Player, Sent};
use prometheus_client::metrics::counter::Counter;
use tokio::signal::unix::{SignalKind, signal};
use tokio::time::sleep;

use self::alerts::Alerts;
use self::checks::Checks;
use self::metrics::Metrics;
use self::status::Status;
use crate::flags::{Connection, ExpansionAddresses, Signing, values};
use crate::output;
use crate::reports::keeper::{Event, Kind};
use crate::reports::seasons::Closed;
use crate::reports::watch::Sealed;

const TROUBLE: &str = "Trouble";

/// A duty that still fails is tried again sooner than this.
const FAILURE_LIFE: Duration = Duration::from_secs(90);
const SLOW_CLOCK_LIFE: Duration = Duration::from_secs(600);

/// Keep a game running unattended: seal, close seasons, pay everybody, and keep its programs alive
///
/// It logs a JSON object a line, serves /health and /metrics on 127.0.0.1, and outlasts any outage.
/// It has every prize, second prize and refund paid; in an instant game, the prizes of those who have
/// approved its account. It never shuts a game down. Give it a key of its own, with a little ETH.
#[derive(clap::Args)]
pub struct Args {
    /// How long a hash is left to the next mint, which seals it for nothing
    /// [default: 30 s in a beacon game, else 1 h]
    #[arg(long, value_name = "TIME", value_parser = values::seconds)]
    seal_after: Option<Duration>,

    /// The most that it may spend in any 24 hours, restarts included
    #[arg(long, value_name = "AMOUNT", default_value = "0.02ether", value_parser = values::amount)]
    max_spend: U256,

    /// The port of /health and /metrics; 0 picks a free one
    #[arg(long, default_value_t = 9547)]
    port: u16,

    /// How often to ask for news
    #[arg(long, value_name = "TIME", default_value = "2", value_parser = values::seconds)]
    interval: Duration,

    /// How often to check the programs, the funds, the endpoint and the relays
    #[arg(long, value_name = "TIME", default_value = "60", value_parser = values::seconds)]
    check_interval: Duration,

    /// Run this shell command on each new trouble, with TROUBLE and MESSAGE set
    #[arg(long, value_name = "COMMAND", help_heading = TROUBLE)]
    on_trouble: Option<String>,

    /// Post JSON to this URL on each new trouble
    #[arg(long, value_name = "URL", env = "DUNGEON_MINERS_WEBHOOK", hide_env_values = true)]
    #[arg(help_heading = TROUBLE)]
    webhook: Option<String>,

    /// A lower balance is trouble
    #[arg(long, value_name = "AMOUNT", default_value = "0.005ether", value_parser = values::amount)]
    #[arg(help_heading = TROUBLE)]
    min_balance: U256,

    /// So is an older newest block [default: 10 min on a chain that was busy; on a quiet one never]
    #[arg(long, value_name = "TIME", value_parser = values::seconds, help_heading = TROUBLE)]
    stale_after: Option<Duration>,

    #[command(flatten)]
    connection: Connection,
    #[command(flatten)]
    expansions: ExpansionAddresses,
    #[command(flatten)]
    signing: Signing,
}

pub async fn run(args: &Args) -> Result<()> {
    ensure!(!args.signing.is_keyless(), "a keeper signs by itself, so it needs a key");
    let alerts = Alerts::new(args.on_trouble.clone(), args.webhook.as_deref())?;
    let status = Arc::new(Status::new(alerts, args.interval));
    let url = server::start(args.port, Arc::clone(&status)).await;
    let url =
        url.with_context(|| format!("cannot serve on port {}. Choose another --port", args.port))?;
    let (mut term, mut interrupt) =
        (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    log::info(Event::Listening { url }, None);
    tokio::select! {
        outcome = keep(args, &status) => outcome?,
        _ = term.recv() => {}
        _ = interrupt.recv() => {}
    }
    status.alerts.abandon();
    log::info(Event::Stopped, None);
    Ok(())
}

async fn keep(args: &Args, status: &Status) -> Result<()> {
    let game = outlast(status, async || args.connection.open_with(log::tell).await).await?;
    let sender = args.signing.sender_beside(&game)?.with_daily_cap(args.max_spend);
    let player = Player::with_sender(game.clone(), sender);
    let (expansions, upkeep) = outlast(status, async || {
        let expansions = args.expansions.find(&game).await?;
        Ok((expansions.clone(), Upkeep::new(&player, &expansions)))
    })
    .await?;
    log::info(Event::Started { game: game.address(), account: player.address() }, None);

    let checks = Checks::new(&player, upkeep, args.min_balance, args.stale_after);
    tokio::select! {
        never = poll_for_ever(args, checks, &player, &expansions, status) => never,
        never = watch_endpoint(game.node(), args.check_interval, status) => never,
    }
}

/// A duty may wait minutes for a receipt, so it can't be the one to notice an outage.
async fn watch_endpoint(node: &Node, interval: Duration, status: &Status) -> ! {
    loop {
        sleep(interval).await;
        status.judge("the endpoint", node.block_number().await.err());
    }
}

async fn poll_for_ever(
    args: &Args,
    mut checks: Checks,
    player: &Player,
    expansions: &Expansions,
    status: &Status,
) -> ! {
    let (mut running, mut check_at) = (None, Instant::now());
    loop {
        if Instant::now() >= check_at {
            checks.run(status).await;
            check_at = Instant::now() + args.check_interval;
        }
        let outcome = work(&mut running, args, player, expansions, status).await;
        status.judge("the game", outcome.err());
        status.note_poll();
        sleep(args.interval).await;
    }
}

/// Tries again for as long as it is the endpoint that fails.
async fn outlast<T>(status: &Status, attempt: impl AsyncFn() -> Result<T>) -> Result<T> {
    loop {
        let error = match attempt().await {
            Ok(value) => return Ok(value),
            Err(error) => error.downcast::<Error>()?,
        };
        if Kind::from(&error) != Kind::EndpointDown {
            return Err(error.into());
        }
        status.judge("the game", Some(error));
        sleep(Duration::from_secs(2)).await;
    }
}

/// A game that has stopped gives no feed, so the first poll that can starts one.
async fn work(
    running: &mut Option<(Keeper, Feed)>,
    args: &Args,
    player: &Player,
    expansions: &Expansions,
    status: &Status,
) -> Result<(), Error> {
    let (keeper, feed) = match running {
        Some(running) => running,
        None => {
            let feed = Feed::start(player.game()).await?;
            let usual = if feed.snapshot().rules.has_rounds { 30 } else { 3_600 };
            let patience = args.seal_after.unwrap_or(Duration::from_secs(usual));
            let keeper = Keeper::new(player.clone()).paying_everybody().closing();
            running.insert((keeper.sealing(patience, expansions.clone()), feed))
        }
    };
    let poll = keeper.poll(feed).await;
    poll.outcomes.into_iter().for_each(|outcome| record(outcome, status));
    status.metrics.supply.get_or_create(&[]).set(feed.snapshot().supply);
    status.metrics.arriving_tokens.get_or_create(&[]).set(feed.snapshot().arriving);
    poll.events.map(drop)
}

fn record(outcome: DutyOutcome, status: &Status) {
    // A task's success ends the trouble that its failure raised under the same name.
    const PAY: &str = "pay";
    const CLOSE: &str = "close the season";
    const SAVE: &str = "save a round";
    let seal = |program: &str| format!("seal the {program}");

    let Metrics { closes, seals, prizes, rounds_saved, .. } = &status.metrics;
    let fail = |task: &str, error: Error| {
        let kind = Kind::from(&error);
        let message = format!("cannot {task}: {}", output::explain(&error.into()));
        status.raise(task, kind, message, Some(FAILURE_LIFE));
    };
    let succeed = |task: &str, counter: &Counter, event, sent: Option<&Sent>| {
        status.judge(task, None);
        counter.inc();
        log::info(event, sent);
    };
    match outcome {
        DutyOutcome::Claimed(claim) => {
            succeed(PAY, prizes, Event::Paid { claim: claim.payout.into() }, Some(&claim.sent));
        }
        DutyOutcome::SealedToken { id, sent } => {
            succeed(&seal("game"), seals, Event::Sealed(Sealed::Token { id }), Some(&sent));
        }
        DutyOutcome::Closed(closed) => {
            let ClosedSeason { season, last_id, round, sent, .. } = *closed;
            succeed(CLOSE, closes, Event::Closed(Closed { season, last_id, round }), Some(&sent));
        }
        DutyOutcome::SealedFinale { season, sent } => {
            succeed(&seal("game"), seals, Event::Finale { season }, Some(&sent));
        }
        DutyOutcome::LeftToOwner { id, owner } => log::info(Event::LeftToOwner { id, owner }, None),
        DutyOutcome::CloseFailed(error) => fail(CLOSE, error),
        DutyOutcome::StoredBlockHash { expansion, block, sent } => {
            let sealed = Event::Sealed(Sealed::Action { expansion, sealed_block: block });
            succeed(&seal(expansion), seals, sealed, Some(&sent));
        }
        DutyOutcome::SavedRound { round } => {
            succeed(SAVE, rounds_saved, Event::RoundSaved { round }, None);
        }
        DutyOutcome::Recovered(earlier) => log::note(output::describe_earlier(&earlier)),
        DutyOutcome::SlowClock { seconds } => {
            let message = output::describe_slow_clock(seconds);
            status.raise("the clock", Kind::SlowClock, message, Some(SLOW_CLOCK_LIFE));
        }
        // Somebody else was quicker.
        DutyOutcome::ClaimFailed(Error::AlreadyPaid { .. }) => {}
        DutyOutcome::ClaimFailed(error) => fail(PAY, error),
        DutyOutcome::SealFailed { program, error } => fail(&seal(program), error),
        DutyOutcome::SaveFailed(error) => fail(SAVE, error),
        _ => {}
    }
}
