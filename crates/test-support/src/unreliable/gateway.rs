//! Applying the faults to a request.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::unreliable::lag::{self, Heads};
use crate::unreliable::limits::{self, Limits};
use crate::unreliable::luck::Luck;
use crate::unreliable::relay::Relay;
use crate::unreliable::reorg::{Reorg, ask};
use crate::unreliable::sequencer::Sequencer;
use crate::unreliable::server::try_post;
use crate::unreliable::{Faults, RelayFaults, Reply, dialect};

pub struct Gateway {
    /// One request is worked on at a time, so that none sees half a reorg. Latency overlaps.
    state: Mutex<State>,
    pub relay: Relay,
}

#[derive(Default)]
struct State {
    upstream: String,
    faults: Faults,
    luck: Luck,
    limits: Limits,
    sequencer: Sequencer,
    heads: Heads,
    /// The block at which it has stopped following the chain, and when it goes on, if ever.
    stall: Option<(u64, Option<Instant>)>,
    reorg: Option<Reorg>,
    counts: BTreeMap<String, u64>,
}

impl Gateway {
    pub fn new(upstream: &str, faults: Faults) -> Self {
        let mut state = State { upstream: upstream.to_owned(), ..State::default() };
        state.set(faults);
        Self { state: Mutex::new(state), relay: Relay::new(upstream) }
    }

    pub fn set(&self, faults: Faults) {
        self.state().set(faults);
    }

    pub fn take_counts(&self) -> BTreeMap<String, u64> {
        std::mem::take(&mut self.state().counts)
    }

