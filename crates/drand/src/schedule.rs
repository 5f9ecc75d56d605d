//! Between times and rounds. Sums saturate, far past any time that a chain can have.

use core::num::NonZeroU32;

/// When a network publishes its rounds, which count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The Unix time of round 1.
    pub genesis: u64,
    /// The seconds between rounds.
    pub period: NonZeroU32,
}

impl Schedule {
    /// The Unix time at which `round` is published.
    pub fn time_of(self, round: u64) -> u64 {
        self.genesis.saturating_add(round.saturating_sub(1).saturating_mul(self.seconds()))
    }

    /// The newest round that is published by `time`, or 0 before the first.
    pub fn latest_at(self, time: u64) -> u64 {
        time.checked_sub(self.genesis).map_or(0, |age| (age / self.seconds()).saturating_add(1))
    }

    /// The first round whose time is at least `time`.
    pub fn first_from(self, time: u64) -> u64 {
        time.saturating_sub(self.genesis).div_ceil(self.seconds()).saturating_add(1)
    }

    fn seconds(self) -> u64 {
        self.period.get().into()
    }
}
