//! Which rounds one call carries, and the gas that a client allows for them.

use alloc::vec::Vec;

use dungeon_miners_engine::LAST_CHAMBER;
use dungeon_miners_engine::beacon::{MAX_CARRIED_ROUNDS, MAX_SEALED_TOKENS};

use crate::{Awaited, GAS_HEADROOM_PERCENT, ROUND_GAS_MARGIN, SEAL_GAS_MARGIN, TOKEN_GAS_MARGIN};

/// More than replaying one Miner costs in a seal.
pub const REPLAY_GAS_MARGIN: u64 = 20_000;

/// More than drawing a second prize and writing one win costs.
pub const WIN_GAS_MARGIN: u64 = 90_000;

/// The most that a transaction may use on Arbitrum, besides its L1 part.
pub const MAX_TRANSACTION_GAS: u64 = 32_000_000;

/// The rounds that one call carries, and what they seal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Load {
    /// Oldest first.
    pub rounds: Vec<u64>,
    /// How many tokens have those rounds.
    pub tokens: u64,
    /// How many finales have them.
    pub finales: u64,
}

impl Load {
    /// As much of the head of `queue` as one call can seal, with no round after `last_round`.
    /// `queue` must be whole, or have over 256 entries.
    ///
    /// It names at most 256 entries, unless the first round alone has more. So if somebody else
    /// seals some of them first, no others take their place, and the call only gets cheaper.
    pub fn of(queue: &[Awaited], last_round: u64) -> Self {
        let mut load = Self::default();
        for entries in queue.chunk_by(|a, b| a.round == b.round).take(MAX_CARRIED_ROUNDS) {
            let (round, count) = (entries[0].round, entries.len() as u64);
            let fits = load.tokens + load.finales + count <= MAX_SEALED_TOKENS.into();
            if !(1..=last_round).contains(&round) || !(fits || load.rounds.is_empty()) {
                break;
            }
            let finales = entries.iter().filter(|entry| entry.tokenId == 0).count() as u64;
            load.rounds.push(round);
            load.tokens += count - finales;
            load.finales += finales;
        }
        load
    }

    /// The gas to add to the call's estimate, which prices nothing for a round that the estimating
    /// node does not yet take for the oldest. It allows for every Miner that is decided to win.
    pub fn gas_margin(&self) -> u64 {
        let decided = self.tokens + self.finales * u64::from(LAST_CHAMBER);
        SEAL_GAS_MARGIN
            + ROUND_GAS_MARGIN * self.rounds.len() as u64
            + TOKEN_GAS_MARGIN * (self.tokens + self.finales)
            + (REPLAY_GAS_MARGIN + WIN_GAS_MARGIN) * decided
    }
}

/// The gas limit for a call with this estimate. No margin takes it past what a transaction may use.
pub fn gas_limit(estimate: u64, margin: u64) -> u64 {
    let least = estimate.saturating_add(estimate / 100 * GAS_HEADROOM_PERCENT);
    least.saturating_add(margin).min(MAX_TRANSACTION_GAS).max(least)
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;

    /// `count` tokens for each round in turn, or for a count of 0 a finale.
    fn queue(parts: impl IntoIterator<Item = (u64, usize)>) -> Vec<Awaited> {
        let entry = |round, id| Awaited { round, tokenId: id, gift: Default::default() };
        let entries =
            |(round, count): (u64, usize)| vec![entry(round, u64::from(count != 0)); count.max(1)];
        parts.into_iter().flat_map(entries).collect()
    }

    fn load(rounds: &[u64], tokens: u64, finales: u64) -> Load {
        Load { rounds: rounds.to_vec(), tokens, finales }
    }

    #[test]
    fn a_load_ends_before_a_round_that_is_unpublished_or_unfixed() {
        let queue = queue([(5, 2), (7, 0), (7, 1), (9, 1), (0, 1)]);
        assert_eq!(Load::of(&queue, 4), Load::default());
        assert_eq!(Load::of(&queue, 8), load(&[5, 7], 3, 1));
        assert_eq!(Load::of(&queue, u64::MAX), load(&[5, 7, 9], 4, 1));
    }

    #[test]
    fn a_load_keeps_to_64_rounds_and_256_entries_unless_one_round_has_more() {
        assert_eq!(Load::of(&queue((1..=65).map(|round| (round, 1))), 99).rounds.len(), 64);
        assert_eq!(Load::of(&queue([(1, 255), (2, 0), (3, 1)]), 99), load(&[1, 2], 255, 1));
        assert_eq!(Load::of(&queue([(1, 1), (2, 256)]), 99), load(&[1], 1, 0));
        assert_eq!(Load::of(&queue([(1, 300), (2, 1)]), 99), load(&[1], 300, 0));
    }

    #[test]
    fn a_margin_stops_at_the_chains_limit_but_an_estimate_does_not() {
        assert_eq!(gas_limit(100_000, 60_000), 180_000);
        assert_eq!(gas_limit(10_000_000, 30_000_000), MAX_TRANSACTION_GAS);
        assert_eq!(gas_limit(30_000_000, 60_000), 36_000_000);
    }
}
