//! How the keeper is doing: its troubles and its figures.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use dungeon_miners_client::Error;
use serde_json::{Value, json};

use super::alerts::Alerts;
use super::log;
use super::metrics::Metrics;
use crate::output;
use crate::reports::keeper::{Event, Kind};

/// No poll takes this long, unless the keeper is stuck.
const LONGEST_POLL: Duration = Duration::from_secs(600);

pub struct Status {
    pub metrics: Metrics,
    pub alerts: Alerts,
    interval: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// By what they are about. Many may have one cause, so only a new kind is told.
    troubles: BTreeMap<String, Trouble>,
    told: BTreeSet<Kind>,
    polled_at: Option<Instant>,
}

struct Trouble {
    kind: Kind,
    message: String,
    ends: Option<Instant>,
}

impl Status {
    pub fn new(alerts: Alerts, interval: Duration) -> Self {
        Self { metrics: Metrics::new(), alerts, interval, state: Mutex::default() }
    }

    /// Without a `life`, it lasts until its subject is well.
    pub fn raise(&self, subject: &str, kind: Kind, message: String, life: Option<Duration>) {
        let (mut state, message) = (self.state(), output::hide_secrets(&message));
        if state.told.insert(kind) {
            log::warn(Event::Trouble { kind, message: message.clone() });
            self.alerts.send(kind, &message);
        }
        let ends = life.map(|life| Instant::now() + life);
        state.troubles.insert(subject.to_owned(), Trouble { kind, message, ends });
    }

    /// Raises a trouble, or with no message ends the subject's.
    pub fn hold(&self, subject: &str, kind: Kind, message: Option<String>) {
        match message {
            Some(message) => self.raise(subject, kind, message, None),
            None => drop(self.state().troubles.remove(subject)),
        }
    }

    /// Likewise, by how an attempt went.
    pub fn judge(&self, subject: &str, failure: Option<Error>) {
        let kind = failure.as_ref().map_or(Kind::Failure, Kind::from);
        self.hold(subject, kind, failure.map(|error| output::explain(&error.into())));
    }

    /// Ends every trouble of one kind.
    pub fn end(&self, kind: Kind) {
        self.state().troubles.retain(|_, trouble| trouble.kind != kind);
    }

    /// Ends a poll, and tells of each kind of trouble that is over.
    pub fn note_poll(&self) {
        let State { troubles, told, polled_at, .. } = &mut *self.state();
        let now = *polled_at.insert(Instant::now());
        troubles.retain(|_, trouble| trouble.ends.is_none_or(|end| end > now));
        let is_over = |kind: &Kind| troubles.values().all(|trouble| trouble.kind != *kind);
        told.extract_if(.., is_over).for_each(|kind| log::info(Event::Recovered { kind }, None));
    }

    /// Whether all is well, and the body of `/health`.
    pub fn health(&self) -> (bool, Value) {
        let state = self.state();
        let silence = state.polled_at.map(|at| at.elapsed());
        let is_polling = silence.is_some_and(|silence| silence < self.interval + LONGEST_POLL);
        let troubles = state.troubles.values();
        let troubles = troubles.map(|it| json!({ "kind": it.kind, "message": it.message }));
        let healthy = is_polling && state.troubles.is_empty();
        let seconds = silence.map(|silence| silence.as_secs());
        (
            healthy,
            json!({ "healthy": healthy, "seconds_since_poll": seconds, "troubles": Vec::from_iter(troubles) }),
        )
    }

    /// The body of `/metrics`.
    pub fn metrics_text(&self) -> String {
        self.metrics.healthy.set(self.health().0.into());
        for (kind, name) in Kind::ALL {
            let is_active = self.state().told.contains(&kind);
            self.metrics.trouble.get_or_create(&[("kind", name.to_owned())]).set(is_active.into());
        }
        self.metrics.text()
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
