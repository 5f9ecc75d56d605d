//! Applying the faults to a request.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Mutex, MutexGuard};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::unreliable::lag::{self, Heads};
use crate::unreliable::reorg::{Reorg, ask};
use crate::unreliable::server::try_post;
use crate::unreliable::{Faults, Reply};

const LOG_REFUSALS: [i32; 5] = [-32602, -32005, -32614, 403, 413];

/// One request is worked on at a time, so that none sees half a reorg. Latency overlaps.
pub struct Gateway(Mutex<State>);

#[derive(Default)]
struct State {
    upstream: String,
    faults: Faults,
    dice: fastrand::Rng,
    /// When each call of the last second came.
    recent: VecDeque<Instant>,
    heads: Heads,
    reorg: Option<Reorg>,
    counts: BTreeMap<String, u64>,
    strikes: BTreeMap<&'static str, u64>,
}

impl Gateway {
    pub fn new(upstream: &str, faults: Faults) -> Self {
        let mut state = State { upstream: upstream.to_owned(), ..State::default() };
        state.set(faults);
        Self(Mutex::new(state))
    }

    pub fn set(&self, faults: Faults) {
        self.state().set(faults);
    }

    pub fn take_counts(&self) -> BTreeMap<String, u64> {
        std::mem::take(&mut self.state().counts)
    }

    pub fn strikes(&self) -> BTreeMap<&'static str, u64> {
        self.state().strikes.clone()
    }

    pub fn answer(&self, request: &Value) -> Reply {
        let parameter = &request["params"][0];
        let result = match method(request) {
            "unreliable_set" => match serde_json::from_value(parameter.clone()) {
                Ok(faults) => Ok(json!(self.set(faults))),
                Err(error) => Err(failure(-32602, &error.to_string())),
            },
            "unreliable_all" => Ok(json!(self.set(Faults::all(parameter.as_u64().unwrap_or(0))))),
            "unreliable_calls" => Ok(json!(self.take_counts())),
            name if ["evm_", "anvil_", "devnet_"].iter().any(|dev| name.starts_with(dev)) => {
                self.state().change(request)
            }
            _ => return self.answer_late(request),
        };
        Reply::Json(envelope(request, result))
    }

    fn answer_late(&self, request: &Value) -> Reply {
        let each_way = {
            let State { faults: Faults { latency_ms: [least, most], .. }, dice, .. } =
                &mut *self.state();
            Duration::from_millis(dice.u64(*least..=*most)) / 2
        };
        sleep(each_way);
        let reply = self.state().answer(request);
        sleep(each_way);
        reply
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }
}

impl State {
    fn set(&mut self, faults: Faults) {
        self.reorganise_if(|_| true);
        (self.dice, self.faults) = (fastrand::Rng::with_seed(faults.seed), faults);
    }

    fn answer(&mut self, request: &Value) -> Reply {
        let calls = request.as_array().map_or(std::slice::from_ref(request), Vec::as_slice);
        for call in calls {
            *self.counts.entry(method(call).to_owned()).or_default() += 1;
        }
        self.reorganise_if(Reorg::is_due);
        if let Some(refusal) = self.refusal(request, calls.len()) {
            return refusal;
        }
        let head = lag::number(&ask(&self.upstream, "eth_blockNumber", json!([]))).unwrap_or(0);
        self.heads.note(head);
        let lag = if self.strikes_by_chance("lag", self.faults.lag_chance) { 2 } else { 0 };
        let mut answers = Vec::new();
        for call in calls {
            let result = match self.log_refusal(call, head) {
                Some(status @ 400..) => return Reply::Http(status as u16, "range too wide"),
                Some(code) => Err(failure(code, "that is more blocks than your plan allows")),
                None => self.call(call, head, lag),
            };
            answers.push(envelope(call, result));
        }
        let answer = if request.is_array() { answers.into() } else { answers.remove(0) };
        *self.counts.entry("bytes".to_owned()).or_default() += answer.to_string().len() as u64;
        match self.strikes_by_chance("lost answer", self.faults.lost_answer_chance) {
            // A gateway that has tried twice, and gives the second answer.
            true if is_send(request) && self.dice.bool() => {
                Reply::Json(envelope(request, forward(&self.upstream, request)))
            }
            true => self.breakdown(request),
            false => Reply::Json(answer),
        }
    }

