//! What Nitro charges for a program's memory.

/// The 64 KiB pages of all a transaction's open frames.
#[derive(Default)]
pub(crate) struct Pages {
    pub open: u64,
    most: u64,
}

impl Pages {
    pub const FREE: u64 = 2;
    pub const GAS: u64 = 1000;
    pub const LIMIT: u64 = 128;

    /// The gas for `count` more pages, which is more than anyone has if they pass the limit.
    pub fn price(&self, count: u64) -> u64 {
        let open = self.open + count;
        if open > Self::LIMIT {
            return u64::MAX;
        }
        let paid = |pages: u64| pages.saturating_sub(Self::FREE);
        (paid(open) - paid(self.open)) * Self::GAS + ramp(open.max(self.most)) - ramp(self.most)
    }

    pub fn add(&mut self, count: u64) {
        self.open += count;
        self.most = self.most.max(self.open);
    }
}

fn ramp(pages: u64) -> u64 {
    match pages {
        // Nitro's table was made with floats, and its last entry fell just short.
        Pages::LIMIT => 31_873_999,
        _ => 31_874_000_f64.powf(pages as f64 / Pages::LIMIT as f64) as u64,
    }
}
