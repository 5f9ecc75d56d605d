//! Getting many rounds in few calls, from relays that fail.
//!
//! Each relay in turn is asked for all that is missing, a few rounds at once, and what it gives is
//! verified in batches.

use serde::{Deserialize, Serialize};

use super::RELAY_TIMEOUT_MS;

const FETCHES_AT_ONCE: usize = 25;

/// At about 180,000 gas each, these take 18 million of the 50 that a node usually gives a call.
const ROUNDS_PER_CALL: usize = 100;

/// How often a relay that fails quickly is asked in vain.
const PASSES: usize = 2;

/// A search for some rounds.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Backlog {
    missing: Vec<u64>,
    /// Those that this turn's relay has yet to be asked for.
    unasked: Vec<u64>,
    /// Those that it has given.
    unverified: Vec<u64>,
    relays: usize,
    turn: usize,
    last_fruitful_turn: Option<usize>,
    batch_size: usize,
    /// The size of a batch that verified nothing, if the last one did so.
    failed_batch: Option<usize>,
    step: BacklogStep,
}

/// What to do next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[allow(missing_docs, reason = "each variant's line explains its fields")]
pub enum BacklogStep {
    /// Ask the relay at this place in the list for all these rounds at once.
    Fetch { relay: usize, rounds: Vec<u64> },
    /// Verify what it gave for these in one call: of Multicall3, or for one round of the beacon.
    Verify { rounds: Vec<u64> },
    /// The rest are not to be had.
    Done,
}

impl Backlog {
    /// For these rounds, oldest first.
    pub fn new(rounds: Vec<u64>, relays: usize) -> Self {
        Self {
            unasked: rounds.clone(),
            missing: rounds,
            unverified: Vec::new(),
            relays,
            turn: 0,
            last_fruitful_turn: None,
            batch_size: ROUNDS_PER_CALL,
            failed_batch: None,
            step: BacklogStep::Done,
        }
    }

    /// The next step, given the rounds for which the last one succeeded.
    pub fn advance(&mut self, succeeded: &[u64], elapsed_ms: u64) -> BacklogStep {
        match &self.step {
            BacklogStep::Fetch { .. } if succeeded.is_empty() => self.unasked.clear(),
            BacklogStep::Fetch { .. } => self.unverified.extend(succeeded),
            BacklogStep::Verify { rounds } => self.note_verified(rounds.len(), succeeded),
            BacklogStep::Done => {}
        }
        self.step = self.next_step(elapsed_ms);
        self.step.clone()
    }

    /// Too little gas fails a true signature too, so only a round that fails alone is false.
    fn note_verified(&mut self, tried: usize, verified: &[u64]) {
        self.missing.retain(|round| !verified.contains(round));
        self.unverified.retain(|round| !verified.contains(round));
        let failed_batch = self.failed_batch.take();
        match verified {
            [] if tried == 1 => self.unverified.clear(),
            [] => self.failed_batch = Some(tried),
            _ => {
                self.last_fruitful_turn = Some(self.turn);
                self.batch_size = failed_batch.map_or(self.batch_size, |size| size.div_ceil(4));
            }
        }
    }

    fn next_step(&mut self, elapsed_ms: u64) -> BacklogStep {
        if self.missing.is_empty() || self.relays == 0 {
            return BacklogStep::Done;
        } else if self.unasked.is_empty() && !self.unverified.is_empty() {
            let size = if self.failed_batch.is_some() { 1 } else { self.batch_size };
            let rounds = self.unverified.iter().copied().take(size).collect();
            return BacklogStep::Verify { rounds };
        } else if self.unasked.is_empty() {
            self.turn += 1;
            let fruitless = self.turn - self.last_fruitful_turn.map_or(0, |turn| turn + 1);
            let passes = if elapsed_ms < RELAY_TIMEOUT_MS { PASSES } else { 1 };
            if fruitless >= passes * self.relays {
                return BacklogStep::Done;
            }
            self.unasked = self.missing.clone();
        }
        let rounds = self.unasked.drain(..FETCHES_AT_ONCE.min(self.unasked.len())).collect();
        BacklogStep::Fetch { relay: self.turn % self.relays, rounds }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Searches for 200 rounds. Each relay says whether it gives a round, and whether truly. A call
    /// of more than `most` rounds is refused. Returns the rounds found, the fetches and the calls.
    fn search(relays: &[fn(u64) -> Option<bool>], most: usize) -> [usize; 3] {
        let mut backlog = Backlog::new((1..=200).collect(), relays.len());
        let (mut succeeded, mut asked, [mut found, mut fetches, mut calls]) = (vec![], 0, [0; 3]);
        loop {
            match backlog.advance(&succeeded, 0) {
                BacklogStep::Fetch { relay, mut rounds } => {
                    (asked, fetches) = (relay, fetches + rounds.len());
                    rounds.retain(|&round| relays[relay](round).is_some());
                    succeeded = rounds;
                }
                BacklogStep::Verify { mut rounds } => {
                    let fits = rounds.len() <= most;
                    rounds.retain(|&round| fits && relays[asked](round) == Some(true));
                    (found, calls, succeeded) = (found + rounds.len(), calls + 1, rounds);
                }
                BacklogStep::Done => return [found, fetches, calls],
            }
        }
    }

    #[test]
    fn two_hundred_rounds_take_two_calls() {
        assert_eq!(search(&[|_| Some(true)], 100), [200, 200, 2]);
    }

    #[test]
    fn a_relay_that_is_dead_or_lies_costs_little_and_the_next_fills_its_gaps() {
        assert_eq!(search(&[|_| None], 100), [0, 50, 0]);
        assert_eq!(search(&[|_| None, |_| Some(false), |_| Some(true)], 100), [200, 425, 4]);
        let [found, _, calls] = search(&[|round| Some(round % 7 > 0), |_| Some(true)], 100);
        assert!(found == 200 && calls <= 6, "{calls}");
    }

    #[test]
    fn an_endpoint_that_gives_less_gas_is_asked_for_less_and_no_relay_is_blamed() {
        assert_eq!(search(&[|_| Some(true)], 50), [200, 200, 10]);
        assert_eq!(search(&[|_| Some(true)], 1)[..2], [200, 200]);
    }
}
