//! The limits of a provider's plan.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::unreliable::gateway::{envelope, failure, method};
use crate::unreliable::luck::Luck;
use crate::unreliable::{Faults, Reply, lag};

const LOG_REFUSALS: [i32; 5] = [-32602, -32005, -32614, 403, 413];

/// When each recent call was let through.
#[derive(Default)]
pub struct Limits(VecDeque<Instant>);

impl Limits {
    pub fn refusal(
        &mut self,
        request: &Value,
        calls: usize,
        faults: &Faults,
        luck: &mut Luck,
    ) -> Option<Reply> {
        let is_within = |came: &Instant, seconds| came.elapsed() < Duration::from_secs(seconds);
        let longest = faults.calls_per_window.map_or(1, |(_, seconds)| seconds.max(1));
        self.0.retain(|came| is_within(came, longest));
        let is_over = |(most, seconds)| {
            self.0.iter().filter(|came| is_within(came, seconds)).count() + calls > most
        };
        if luck.when("rate limit", faults.calls_per_second.is_some_and(|most| is_over((most, 1)))) {
            return Some(Reply::RateLimit(faults.retry_after));
        } else if luck.when("window limit", faults.calls_per_window.is_some_and(is_over)) {
            let refuse = |call| envelope(call, Err(failure(-32016, "over rate limit")));
            let each = request.as_array().map(|calls| calls.iter().map(refuse).collect());
            return Some(Reply::Json(each.unwrap_or_else(|| refuse(request))));
        }
        self.0.extend(std::iter::repeat_n(Instant::now(), calls));
        let is_too_large = request.is_array() && faults.max_batch.is_some_and(|most| calls > most);
        luck.when("batch", is_too_large)
            .then(|| Reply::error(&Value::Null, failure(-32600, "batch too large")))
    }
}

/// The JSON-RPC code or the HTTP status with which a search of too many blocks is refused.
pub fn log_refusal(call: &Value, head: u64, faults: &Faults, luck: &mut Luck) -> Option<i32> {
    let most = faults.max_log_blocks.filter(|_| method(call) == "eth_getLogs")?;
    let [first, last] =
        ["fromBlock", "toBlock"].map(|end| lag::number(&call["params"][0][end]).unwrap_or(head));
    let code = faults.log_refusal.or(luck.dice.choice(LOG_REFUSALS));
    code.filter(|_| luck.when("log range", last.saturating_sub(first) >= most))
}
