//! What the keeper looks at now and then: the programs, its funds, the endpoint and the relays.

use std::time::Duration;

use alloy_primitives::U256;
use dungeon_miners_client::health::{Life, Progress, Tended, Upkeep};
use dungeon_miners_client::{Player, Result};

use super::log;
use super::status::Status;
use crate::output;
use crate::reports::keeper::{Event, Kind};
use crate::text::format::{self, eth};
use crate::text::seasons;

/// A program that still has fewer seconds left after a try at renewing it is in trouble.
const NEAR_EXPIRY: u64 = 30 * 86_400;
const STALE_AFTER: Duration = Duration::from_secs(600);

pub struct Checks {
    player: Player,
    upkeep: Upkeep,
    min_balance: U256,
    /// Without one, only a chain that was busy is expected to go on making blocks.
    stale_after: Option<Duration>,
    /// The supply at the last check, and the time of the newest mint if that is known.
    minted: Option<(u64, Option<u64>)>,
}

impl Checks {
    pub fn new(
        player: &Player,
        upkeep: Upkeep,
        min_balance: U256,
        stale_after: Option<Duration>,
    ) -> Self {
        Self { player: player.clone(), upkeep, min_balance, stale_after, minted: None }
    }

    pub async fn run(&mut self, status: &Status) {
        status.judge("the checks", self.run_all(status).await.err());
    }

    async fn run_all(&mut self, status: &Status) -> Result<()> {
        let programs = self.upkeep.tend().await?;
        let all_run = programs.iter().all(|program| program.life.seconds_left().is_some());
        programs.into_iter().for_each(|program| judge_program(program, status));
        if all_run {
            // A duty that met a stopped program may not be due again for long.
            status.end(Kind::ProgramStopped);
        }
        let (game, sender) = (self.player.game().clone(), self.player.sender());
        let balance = sender.balance().await?;
        status.metrics.balance_wei.get_or_create(&[]).set(balance.into());
        status.metrics.spent_wei.get_or_create(&[]).set(sender.spent().into());
        let (has, least) = (eth(balance), eth(self.min_balance));
        let is_low = balance < self.min_balance;
        let low = is_low.then(|| format!("{} has {has}, which is under {least}", sender.address()));
        status.hold("the funds", Kind::LowFunds, low);

        status.hold("the newest block", Kind::EndpointStale, self.staleness().await?);
        if all_run {
            let progress = Progress::read(&game).await?;
            self.measure(&progress, status);
            let overdue = seasons::overdue(&progress.at, progress.now);
            status.hold("the oldest round", Kind::RoundOverdue, overdue);
        }
        if let Some(beacon) = game.beacon().await? {
            status.judge("the relays", beacon.expect_relay().await.err());
        }
        Ok(())
    }

    async fn staleness(&self) -> Result<Option<String>> {
        let (node, limit) = (self.player.game().node(), self.stale_after.unwrap_or(STALE_AFTER));
        let age = node.newest_block_age(limit.as_secs()).await?;
        let cause = match self.stale_after {
            _ if age <= limit.as_secs() => return Ok(None),
            Some(_) => "it is stuck, or the chain is quiet",
            None if node.was_busy().await? => "the chain was busy, so one of the two has stopped",
            None => return Ok(None),
        };
        let (endpoint, old) = (node.endpoint(), format::duration(age as f64));
        Ok(Some(format!("the newest block at {endpoint} is {old} old: {cause}")))
    }

    fn measure(&mut self, progress @ Progress { at, now, .. }: &Progress, status: &Status) {
        let seen = self
            .minted
            .and_then(|(supply, time)| if supply < at.supply { Some(*now) } else { time });
        let (last_mint, metrics) = (progress.last_mint.or(seen), &status.metrics);
        self.minted = Some((at.supply, last_mint));
        if let Some(time) = last_mint {
            metrics.seconds_since_mint.get_or_create(&[]).set(now.saturating_sub(time));
        }
        metrics.pot_wei.get_or_create(&[]).set(at.pot().into());
        metrics.treasury_wei.get_or_create(&[]).set(progress.treasury().into());
    }
}

fn judge_program(Tended { name, before, life, renewal, .. }: Tended, status: &Status) {
    let (subject, left) = (format!("the {name} program"), life.seconds_left());
    let labels = [("program", name.to_string())];
    status.metrics.program_seconds_left.get_or_create(&labels).set(left.unwrap_or(0));
    if let Ok(Some(sent)) = &renewal {
        if before.seconds_left().is_none() {
            status.raise(&subject, Kind::ProgramStopped, format!("{subject} {before}"), None);
        }
        status.metrics.renewals.inc();
        log::info(Event::Renewed { program: name, seconds_left: left }, Some(sent));
    }
    let cause = match renewal {
        Err(error) => {
            let (kind, cause) = (Kind::from(&error), output::explain(&error.into()));
            status.hold(
                &format!("renew {subject}"),
                kind,
                Some(format!("cannot renew {subject}: {cause}")),
            );
            cause
        }
        Ok(_) => {
            status.judge(&format!("renew {subject}"), None);
            "the chain has paused activations".to_owned()
        }
    };
    match life {
        Life::Active { seconds_left } => {
            let time = format::duration(seconds_left as f64);
            let near = (seconds_left < NEAR_EXPIRY)
                .then(|| format!("{subject} expires in {time}: {cause}"));
            status.hold(&subject, Kind::NearExpiry, near);
        }
        stopped => status.hold(
            &subject,
            Kind::ProgramStopped,
            Some(format!("{subject} {stopped}: {cause}")),
        ),
    }
}
