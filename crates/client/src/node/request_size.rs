//! Finding how much an endpoint will give at once.

/// After this many successes the next larger size is tried again, since a failure may have been chance.
const SUCCESSES_TO_GROW: u32 = 40;

/// One of a few sizes. Providers' limits are round numbers.
pub(crate) struct RequestSize {
    sizes: &'static [u64],
    place: usize,
    successes: u32,
}

impl RequestSize {
    /// Starts at the first of `sizes`, which descend.
    pub fn new(sizes: &'static [u64]) -> Self {
        Self { sizes, place: 0, successes: 0 }
    }

    pub fn size(&self) -> u64 {
        self.sizes[self.place]
    }

    /// Steps down below a size that failed, and says whether it could.
    pub fn shrink_below(&mut self, failed: u64) -> bool {
        let place = self.sizes.iter().position(|&size| size < failed);
        (self.place, self.successes) = (place.unwrap_or(self.place), 0);
        place.is_some()
    }

    pub fn succeed(&mut self) {
        self.successes += 1;
        if self.successes == SUCCESSES_TO_GROW {
            (self.place, self.successes) = (self.place.saturating_sub(1), 0);
        }
    }
}
