//! What can go wrong.

use serde::Deserialize;

/// The default has none. A chance is from 0 to 1, and is drawn for each request.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Faults {
    /// The same seed and the same requests, in order, get the same draws.
    pub seed: u64,
    /// The least and the most that a round trip takes.
    pub latency_ms: [u64; 2],
    /// Each call of a batch counts. What is over it gets HTTP 429.
    pub calls_per_second: Option<usize>,
    /// The seconds that a 429 names in `Retry-After`.
    pub retry_after: Option<u64>,
    /// The most calls in a batch. Zero refuses all batches.
    pub max_batch: Option<usize>,
    /// The most that an `eth_call` may return.
    pub max_result_bytes: Option<usize>,
    /// The most blocks in one `eth_getLogs`.
    pub max_log_blocks: Option<u64>,
    /// How a wider one is refused: a JSON-RPC code or an HTTP status. Without it, any by chance.
    pub log_refusal: Option<i32>,
    /// That a request reaches a node that is two blocks behind.
    pub lag_chance: f64,
    /// How old an account's newest transaction count is.
    pub stale_count_ms: u64,
    /// How long after its block a receipt appears.
    pub receipt_delay_ms: u64,
    /// That a request is not passed on.
    pub fail_chance: f64,
    /// That a request is passed on, and its answer dropped or replaced by an error.
    pub lost_answer_chance: f64,
    /// That a transaction's block is replaced within half a second, and it and all that followed it
    /// land in later ones. What reached the devnet by another way meanwhile is lost.
    pub reorg_chance: f64,
    /// Whether it hangs up on every request.
    pub is_down: bool,
}

impl Faults {
    /// Every fault that a client can play through.
    pub fn all(seed: u64) -> Self {
        Self {
            seed,
            latency_ms: [0, 30],
            calls_per_second: Some(25),
            retry_after: None,
            max_batch: Some(3),
            max_result_bytes: Some(100_000),
            max_log_blocks: Some(10),
            log_refusal: None,
            lag_chance: 0.3,
            stale_count_ms: 500,
            receipt_delay_ms: 300,
            fail_chance: 0.04,
            lost_answer_chance: 0.06,
            reorg_chance: 0.1,
            is_down: false,
        }
    }
}