    fn refusal(&mut self, request: &Value, calls: usize) -> Option<Reply> {
        let Faults { is_down, calls_per_second, retry_after, max_batch, fail_chance, .. } =
            self.faults;
        self.recent.retain(|came| came.elapsed() < Duration::from_secs(1));
        let is_too_fast = calls_per_second.is_some_and(|most| self.recent.len() + calls > most);
        if is_down {
            return Some(Reply::HangUp);
        } else if self.strikes_if("rate limit", is_too_fast) {
            return Some(Reply::RateLimit(retry_after));
        }
        self.recent.extend(std::iter::repeat_n(Instant::now(), calls));
        if self.strikes_if("batch", request.is_array() && max_batch.is_some_and(|max| calls > max))
        {
            return Some(Reply::error(&Value::Null, failure(-32600, "batch too large")));
        }
        self.strikes_by_chance("failure", fail_chance).then(|| self.breakdown(request))
    }

    fn log_refusal(&mut self, call: &Value, head: u64) -> Option<i32> {
        let most = self.faults.max_log_blocks.filter(|_| method(call) == "eth_getLogs")?;
        let [first, last] = ["fromBlock", "toBlock"]
            .map(|end| lag::number(&call["params"][0][end]).unwrap_or(head));
        let code = self.faults.log_refusal.or(self.dice.choice(LOG_REFUSALS));
        code.filter(|_| self.strikes_if("log range", last.saturating_sub(first) >= most))
    }

    fn call(&mut self, call: &Value, head: u64, lag: u64) -> Result<Value, Value> {
        if is_send(call) {
            if self.reorg.is_none() && self.dice.f64() < self.faults.reorg_chance {
                let delay = Duration::from_millis(self.dice.u64(..500));
                self.reorg = Some(Reorg::begin(&self.upstream, delay));
            }
            return self.change(call);
        }
        let age_ms = match method(call) {
            "eth_getTransactionReceipt" => self.faults.receipt_delay_ms,
            "eth_getTransactionCount" if lag::number(&call["params"][1]).is_none() => {
                self.faults.stale_count_ms
            }
            _ => 0,
        };
        let result = match self.heads.before(age_ms).min(head.saturating_sub(lag)) {
            known if known < head => lag::answer(call, known, |call| forward(&self.upstream, call)),
            _ => forward(&self.upstream, call),
        }?;
        let bytes = result.as_str().map_or(0, |hex| hex.len().saturating_sub(2) / 2);
        let is_too_large = self.faults.max_result_bytes.is_some_and(|most| bytes > most);
        match self.strikes_if("result size", is_too_large && method(call) == "eth_call") {
            true => Err(failure(-32000, "the result is over this node's limit")),
            false => Ok(result),
        }
    }

    fn change(&mut self, call: &Value) -> Result<Value, Value> {
        let result = forward(&self.upstream, call)?;
        if let Some(reorg) = &mut self.reorg {
            reorg.changes.push(call.clone());
        }
        Ok(result)
    }

    fn reorganise_if(&mut self, is_time: impl Fn(&Reorg) -> bool) {
        if let Some(reorg) = self.reorg.take_if(|reorg| is_time(reorg)) {
            self.strikes_if("reorg", true);
            reorg.happen(&self.upstream);
        }
    }

    fn breakdown(&mut self, request: &Value) -> Reply {
        match self.dice.u8(..3) {
            0 => Reply::HangUp,
            1 => Reply::Http(502, "Bad Gateway"),
            _ => Reply::error(request, failure(-32603, "internal error")),
        }
    }

    fn strikes_by_chance(&mut self, fault: &'static str, chance: f64) -> bool {
        let strikes = self.dice.f64() < chance;
        self.strikes_if(fault, strikes)
    }

    fn strikes_if(&mut self, fault: &'static str, strikes: bool) -> bool {
        if strikes {
            *self.strikes.entry(fault).or_default() += 1;
        }
        strikes
    }
}

fn method(call: &Value) -> &str {
    call["method"].as_str().unwrap_or_default()
}

fn is_send(call: &Value) -> bool {
    ["eth_sendRawTransaction", "eth_sendTransaction"].contains(&method(call))
}

fn failure(code: i32, message: &str) -> Value {
    json!({ "code": code, "message": message })
}

fn forward(upstream: &str, call: &Value) -> Result<Value, Value> {
    let mut answer = try_post(upstream, call).ok_or(failure(-32603, "the node is down"))?;
    match answer["error"].take() {
        Value::Null => Ok(answer["result"].take()),
        error => Err(error),
    }
}

fn envelope(call: &Value, result: Result<Value, Value>) -> Value {
    let (key, value) = result.map_or_else(|error| ("error", error), |result| ("result", result));
    json!({ "jsonrpc": "2.0", "id": call["id"], key: value })
}
