//! Whether a view of a game lacks anything that has been decided, or is about to be overtaken.

use serde::{Deserialize, Serialize};

use crate::relays::RELAY_LAG_SECONDS;

/// A mint that is begun with less of the lull left may land after the close.
const NEAR_CLOSE_SECONDS: u64 = 600;

/// A token or a finale in the queue whose round the view does not have.
#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Unknown {
    /// 0 until it has one.
    pub round: u64,
    /// That round's time.
    pub published_at: u64,
}

/// What rounds have decided, and a view does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Gap {
    /// The oldest round that it lacks. There is none if it has all that it can read of a queue
    /// which is longer.
    pub round: Option<u64>,
    /// How many tokens and finales wait behind the gap.
    pub entries: u64,
}

/// The gap at the time `now`, if there is one. `unknown` begins at the first entry that the view
/// lacks, and `unread` more are too far back in the queue to be read.
pub fn gap(unknown: &[Unknown], unread: u64, now: u64) -> Option<Gap> {
    let Some(oldest) = unknown.first() else {
        return (unread > 0).then_some(Gap { round: None, entries: unread });
    };
    let is_out = |entry: &&Unknown| entry.round != 0 && entry.published_at <= now;
    let out = unknown.iter().take_while(is_out).count();
    let entries = out as u64 + if out == unknown.len() { unread } else { 0 };
    let is_late = out > 0 && now - oldest.published_at > RELAY_LAG_SECONDS;
    is_late.then_some(Gap { round: Some(oldest.round), entries })
}

/// Whether a mint that is begun now may land in the next season. It is never so for all of a short lull.
pub fn may_miss_season(closes_at: u64, lull: u32, now: u64) -> bool {
    closes_at.saturating_sub(now) <= NEAR_CLOSE_SECONDS.min((lull / 2).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rounds<const N: usize>(rounds: [u64; N]) -> [Unknown; N] {
        rounds.map(|round| Unknown { round, published_at: 3 * round })
    }

    #[test]
    fn only_a_round_that_is_late_makes_a_gap() {
        let queue = rounds([100, 100, 103, 200, 0]);
        assert_eq!([299, 300, 310].map(|now| gap(&queue, 0, now)), [None; 3]);
        assert_eq!(gap(&queue, 7, 311), Some(Gap { round: Some(100), entries: 3 }));
        assert_eq!(gap(&rounds([0, 0]), 7, 1_000), None, "nothing is decided without a round");
        assert_eq!(gap(&[], 0, 1_000), None);
    }

    #[test]
    fn what_is_too_far_back_to_be_read_counts_once_all_before_it_is_out() {
        assert_eq!(gap(&rounds([100]), 7, 400), Some(Gap { round: Some(100), entries: 8 }));
        assert_eq!(gap(&[], 7, 400), Some(Gap { round: None, entries: 7 }));
    }

    #[test]
    fn a_close_is_near_for_ten_minutes_or_half_a_short_lull() {
        let is_near = |lull, left: u64| may_miss_season(1_000_000 + left, lull, 1_000_000);
        assert_eq!([601, 600, 0].map(|left| is_near(86_400, left)), [false, true, true]);
        assert_eq!([31, 30].map(|left| is_near(60, left)), [false, true]);
    }
}
