//! Finding how much an endpoint will give at once.

use dungeon_miners_abi::MAX_TOKENS_PAGE;
use serde::{Deserialize, Serialize};

/// How many blocks to search for logs at once. The first is more than any chain has.
pub const LOG_RANGES: &[u64] = &[1 << 52, 100_000, 10_000, 2_000, 1_000, 100, 10, 1];

/// How many tokens to ask for in a call. The second size fits a result of 100,000 bytes.
pub const TOKEN_PAGES: &[u64] = &[MAX_TOKENS_PAGE as u64, 250, 50, 10, 1];

/// After this many successes the next larger size is tried again, since a failure may have been chance.
const SUCCESSES_TO_GROW: u32 = 40;

/// One of a few sizes. Providers' limits are round numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RequestSize {
    sizes: Vec<u64>,
    place: usize,
    successes: u32,
}

impl RequestSize {
    /// Starts at the first of `sizes`, which descend.
    pub fn new(sizes: &[u64]) -> Self {
        Self { sizes: sizes.into(), place: 0, successes: 0 }
    }

    /// How much to ask for.
    pub fn size(&self) -> u64 {
        self.sizes[self.place]
    }

    /// Steps down below a size that failed, and says whether it could.
    pub fn shrink_below(&mut self, failed: u64) -> bool {
        let place = self.sizes.iter().position(|&size| size < failed);
        (self.place, self.successes) = (self.place.max(place.unwrap_or(0)), 0);
        place.is_some()
    }

    /// Only a request of the whole size speaks for a larger one.
    pub fn succeed(&mut self, count: u64) {
        self.successes += u32::from(count == self.size());
        if self.successes == SUCCESSES_TO_GROW {
            (self.place, self.successes) = (self.place.saturating_sub(1), 0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_shrinks_below_a_failure_and_grows_after_many_whole_successes() {
        let mut size = RequestSize::new(&[100, 10, 1]);
        assert!(size.shrink_below(40) && size.size() == 10);
        (0..SUCCESSES_TO_GROW).for_each(|_| size.succeed(3));
        assert_eq!(size.size(), 10);
        (0..SUCCESSES_TO_GROW).for_each(|_| size.succeed(10));
        assert_eq!(size.size(), 100);
        assert!(!size.shrink_below(1));
    }
}
