//! A node that has the chain only up to some block.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

/// When each head was first seen.
#[derive(Default)]
pub struct Heads(Vec<(Instant, u64)>);

impl Heads {
    pub fn note(&mut self, head: u64) {
        self.0.retain(|&(_, block)| block <= head);
        if self.0.last().is_none_or(|&(_, block)| block < head) {
            self.0.push((Instant::now(), head));
        }
    }

    /// The head as it was this many milliseconds ago, or the first that is known.
    pub fn before(&self, age_ms: u64) -> u64 {
        let old = self.0.iter().rfind(|(seen, _)| seen.elapsed() >= Duration::from_millis(age_ms));
        old.or(self.0.first()).map_or(0, |&(_, block)| block)
    }
}

/// `None` for a tag such as `latest`.
pub fn number(block: &Value) -> Option<u64> {
    match block.as_str()? {
        "earliest" => Some(0),
        text => u64::from_str_radix(text.strip_prefix("0x")?, 16).ok(),
    }
}

/// The result or the error that a node gives whose newest block is `head`.
pub fn answer(
    call: &Value,
    head: u64,
    forward: impl Fn(&Value) -> Result<Value, Value>,
) -> Result<Value, Value> {
    let (mut call, newest) = (call.clone(), json!(format!("{head:#x}")));
    let is_ahead = |block: &Value| number(block).is_some_and(|block| block > head);
    let place = match call["method"].as_str().unwrap_or_default() {
        "eth_blockNumber" => return Ok(newest),
        "eth_getTransactionReceipt" | "eth_getTransactionByHash" => {
            let found = forward(&call)?;
            return Ok(if is_ahead(&found["blockNumber"]) { Value::Null } else { found });
        }
        "eth_getLogs" if is_ahead(&call["params"][0]["fromBlock"]) => return Ok(json!([])),
        "eth_getLogs" => {
            let mut logs = forward(&call)?;
            let all = logs.as_array_mut().expect("logs are a list");
            all.retain(|log| !is_ahead(&log["blockNumber"]));
            return Ok(logs);
        }
        "eth_getBlockByNumber" if is_ahead(&call["params"][0]) => return Ok(Value::Null),
        "eth_getBlockByNumber" => 0,
        "eth_call"
        | "eth_estimateGas"
        | "eth_getBalance"
        | "eth_getCode"
        | "eth_getTransactionCount" => 1,
        "eth_getStorageAt" => 2,
        _ => return forward(&call),
    };
    let params = call["params"].as_array_mut().expect("the method has parameters");
    params.resize(params.len().max(place + 1), Value::Null);
    if is_ahead(&params[place]) {
        return Err(json!({ "code": -32000, "message": "header not found" }));
    } else if number(&params[place]).is_none() {
        params[place] = newest;
    }
    forward(&call)
}
