//! Sharing a duty with other keepers, of which nothing is known but what they do.
//!
//! A keeper acts at once until it loses a race. It then stands by, and takes over only what has been
//! left undone for a while. So one of several leads after their first collision, and a lone keeper
//! never waits.

use std::ops::Range;
use std::time::{Duration, Instant};

/// Far longer than a leader needs, and drawn at random so that two which stand by don't step in together.
const PATIENCE_MS: Range<u64> = 15_000..45_000;

#[derive(Debug, Default)]
pub(super) struct Turn {
    /// While it stands by, how long it leaves an item to the leader.
    patience: Option<Duration>,
    /// The item that is next, and since when.
    next: Option<(u64, Instant)>,
}

impl Turn {
    /// Whether to act now on the `item` that is next: a token, a round or a season.
    pub fn has_come(&mut self, item: u64) -> bool {
        self.has_come_at(item, Instant::now())
    }

    /// It has done the duty, so no other keeper is ahead of it.
    pub fn lead(&mut self) {
        *self = Self::default();
    }

    /// Somebody else was quicker.
    pub fn stand_by(&mut self) {
        *self =
            Self { patience: Some(Duration::from_millis(fastrand::u64(PATIENCE_MS))), next: None };
    }

    fn has_come_at(&mut self, item: u64, now: Instant) -> bool {
        self.next.take_if(|(next, _)| *next != item);
        let (_, since) = *self.next.get_or_insert((item, now));
        self.patience.is_none_or(|patience| now - since >= patience)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_stands_by_while_another_gets_on_and_takes_over_when_that_stops() {
        let (mut turn, start) = (Turn::default(), Instant::now());
        let after = |seconds| start + Duration::from_secs(seconds);
        assert!(turn.has_come_at(1, start));

        turn.stand_by();
        for item in 1..100 {
            assert!(!turn.has_come_at(item, after(10 * item)));
            assert!(!turn.has_come_at(item, after(10 * item + 9)));
        }
        assert!(turn.has_come_at(99, after(990 + 45)));
        turn.lead();
        assert!(turn.has_come_at(100, after(990 + 45)));
    }
}
