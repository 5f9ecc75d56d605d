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
    /// So many calls in so many seconds. What is over it gets HTTP 200, with the code -32016.
    pub calls_per_window: Option<(usize, u64)>,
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
    /// That a request is neither passed on nor answered, for as long as its sender waits.
    pub hang_chance: f64,
    /// Whether it stays at the block that was newest when this was set. It still passes
    /// transactions on.
    pub is_stalled: bool,
    /// That it does so for up to three seconds.
    pub stall_chance: f64,
    /// How it tells of a revert.
    pub reverts: Reverts,
    /// Whether it runs `pending` as `latest`, so that a quiet chain's time stands still.
    pub pending_is_latest: bool,
    /// Whether it refuses a call or an estimate that has no `to`.
    pub refuses_creation_code: bool,
    /// The gas for L1 data, which it adds to each estimate. A transaction that can't pay for it is
    /// refused with "intrinsic gas too low".
    pub l1_gas: u64,
    /// That this gas doubles just before a transaction comes. It stays so until one is accepted.
    pub l1_doubling_chance: f64,
    /// That a transaction is accepted and never run, however often the same bytes are sent.
    pub drop_chance: f64,
    /// So many of the next transactions are dropped for certain.
    pub drops: u32,
    /// The fields that no block, receipt, transaction or log has.
    pub missing_fields: Vec<String>,
    /// That an answer lacks one field, or has `null` for a result that is not an object.
    pub missing_field_chance: f64,
}

/// How an endpoint tells of a revert.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Reverts {
    /// Code 3, with the data in hex.
    #[default]
    Geth,
    /// Code -32015 and "VM execution error.", with `"Reverted 0x…"` as the data.
    Prefixed,
    /// Code -32000 and "execution reverted", with no data.
    NoData,
    /// Code -32015 and "VM execution error.", with no data.
    Mute,
    /// Any of those, by chance.
    Any,
}

impl Faults {
    /// The faults that a client can play through, and still tell why a contract refuses.
    pub fn all(seed: u64) -> Self {
        Self {
            seed,
            latency_ms: [0, 30],
            calls_per_second: Some(25),
            max_batch: Some(3),
            max_result_bytes: Some(100_000),
            max_log_blocks: Some(10),
            lag_chance: 0.3,
            stale_count_ms: 500,
            receipt_delay_ms: 300,
            fail_chance: 0.04,
            lost_answer_chance: 0.06,
            reorg_chance: 0.1,
            ..Self::default()
        }
    }

    /// Those, and every other that passes.
    pub fn worst(seed: u64) -> Self {
        Self {
            calls_per_window: Some((150, 10)),
            hang_chance: 0.004,
            stall_chance: 0.005,
            reverts: Reverts::Any,
            pending_is_latest: true,
            refuses_creation_code: true,
            l1_gas: 2_000_000,
            l1_doubling_chance: 0.15,
            drop_chance: 0.1,
            missing_field_chance: 0.03,
            ..Self::all(seed)
        }
    }
}
