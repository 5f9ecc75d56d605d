//! Never reading backwards, and never staying behind.
//!
//! Behind one URL, any request may reach a node that lags. So state is read at the highest block that
//! any answer has shown, which such a node must refuse. An endpoint that has stopped following the
//! chain looks like a quiet chain, so a head that stands still is checked against the others.

use serde::{Deserialize, Serialize};

/// How often a read is tried at nodes that lag.
pub const LAG_TRIES: u32 = 24;

/// A node that lags may leave out the logs of this many of the newest blocks, and not say so.
pub const LAG_BLOCKS: u64 = 40;

/// How long the other endpoints get to name their heads. One that is dead must not hold up the rest.
pub const HEAD_CHECK_TIMEOUT_MS: u64 = 2_000;

const STILL_MS: u64 = 5_000;

/// After this many lower answers in a row, over this long, it is the chain that has gone back.
const ANSWERS_TO_GO_BACK: u32 = 16;
const MS_TO_GO_BACK: u64 = 4_000;

/// The pause after this many answers from nodes that lag. All of them come to about 9 seconds.
pub fn lag_pause_ms(tries: u32) -> u64 {
    (10 * u64::from(tries).pow(2)).min(500)
}

/// How far the chain is known to have come.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Height {
    newest: HighestAnswer,
    /// At `pending`, most nodes give the number of the block to come, and some the newest one's.
    pending: HighestAnswer,
    /// The newest block when the head was last checked or seen to move, and that time.
    checked: Option<(u64, u64)>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
struct HighestAnswer {
    block: u64,
    answers_behind: u32,
    behind_since: u64,
}

impl HighestAnswer {
    fn witness(&mut self, block: u64, now: u64) -> bool {
        if block < self.block {
            self.behind_since = if self.answers_behind == 0 { now } else { self.behind_since };
            self.answers_behind += 1;
            if self.answers_behind < ANSWERS_TO_GO_BACK || now < self.behind_since + MS_TO_GO_BACK {
                return false;
            }
        }
        *self = Self { block, ..Self::default() };
        true
    }

    fn note(&mut self, block: u64) {
        if block > self.block {
            *self = Self { block, ..Self::default() };
        }
    }
}

impl Height {
    /// The highest block that is known to exist.
    pub fn block(&self) -> u64 {
        self.newest.block
    }

    /// Notes that a block exists.
    pub fn note(&mut self, block: u64) {
        self.newest.note(block);
    }

    /// Takes the block that a node has read in, and says whether that node keeps up.
    pub fn witness(&mut self, block: u64, is_pending: bool, now: u64) -> bool {
        let before = self.block();
        if !is_pending {
            let keeps_up = self.newest.witness(block, now);
            if self.block() < before {
                self.pending = HighestAnswer::default();
            }
            return keeps_up;
        }
        self.pending.note(before);
        let keeps_up = self.pending.witness(block, now);
        if keeps_up && block != before {
            self.newest = HighestAnswer { block: block.saturating_sub(1), ..Default::default() };
        }
        keeps_up
    }

    /// Whether to ask every endpoint for its head now: at the start, and while the head stands still.
    pub fn take_check(&mut self, now: u64) -> bool {
        let is_due = match self.checked {
            Some((block, since)) if block == self.block() && now < since + STILL_MS => {
                return false;
            }
            Some((block, _)) => block == self.block(),
            None => true,
        };
        self.checked = Some((self.block(), now));
        is_due
    }
}

/// Which of the other endpoints to turn to, if any is ahead of the one in use. Ask that one last, so
/// that a block which comes meanwhile is not held against it.
pub fn endpoint_ahead(others: &[Option<u64>], in_use: Option<u64>) -> Option<usize> {
    let highest = others.iter().max().filter(|&&highest| highest > in_use)?;
    others.iter().position(|head| head == highest)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_many_lower_answers_over_some_seconds_take_the_chain_back() {
        let mut height = Height::default();
        assert!(height.witness(10, false, 0));
        assert!((0..100).all(|now| !height.witness(8, false, now)));
        assert!(height.witness(8, false, MS_TO_GO_BACK));
        assert_eq!(height.block(), 8);
    }

    #[test]
    fn a_pending_read_is_never_older_than_the_last() {
        let mut height = Height::default();
        height.note(10);
        assert!(height.witness(10, true, 0) && height.witness(12, true, 0));
        assert!(!height.witness(11, true, 0));
        assert_eq!(height.block(), 11);
    }

    #[test]
    fn the_head_is_checked_at_the_start_and_while_it_stands_still() {
        let mut height = Height::default();
        assert!(height.take_check(0));
        height.note(5);
        assert!(!height.take_check(STILL_MS) && !height.take_check(2 * STILL_MS - 1));
        assert!(height.take_check(2 * STILL_MS) && !height.take_check(2 * STILL_MS + 1));

        assert_eq!(endpoint_ahead(&[None, Some(7), Some(9)], Some(7)), Some(2));
        assert_eq!(endpoint_ahead(&[None, Some(7)], Some(7)), None);
        assert_eq!(endpoint_ahead(&[None], None), None);
    }
}
