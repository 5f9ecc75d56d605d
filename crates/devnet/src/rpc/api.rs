//! JSON-RPC 2.0: requests, batches and their limits.

use std::{
    sync::{Mutex, MutexGuard, PoisonError},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};

use super::{
    control,
    error::{Answer, Error},
    execute, methods,
    params::Params,
    state::State,
};
use crate::chain::Chain;

const MAX_BATCH: usize = 1000;
/// Once a batch has passed either of these, the rest of it is refused.
const MAX_BATCH_BYTES: usize = 25 << 20;
const MAX_BATCH_TIME: Duration = Duration::from_secs(30);

/// How long a transaction is held for those with the nonces before its own, as by a sequencer.
const NONCE_WAIT: Duration = Duration::from_secs(1);

/// A chain that answers JSON-RPC, from any number of threads. Its clock runs in real time.
pub struct Api(Mutex<State>);

impl Api {
    /// Serves `chain`, with a block for each transaction.
    pub fn new(chain: Chain) -> Self {
        Self(Mutex::new(State::new(chain)))
    }

    /// Answers a request or a batch. Notifications alone get no answer.
    pub fn respond(&self, body: &[u8]) -> Option<String> {
        let error = match serde_json::from_slice(body) {
            Err(reason) => Error::not_json(reason),
            Ok(Value::Array(batch)) if batch.is_empty() => Error::bad_request("the batch is empty"),
            Ok(Value::Array(batch)) if batch.len() > MAX_BATCH => {
                Error::over_limit(format_args!("a batch may hold {MAX_BATCH} requests"))
            }
            Ok(Value::Array(batch)) => return self.respond_to_batch(&batch),
            Ok(request) => return reply(&request, |method, params| self.call(method, params)),
        };
        Some(error.reply(&Value::Null).to_string())
    }

    /// Reads or changes the chain between requests. Clients see its transactions like any others.
    pub fn with_chain<T>(&self, change: impl FnOnce(&mut Chain) -> T) -> T {
        self.state().node.change(change)
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        let mut state = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        state.catch_up();
        state
    }

    fn respond_to_batch(&self, batch: &[Value]) -> Option<String> {
        let (started, mut bytes, mut replies) = (Instant::now(), 0, Vec::new());
        for request in batch {
            let reply = reply(request, |method, params| {
                if bytes > MAX_BATCH_BYTES {
                    Err(Error::over_limit("the batch's response has passed 25 MiB"))
                } else if started.elapsed() > MAX_BATCH_TIME {
                    Err(Error::over_limit("the batch has run for 30 seconds"))
                } else {
                    self.call(method, params)
                }
            });
            bytes += reply.as_ref().map_or(0, String::len);
            replies.extend(reply);
        }
        (!replies.is_empty()).then(|| format!("[{}]", replies.join(",")))
    }

    fn send(&self, method: &str, params: Params<'_>) -> Answer {
        let start = Instant::now();
        loop {
            let answer = match (method, &mut *self.state()) {
                ("eth_sendRawTransaction", State { node, .. }) => execute::send_raw(node, params),
                (_, State { node, unlocked, .. }) => execute::send_unsigned(node, unlocked, params),
            };
            if !answer.as_ref().is_err_and(Error::is_early_nonce) || start.elapsed() > NONCE_WAIT {
                return answer;
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn call(&self, method: &str, params: Params<'_>) -> Answer {
        if ["eth_sendRawTransaction", "eth_sendTransaction"].contains(&method) {
            return self.send(method, params);
        }
        let mut state = self.state();
        let State { node, filters, .. } = &mut *state;
        match method {
            "eth_newFilter" => filters.watch_logs(node, params.required(0)?),
            "eth_newBlockFilter" => Ok(filters.watch_blocks(node)),
            "eth_getFilterChanges" => filters.changes(node, params.number(0)?),
            "eth_getFilterLogs" => filters.logs(node, params.number(0)?),
            "eth_uninstallFilter" => Ok(json!(filters.remove(params.number(0)?))),
            _ if ["anvil_", "evm_", "devnet_"].iter().any(|name| method.starts_with(name)) => {
                control::call(&mut state, method, params)
            }
            _ => {
                let node = node.clone();
                drop(state);
                methods::read(&node, method, params)
            }
        }
    }
}

fn reply(request: &Value, call: impl FnOnce(&str, Params<'_>) -> Answer) -> Option<String> {
    let id = &request["id"];
    let refuse = |id, reason| Some(Error::bad_request(reason).reply(id).to_string());
    if !matches!(id, Value::Null | Value::Number(_) | Value::String(_)) {
        return refuse(&Value::Null, "an id is a number or a string");
    }
    let Some(method) = request["method"].as_str() else {
        return refuse(id, "a request is an object with a method");
    };
    let answer = match &request["params"] {
        Value::Null => call(method, Params(&[])),
        Value::Array(params) => call(method, Params(params)),
        _ => Err(Error::bad_params("params must be an array")),
    };
    request.get("id").map(|id| match answer {
        Ok(result) => format!(r#"{{"jsonrpc":"2.0","id":{id},"result":{result}}}"#),
        Err(error) => error.reply(id).to_string(),
    })
}
