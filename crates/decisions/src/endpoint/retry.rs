//! Whether a request that has failed is tried again, and when.

use serde::{Deserialize, Serialize};

use super::answer::Setback;

/// The pauses in milliseconds after each round of the endpoints. A refusal's outlast a limit by the second.
const AFTER_SILENCE: &[u64] = &[100, 200, 400, 800, 1_500, 3_000, 4_000];
const AFTER_REFUSAL: &[u64] = &[50, 200, 1_000];
const IN_BRIEF: &[u64] = &[20, 80];
/// The pace does the waiting.
const AFTER_RATE_LIMIT: &[u64] = &[0; 100];

/// No try begins later than this after the first. It outlasts a limit by the minute.
const PATIENCE_MS: u64 = 65_000;

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Effort {
    /// For most requests.
    Patient,
    /// Takes a refusal soon, for a caller that can ask for less.
    Brief,
    /// For a transaction, and for a caller that polls.
    Once,
}

/// How a request has fared so far.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Tries {
    /// How hard its caller wants it tried.
    pub effort: Effort,
    /// How each try failed, oldest first.
    pub setbacks: Vec<Setback>,
    /// Since the first began.
    pub elapsed_ms: u64,
    /// How many endpoints take turns.
    pub endpoints: usize,
    /// Whether any has ever answered. Until then, a failure is most likely a wrong URL.
    pub has_answered: bool,
}

/// What to do after a try has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Retry {
    /// The wait before the next endpoint is asked. Without one, the request has failed.
    pub pause_ms: Option<u64>,
    /// Whether to ask for the block number first. If that is refused too, the setback was an
    /// `Overload`, and this is to be decided again.
    pub should_probe: bool,
    /// Whether this endpoint's pace is to slow.
    pub limit: Option<Limit>,
}

/// A sign of a rate limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Limit {
    /// The endpoint says so.
    Stated,
    /// A limit may have any wording, and a browser hides a 429 that lacks CORS headers.
    Suspected,
}

impl Tries {
    /// What follows from the last setback.
    pub fn next(&self) -> Retry {
        let last = self.setbacks.last().copied().unwrap_or(Setback::Silence);
        let (pauses, endpoints) = (self.pauses(last), self.endpoints.max(1));
        let alike = self.setbacks.iter().filter(|&&other| self.pauses(other) == pauses).count();
        let pause = pauses.get(alike.saturating_sub(1) / endpoints).copied();
        let pause = pause.map(|pause| if alike % endpoints == 0 { pause } else { 0 });
        let may_retry = self.effort != Effort::Once && self.elapsed_ms < PATIENCE_MS;
        Retry {
            pause_ms: pause.filter(|_| may_retry),
            should_probe: may_retry
                && self.has_answered
                && pause.is_none()
                && matches!(last, Setback::Refusal | Setback::OverLimit),
            limit: match last {
                _ if pauses == AFTER_RATE_LIMIT => Some(Limit::Stated),
                Setback::Overload => Some(Limit::Suspected),
                Setback::Silence if alike == endpoints + 1 => Some(Limit::Suspected),
                _ => None,
            },
        }
    }

    fn pauses(&self, setback: Setback) -> &'static [u64] {
        match (setback, self.effort) {
            (Setback::RateLimit, _) | (Setback::OverLimit, Effort::Patient) => AFTER_RATE_LIMIT,
            (Setback::Silence | Setback::Overload, _) if self.has_answered => AFTER_SILENCE,
            (_, Effort::Brief) => IN_BRIEF,
            _ => AFTER_REFUSAL,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(effort: Effort, setbacks: Vec<Setback>, endpoints: usize) -> Retry {
        Tries { effort, setbacks, elapsed_ms: 0, endpoints, has_answered: true }.next()
    }

    #[test]
    fn each_endpoint_is_asked_before_a_pause() {
        let pause = |tries| after(Effort::Patient, vec![Setback::Silence; tries], 2).pause_ms;
        assert_eq!([1, 2, 3, 4, 15].map(pause), [Some(0), Some(100), Some(0), Some(200), None]);
    }

    #[test]
    fn a_rate_limit_uses_up_no_other_patience_and_is_not_waited_out_for_ever() {
        let setbacks = [vec![Setback::RateLimit; 20], vec![Setback::Refusal]].concat();
        assert_eq!(after(Effort::Brief, setbacks, 1).pause_ms, Some(20));
        let setbacks = vec![Setback::RateLimit];
        let (effort, elapsed_ms) = (Effort::Patient, PATIENCE_MS);
        let late = Tries { effort, setbacks, elapsed_ms, endpoints: 1, has_answered: true };
        assert_eq!(late.next().pause_ms, None);
    }

    #[test]
    fn a_refusal_is_believed_only_if_the_smallest_call_is_answered() {
        let mut setbacks = vec![Setback::Refusal; 4];
        assert!(after(Effort::Patient, setbacks.clone(), 1).should_probe);
        setbacks[3] = Setback::Overload;
        let retry = after(Effort::Patient, setbacks, 1);
        assert_eq!((retry.pause_ms, retry.limit), (Some(100), Some(Limit::Suspected)));
    }
}
