//! Keeping within a rate limit that no endpoint states.
//!
//! There is no gap between calls until a limit is met. The calls that got through, and the time until
//! the endpoint answered again, then show what it allows.

use serde::{Deserialize, Serialize};

use super::retry::Limit;

const FIRST_GAP_MS: u64 = 50;
const MAX_GAP_MS: u64 = 2_000;
/// A limit that seems tighter is more likely somebody else's use of the same key.
const MAX_MEASURED_GAP_MS: u64 = 1_000;
const FEWEST_MEASURED_CALLS: u64 = 3;
/// The waits while a limit lasts, which double from the first to the last.
const BACKOFF_MS: [u64; 2] = [125, 1_000];
const MAX_ASKED_WAIT_MS: u64 = 30_000;
/// A longer silence than this, beyond the gap, begins a new run of calls.
const IDLE_MS: u64 = 1_000;
/// The gap begins to narrow after this many calls, since a limit may have been lifted.
const HELD_CALLS: u64 = 20;
const REMEMBERED_SECONDS: u64 = 86_400;

/// One endpoint's pace.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Pace {
    gap_ms: u64,
    next_at: u64,
    run_began_at: u64,
    /// How many calls of this run were answered.
    run_calls: u64,
    calls_to_hold: u64,
    /// The limit that is being waited out.
    limit: Option<Limit>,
    backoff_ms: u64,
    limited_at: u64,
}

/// What is kept of a pace for the next run or visit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct LearnedPace {
    /// Between two calls.
    pub gap_ms: u64,
    /// When it was learned, in Unix time.
    pub time: u64,
}

impl Pace {
    /// Begins as an earlier run ended, unless that was long before the Unix `time`.
    pub fn resuming(learned: Option<LearnedPace>, time: u64) -> Self {
        let recent = learned.filter(|learned| learned.time.abs_diff(time) < REMEMBERED_SECONDS);
        let gap_ms = recent.map_or(0, |learned| learned.gap_ms.min(MAX_GAP_MS));
        Self { gap_ms, ..Self::default() }
    }

    /// How long to wait before asking again. With 0, a request of so many calls goes now.
    pub fn take_turn(&mut self, calls: u64, now: u64) -> u64 {
        if now < self.next_at {
            return self.next_at - now;
        } else if self.limit.is_none() && (self.next_at == 0 || now > self.next_at + IDLE_MS) {
            (self.run_began_at, self.run_calls) = (now, 0);
        }
        self.next_at = now + self.gap_ms * calls;
        0
    }

    /// Calls that met a limit together count once.
    pub fn slow_down(&mut self, limit: Limit, sent_at: u64, asked_wait_ms: u64, now: u64) {
        if sent_at >= self.limited_at {
            self.backoff_ms = (2 * self.backoff_ms).clamp(BACKOFF_MS[0], BACKOFF_MS[1]);
            self.limited_at = now;
            self.limit = self.limit.filter(|&known| known == Limit::Stated).or(Some(limit));
        }
        let wait = self.backoff_ms.max(asked_wait_ms.min(MAX_ASKED_WAIT_MS));
        self.next_at = self.next_at.max(now + wait);
    }

    /// Notes an answer. It returns the gap to keep for the next run, whenever that has changed much.
    pub fn note_answer(&mut self, sent_at: u64) -> Option<u64> {
        if let Some(limit) = self.limit.take_if(|_| sent_at >= self.limited_at) {
            let is_measured = limit == Limit::Stated && self.run_calls >= FEWEST_MEASURED_CALLS;
            let measured = match is_measured {
                true => sent_at.saturating_sub(self.run_began_at) / self.run_calls,
                false => 0,
            };
            self.gap_ms = (self.gap_ms * 5 / 4)
                .max(measured.min(MAX_MEASURED_GAP_MS))
                .clamp(FIRST_GAP_MS, MAX_GAP_MS);
            (self.run_began_at, self.run_calls) = (sent_at, 1);
            (self.calls_to_hold, self.backoff_ms) = (HELD_CALLS, 0);
            return (limit == Limit::Stated).then_some(self.gap_ms);
        }
        self.run_calls += 1;
        self.calls_to_hold = self.calls_to_hold.saturating_sub(1);
        if self.calls_to_hold > 0 || self.gap_ms == 0 {
            return None;
        }
        self.gap_ms -= self.gap_ms / 50 + 1;
        self.gap_ms.is_multiple_of(FIRST_GAP_MS).then_some(self.gap_ms)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Makes calls of 5 ms at an endpoint that takes `most` in any `window` of milliseconds. Returns
    /// how long they took, how many more were refused, and the gap that was last kept.
    fn run(mut pace: Pace, calls: usize, most: usize, window: u64) -> (u64, u64, u64) {
        let (mut now, mut answered, mut refused, mut kept) = (1, Vec::new(), 0, 0);
        while answered.len() < calls {
            if let wait @ 1.. = pace.take_turn(1, now) {
                now += wait;
                continue;
            }
            if answered.iter().filter(|&&time| time + window > now).count() < most {
                answered.push(now);
                kept = pace.note_answer(now).unwrap_or(kept);
            } else {
                pace.slow_down(Limit::Stated, now, 0, now + 5);
                refused += 1;
            }
            now += 5;
        }
        (now, refused, kept)
    }

    #[test]
    fn it_finds_a_limit_by_the_second_or_by_the_window_and_stays_near_it() {
        for (most, window) in [(3, 1_000), (25, 1_000), (20, 10_000)] {
            let (took, refused, _) = run(Pace::default(), 300, most, window);
            let least = 300 * window / most as u64;
            assert!(took < least * 7 / 4 && refused < 45, "{most}: {took} ms, {refused} refused");
        }
    }

    #[test]
    fn the_next_run_begins_at_that_pace_until_it_is_old() {
        let (_, refused, gap_ms) = run(Pace::default(), 25, 20, 10_000);
        let resumed = |time| Pace::resuming(Some(LearnedPace { gap_ms, time: 0 }), time);
        assert!(run(resumed(60), 25, 20, 10_000).1 < refused / 2);
        assert_eq!(run(resumed(REMEMBERED_SECONDS), 25, 20, 10_000).1, refused);
    }

    #[test]
    fn a_limit_that_is_lifted_is_forgotten() {
        let slow = Pace::resuming(Some(LearnedPace { gap_ms: 500, time: 0 }), 0);
        assert_eq!(run(slow, 200, usize::MAX, 1).2, 0);
    }

    #[test]
    fn it_waits_as_long_as_it_is_asked_within_a_bound() {
        for (asked, waited) in [(2_000, 2_000), (u64::MAX, MAX_ASKED_WAIT_MS)] {
            let mut pace = Pace::default();
            pace.slow_down(Limit::Stated, 1, asked, 1);
            assert_eq!(pace.take_turn(1, 1), waited);
        }
    }
}
