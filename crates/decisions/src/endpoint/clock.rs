//! The time that a transaction sent now would see.
//!
//! A read at `pending` gives it. But some endpoints run `pending` in the newest block, which on a quiet
//! chain may be days old. Then it is the latest of what is known to be past: that block's time, a
//! verified round's, and this computer's with a margin, each with the time that has gone by since.

use serde::{Deserialize, Serialize};

/// This computer's clock may be this many seconds fast.
const LOCAL_MARGIN: u64 = 60;

/// A clock that runs shows another second within this time.
const TICK_MS: u64 = 2_000;

/// What is known of a chain's time.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ChainClock {
    /// The endpoint's last time.
    read: Moment,
    /// The latest time that is known to have come.
    known: Moment,
    /// Whether the endpoint's time was that of a block that exists, so that it waits for the next.
    pub stands_still: bool,
    ignores_local_time: bool,
}

/// A Unix time, and when it was first seen.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct Moment {
    time: u64,
    seen_at: u64,
}

impl Moment {
    fn run_on(self, now: u64) -> u64 {
        self.time.saturating_add(now.saturating_sub(self.seen_at) / 1_000)
    }
}

impl ChainClock {
    /// Whether this `time` from a read at `pending` is a reason to ask for the newest block's number,
    /// which shows whether the read was made in that block.
    pub fn doubts(&self, time: u64, now: u64) -> bool {
        !self.stands_still && time == self.read.time && now >= self.read.seen_at + TICK_MS
    }

    /// Takes an endpoint's time, and gives the present. A dev chain has no `local_time`, as its
    /// clock is its own.
    pub fn read(
        &mut self,
        time: u64,
        stands_still: bool,
        local_time: Option<u64>,
        now: u64,
    ) -> u64 {
        let has_gone_back = time < self.read.time;
        if time != self.read.time {
            self.read = Moment { time, seen_at: now };
        }
        self.stands_still = stands_still;
        if !stands_still || has_gone_back {
            self.known = self.read;
        }
        if !stands_still {
            return time;
        }
        let local_time = local_time.filter(|_| !self.ignores_local_time).unwrap_or(0);
        self.witness(self.read.run_on(now).max(local_time.saturating_sub(LOCAL_MARGIN)), now)
    }

    /// The time at which the endpoint tries a call, if that may be earlier than the present.
    pub fn tried_at(&self) -> Option<u64> {
        self.stands_still.then_some(self.read.time)
    }

    /// Notes that a time has come, as a verified round proves, and gives the present.
    pub fn witness(&mut self, time: u64, now: u64) -> u64 {
        if time > self.known.run_on(now) {
            self.known = Moment { time, seen_at: now };
        }
        self.known.run_on(now)
    }

    /// For when a block has just been made, whose time is the truth.
    pub fn start_over(&mut self) {
        *self = Self { ignores_local_time: true, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_that_runs_is_believed() {
        let mut clock = ChainClock::default();
        assert_eq!(clock.read(100, false, Some(9_000), 0), 100);
        assert!(!clock.doubts(100, 900) && !clock.doubts(103, 3_000) && clock.doubts(100, 3_000));
    }

    #[test]
    fn one_that_stands_still_runs_on_from_the_latest_that_is_known() {
        let mut clock = ChainClock::default();
        assert_eq!([0, 5_000].map(|now| clock.read(100, true, None, now)), [100, 105]);
        assert_eq!(clock.witness(500, 5_000), 500);
        assert_eq!(clock.read(100, true, Some(510), 7_000), 502);
        assert_eq!(clock.read(100, true, Some(9_060), 8_000), 9_000);
        clock.start_over();
        assert_eq!(clock.read(600, true, Some(9_061), 9_000), 600);
        assert_eq!(clock.read(50, true, None, 9_000), 50, "a devnet has been restarted");
    }
}