    pub fn strikes(&self) -> BTreeMap<&'static str, u64> {
        self.state().luck.strikes.clone().into_iter().chain(self.relay.strikes()).collect()
    }

    pub fn answer(&self, request: &Value) -> Reply {
        let parameter = &request["params"][0];
        let seed = parameter.as_u64().unwrap_or(0);
        let result = match method(request) {
            "unreliable_set" => parsed(parameter).map(|faults| json!(self.set(faults))),
            "unreliable_relay" => parsed(parameter).map(|faults| json!(self.relay.set(faults))),
            "unreliable_all" => Ok(json!(self.set(Faults::all(seed)))),
            "unreliable_worst" => {
                self.relay.set(RelayFaults::all(seed));
                Ok(json!(self.set(Faults::worst(seed))))
            }
            "unreliable_calls" => Ok(json!(self.take_counts())),
            "unreliable_strikes" => Ok(json!(self.strikes())),
            name if ["evm_", "anvil_", "devnet_"].iter().any(|dev| name.starts_with(dev)) => {
                self.state().change(request)
            }
            _ => return self.answer_late(request),
        };
        Reply::Json(envelope(request, result))
    }

    fn answer_late(&self, request: &Value) -> Reply {
        let each_way = {
            let State { faults: Faults { latency_ms: [least, most], .. }, luck, .. } =
                &mut *self.state();
            Duration::from_millis(luck.dice.u64(*least..=*most)) / 2
        };
        sleep(each_way);
        let reply = self.state().answer(request);
        sleep(each_way);
        reply
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

impl State {
    fn set(&mut self, faults: Faults) {
        self.reorganise_if(|_| true);
        let lasting = self.stall.filter(|(_, end)| end.is_none());
        self.stall = faults.is_stalled.then(|| lasting.unwrap_or_else(|| (self.head(), None)));
        (self.luck.dice, self.faults) = (fastrand::Rng::with_seed(faults.seed), faults);
    }

    fn head(&self) -> u64 {
        lag::number(&ask(&self.upstream, "eth_blockNumber", json!([]))).unwrap_or(0)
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
        let head = self.head();
        self.heads.note(head);
        let behind = self.block_behind(head);
        let mut answers = Vec::new();
        for call in calls {
            let result = match limits::log_refusal(call, head, &self.faults, &mut self.luck) {
                Some(status @ 400..) => return Reply::Http(status as u16, "range too wide"),
                Some(code) => Err(failure(code, "that is more blocks than your plan allows")),
                None => dialect::hear(call, &self.faults, &mut self.luck)
                    .and_then(|call| self.call(&call, head, behind)),
            };
            answers.push(envelope(call, dialect::say(result, &self.faults, &mut self.luck)));
        }
        let answer = if request.is_array() { answers.into() } else { answers.remove(0) };
        *self.counts.entry("bytes".to_owned()).or_default() += answer.to_string().len() as u64;
        match self.luck.by_chance("lost answer", self.faults.lost_answer_chance) {
            // A gateway that has tried twice, and gives the second answer.
            true if is_send(request) && self.luck.dice.bool() => {
                Reply::Json(envelope(request, self.send(request)))
            }
            true => self.breakdown(request),
            false => Reply::Json(answer),
        }
    }

    fn refusal(&mut self, request: &Value, calls: usize) -> Option<Reply> {
        if self.faults.is_down {
            return Some(Reply::HangUp);
        }
        let over_limit = self.limits.refusal(request, calls, &self.faults, &mut self.luck);
        over_limit
            .or_else(|| self.luck.by_chance("hang", self.faults.hang_chance).then_some(Reply::Hang))
            .or_else(|| {
                let fails = self.luck.by_chance("failure", self.faults.fail_chance);
                fails.then(|| self.breakdown(request))
            })
    }

    /// The newest block of the node that a request reaches, unless that keeps up.
    fn block_behind(&mut self, head: u64) -> Option<u64> {
        self.stall.take_if(|(_, end)| end.is_some_and(|end| end < Instant::now()));
        if self.stall.is_none() && self.luck.by_chance("stall", self.faults.stall_chance) {
            let time = Duration::from_millis(self.luck.dice.u64(..3_000));
            self.stall = Some((head, Some(Instant::now() + time)));
        }
        let lags = self.luck.by_chance("lag", self.faults.lag_chance);
        self.stall.map(|(block, _)| block).or_else(|| lags.then(|| self.lagging_head(head)))
    }

    /// A real node has the state of its own head. The devnet keeps none from inside a `--premint`.
    fn lagging_head(&self, head: u64) -> u64 {
        let has_state = |block: &u64| {
            let params = json!([format!("0x{:040}", 0), format!("{block:#x}")]);
            !ask(&self.upstream, "eth_getBalance", params).is_null()
        };
        (head.saturating_sub(2)..head).find(has_state).unwrap_or(head)
    }

    fn call(&mut self, call: &Value, head: u64, behind: Option<u64>) -> Result<Value, Value> {
        if is_send(call) {
            return self.send(call);
        }
        let age_ms = match method(call) {
            "eth_getTransactionReceipt" => self.faults.receipt_delay_ms,
            "eth_getTransactionCount" if lag::number(&call["params"][1]).is_none() => {
                self.faults.stale_count_ms
            }
            _ => 0,
        };
        let forward = |call: &Value| forward(&self.upstream, call);
        let result = match self.heads.before(age_ms).min(behind.unwrap_or(head)) {
            known if known < head || behind.is_some() => lag::answer(call, known, forward),
            _ => forward(call),
        }?;
        if method(call) == "eth_estimateGas" {
            return Ok(self.sequencer.estimate(&result, &self.faults));
        }
        let bytes = result.as_str().map_or(0, |hex| hex.len().saturating_sub(2) / 2);
        let is_too_large = self.faults.max_result_bytes.is_some_and(|most| bytes > most);
        match self.luck.when("result size", is_too_large && method(call) == "eth_call") {
            true => Err(failure(-32000, "the result is over this node's limit")),
            false => Ok(result),
        }
    }

    fn send(&mut self, call: &Value) -> Result<Value, Value> {
        if let Some(answer) = self.sequencer.intercept(call, &mut self.faults, &mut self.luck) {
            return answer;
        }
        if self.reorg.is_none() && self.luck.dice.f64() < self.faults.reorg_chance {
            let delay = Duration::from_millis(self.luck.dice.u64(..500));
            self.reorg = Some(Reorg::begin(&self.upstream, delay));
        }
        self.change(call)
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
            self.luck.when("reorg", true);
            reorg.happen(&self.upstream);
        }
    }

    fn breakdown(&mut self, request: &Value) -> Reply {
        match self.luck.dice.u8(..3) {
            0 => Reply::HangUp,
            1 => Reply::Http(502, "Bad Gateway"),
            _ => Reply::error(request, failure(-32603, "internal error")),
        }
    }
}

fn parsed<T: DeserializeOwned>(value: &Value) -> Result<T, Value> {
    T::deserialize(value).map_err(|error| failure(-32602, &error.to_string()))
}

pub fn method(call: &Value) -> &str {
    call["method"].as_str().unwrap_or_default()
}

fn is_send(call: &Value) -> bool {
    ["eth_sendRawTransaction", "eth_sendTransaction"].contains(&method(call))
}

pub fn failure(code: i32, message: &str) -> Value {
    json!({ "code": code, "message": message })
}

fn forward(upstream: &str, call: &Value) -> Result<Value, Value> {
    let mut answer = try_post(upstream, call).ok_or(failure(-32603, "the node is down"))?;
    match answer["error"].take() {
        Value::Null => Ok(answer["result"].take()),
        error => Err(error),
    }
}

pub fn envelope(call: &Value, result: Result<Value, Value>) -> Value {
    let (key, value) = result.map_or_else(|error| ("error", error), |result| ("result", result));
    json!({ "jsonrpc": "2.0", "id": call["id"], key: value })
}
