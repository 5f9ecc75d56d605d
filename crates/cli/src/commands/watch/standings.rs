//! What `watch` says of your finished Miners.

use console::style;
use dungeon_miners_client::Error;
use dungeon_miners_client::expansions::{
    Action, Activity, FeedUpdate, StandingChange, StandingWatcher,
};
use tokio::sync::mpsc::UnboundedReceiver;

use super::commentary::tell_trouble;
use crate::output::{self, Output};
use crate::reports::StandingRecord;
use crate::reports::expedition::Census;
use crate::reports::keeper::Kind;
use crate::reports::watch::Line;
use crate::text::{expansions as text, format};

/// More Miners than this, seen for the first time together, are counted and not named.
const MOST_NAMED: usize = 20;

pub async fn follow(
    mut watcher: StandingWatcher,
    mut updates: UnboundedReceiver<FeedUpdate>,
    out: Output,
) {
    let (mut waiting, mut last_trouble) = (Vec::new(), None);
    while updates.recv_many(&mut waiting, usize::MAX).await > 0 {
        waiting.drain(..).for_each(|update| watcher.take(update));
        let (changes, failure) = watcher.look().await;
        tell(&changes, watcher.time(), out);
        // The feed tells of an endpoint that does not answer.
        if let Some(error) = failure.filter(|error| !matches!(error, Error::NoAnswer { .. })) {
            let (kind, cause) = (Kind::from(&error), output::explain(&error.into()));
            if last_trouble.replace(kind) != Some(kind) {
                tell_trouble(&(kind, format!("cannot tell how your Miners stand: {cause}")), out);
            }
        }
    }
}

fn tell(changes: &[StandingChange], now: u64, out: Output) {
    let new = Vec::from_iter(changes.iter().filter(|change| change.before.is_none()));
    let census = Census::of(new.iter().filter_map(|change| change.activity)).in_words();
    let census = census.filter(|_| new.len() > MOST_NAMED);
    if let Some(counts) = &census {
        out.say(format_args!("Your finished Miners: {counts}. `dungeon-miners list` shows each."));
    }
    for change @ &StandingChange { id, activity, hero_power, before, .. } in changes {
        if before.is_some() || census.is_none() {
            let name = style(format!("Your #{id}")).cyan().bold();
            out.say(format_args!("{name} {}.", news(change, now)));
        }
        out.report(&Line::Standing { id, standing: StandingRecord::new(activity, hero_power) });
    }
}

fn news(&StandingChange { activity, hero_power, before, .. }: &StandingChange, now: u64) -> String {
    let (was, old_power) = before.unwrap_or_default();
    let wait = |until: u64| format::wait(until.saturating_sub(now));
    let doing = activity.filter(|_| activity != was).map(|activity| match activity {
        Activity::Ready(Action::Draw) => "has a lottery draw ready to collect".to_owned(),
        Activity::Ready(action) => format!("is ready to collect from {}", text::action(action)),
        Activity::Out { task, until } => format!("is out on {task} for another {}", wait(until)),
        Activity::Cooling { until } => format!("must let its tools cool for {}", wait(until)),
        Activity::Idle if matches!(was, Some(Activity::Cooling { .. })) => {
            "is idle, and its tools have cooled".to_owned()
        }
        Activity::Idle => "is idle".to_owned(),
    });
    let power = hero_power.filter(|_| hero_power != old_power).map(|power| match old_power {
        Some(old) => format!("now has hero power {power}, from {old}"),
        None => format!("has hero power {power}"),
    });
    Vec::from_iter(doing.into_iter().chain(power)).join(", and ")
}
