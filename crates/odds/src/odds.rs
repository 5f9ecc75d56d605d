//! A measured chance, and how far to trust it.

use std::{fmt, num::NonZeroU32};

/// A normal variable lies within this many standard deviations of its mean 95 times in 100.
const Z: f64 = 1.959_963_984_540_054;

/// How many of some runs ended in an escape.
///
/// `Display` gives the chance and its interval, as in `2.22% (2.19–2.25%)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    escaped: u32,
    runs: NonZeroU32,
}

impl Odds {
    /// `None` if there were no runs, or more escapes than runs.
    pub fn new(escaped: u32, runs: u32) -> Option<Self> {
        Some(Self { escaped, runs: NonZeroU32::new(runs).filter(|runs| escaped <= runs.get())? })
    }

    /// Plays `runs` runs, each of which says whether it escaped.
    pub(crate) fn count(runs: NonZeroU32, mut play: impl FnMut() -> bool) -> Self {
        Self { escaped: (0..runs.get()).map(|_| u32::from(play())).sum(), runs }
    }

    /// How many runs escaped.
    pub fn escaped(self) -> u32 {
        self.escaped
    }

    /// How many runs were played.
    pub fn runs(self) -> u32 {
        self.runs.get()
    }

    /// The share that escaped, from 0 to 1.
    pub fn chance(self) -> f64 {
        f64::from(self.escaped) / f64::from(self.runs())
    }

    /// Runs for each escape, if there was one.
    pub fn one_in(self) -> Option<f64> {
        (self.escaped > 0).then(|| self.chance().recip())
    }

    /// The 95% confidence interval of the true chance. It is Wilson's, which holds near 0 and 1.
    pub fn interval(self) -> (f64, f64) {
        let low_end = |hits: u32| {
            let (hits, runs) = (f64::from(hits), f64::from(self.runs()));
            let spread = Z * (hits * (runs - hits) / runs + Z * Z / 4.0).sqrt();
            ((hits + Z * Z / 2.0 - spread) / (runs + Z * Z)).max(0.0)
        };
        (low_end(self.escaped), 1.0 - low_end(self.runs() - self.escaped))
    }
}

impl fmt::Display for Odds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = self.interval();
        let [chance, low, high] = [self.chance(), low, high].map(|share| 100.0 * share);
        // Enough decimals to tell the interval's ends apart, so a slim chance never reads as none.
        let decimals = (0.5 - (high - low).log10()).ceil().max(1.0) as usize;
        f.pad(&format!("{chance:.decimals$}% ({low:.decimals$}–{high:.decimals$}%)"))
    }
}
