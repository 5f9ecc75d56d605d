//! Replacing a devnet's newest blocks.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::unreliable::server::try_post;

/// A reorg that is still to happen.
pub struct Reorg {
    snapshot: Value,
    due: Instant,
    /// The calls that have changed the chain since the snapshot.
    pub changes: Vec<Value>,
}

impl Reorg {
    /// The chain will fork from its present head.
    pub fn begin(upstream: &str, delay: Duration) -> Self {
        let snapshot = ask(upstream, "evm_snapshot", json!([]));
        Self { snapshot, due: Instant::now() + delay, changes: Vec::new() }
    }

    pub fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    /// The new branch is one block longer.
    pub fn happen(self, upstream: &str) {
        ask(upstream, "evm_revert", json!([self.snapshot]));
        ask(upstream, "evm_mine", json!([]));
        for change in &self.changes {
            try_post(upstream, change);
        }
    }
}

pub fn ask(upstream: &str, method: &str, params: Value) -> Value {
    let call = json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params });
    try_post(upstream, &call).map_or(Value::Null, |mut answer| answer["result"].take())
}
