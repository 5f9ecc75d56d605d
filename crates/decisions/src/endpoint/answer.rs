//! What an answer means.
//!
//! Providers word their errors without end, so nothing rests on the words alone. Any error but a
//! revert is tried again, and the words decide only for how long. A request that is too large is
//! found by asking for less, and the fate of a nonce from the account's count.

use alloy_primitives::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::fields;

const TOO_MANY_REQUESTS: u16 = 429;
/// geth's, and that of Nethermind and OpenEthereum.
const REVERT_CODES: [i64; 2] = [3, -32_015];
const RATE_LIMIT_CODES: [i64; 5] = [429, -32_007, -32_012, -32_016, -32_029];
/// EIP-1474's.
const LIMIT_EXCEEDED: i64 = -32_005;
const RATE_LIMIT_WORDS: [&str; 7] = [
    "rate limit",
    "rate exceeded",
    "too many requests",
    "request limit",
    "per second",
    "request count exceeded",
    "credits",
];
const BEHIND_WORDS: [&str; 3] = ["header not found", "unknown block", "block not found"];
const MAX_CAUSE_LETTERS: usize = 300;

/// What to make of an answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Verdict {
    /// Its result can be used.
    Whole,
    /// The call reverted, as it would on any node.
    Revert {
        /// Empty if the contract gave none, or the endpoint leaves it out.
        #[cfg_attr(feature = "typescript", ts(type = "`0x${string}`"))]
        data: Bytes,
    },
    /// Another try may go better.
    Failed {
        /// How.
        setback: Setback,
        /// In words that are safe to print.
        cause: String,
    },
}

/// A way in which one try fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Setback {
    /// No node answered, so the call may or may not have been carried out.
    Silence,
    /// Too many calls.
    RateLimit,
    /// Too many calls, or too large a one: the same code is used for both.
    OverLimit,
    /// The node lacks the block.
    Behind,
    /// Any other JSON-RPC error.
    Refusal,
    /// A refusal by an endpoint that refuses even the smallest call.
    Overload,
    /// Something other than JSON-RPC.
    NotRpc,
    /// A result that lacks a part.
    Incomplete,
}

/// Judges the answer to a call of `method`. `body` is `null` if it was not JSON, and `status` is 200
/// on a WebSocket. Of a result that is a string, the first word is enough.
pub fn judge(method: &str, status: u16, body: &Value) -> Verdict {
    let failed = |setback, cause| Verdict::Failed { setback, cause };
    match (status, body.get("error").filter(|error| !error.is_null()), body.get("result")) {
        (TOO_MANY_REQUESTS, ..) => failed(Setback::RateLimit, "rate limited".into()),
        (408 | 502..=504, ..) | (500.., None, _) => {
            failed(Setback::Silence, format!("HTTP {status}"))
        }
        (_, Some(error), _) => judge_error(error),
        (_, None, Some(result)) => match fields::flaw(method, result) {
            Some(flaw) => failed(Setback::Incomplete, format!("its answer to {method} {flaw}")),
            None => Verdict::Whole,
        },
        (_, None, None) => {
            failed(Setback::NotRpc, format!("HTTP {status} with no JSON-RPC answer"))
        }
    }
}

fn judge_error(error: &Value) -> Verdict {
    let message = error["message"].as_str().or(error.as_str()).unwrap_or("no reason");
    let (code, words) = (error["code"].as_i64(), message.to_lowercase());
    let has_code = |codes: &[i64]| code.is_some_and(|code| codes.contains(&code));
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    let data = revert_data(error);
    // A selector and whole words are a contract's error, whatever comes with them.
    let is_encoded_error = data.as_ref().is_some_and(|data| data.len() % 32 == 4);
    let setback = if is_encoded_error || has_code(&REVERT_CODES) || says(&["revert"]) {
        return Verdict::Revert { data: data.unwrap_or_default() };
    } else if has_code(&RATE_LIMIT_CODES) || says(&RATE_LIMIT_WORDS) {
        Setback::RateLimit
    } else if has_code(&[LIMIT_EXCEEDED]) {
        Setback::OverLimit
    } else if says(&BEHIND_WORDS) {
        Setback::Behind
    } else {
        Setback::Refusal
    };
    Verdict::Failed { setback, cause: printable(message) }
}

/// Gateways and wallets each wrap a node's error their own way.
fn revert_data(value: &Value) -> Option<Bytes> {
    match value {
        Value::String(text) => {
            text.rsplit(' ').next().filter(|last| last.starts_with("0x"))?.parse().ok()
        }
        Value::Object(error) => ["data", "originalError", "cause"]
            .into_iter()
            .find_map(|key| revert_data(error.get(key)?)),
        _ => None,
    }
}

/// For a stranger's text, perhaps on its way to a terminal.
pub fn printable(message: &str) -> String {
    message.chars().filter(|letter| !letter.is_control()).take(MAX_CAUSE_LETTERS).collect()
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn setback(method: &str, status: u16, body: Value) -> Option<Setback> {
        match judge(method, status, &body) {
            Verdict::Failed { setback, .. } => Some(setback),
            _ => None,
        }
    }

    #[test]
    fn a_revert_is_known_however_it_is_encoded() {
        for (error, data) in [
            (json!({ "code": 3, "message": "execution reverted", "data": "0x01020304" }), 4),
            (json!({ "code": -32015, "message": "VM error", "data": "Reverted 0x01020304" }), 4),
            (json!({ "code": -32603, "data": { "originalError": { "data": "0x01020304" } } }), 4),
            (json!({ "code": -32000, "message": "Execution Reverted: rate limit" }), 0),
            (json!({ "code": -32015, "message": "VM execution error." }), 0),
        ] {
            let data = Bytes::copy_from_slice(&[1, 2, 3, 4][..data]);
            assert_eq!(
                judge("eth_call", 200, &json!({ "error": error })),
                Verdict::Revert { data }
            );
        }
    }

    #[test]
    fn other_failures_are_told_apart() {
        let error = |code, message| json!({ "error": { "code": code, "message": message } });
        let hash = format!("0x{}", "ab".repeat(32));
        for (status, body, wanted) in [
            (200, error(-32016, "over rate limit"), Setback::RateLimit),
            (200, error(-32000, "Too Many Requests"), Setback::RateLimit),
            (429, Value::Null, Setback::RateLimit),
            (200, error(-32005, "query returned more than 10000 results"), Setback::OverLimit),
            (200, error(-32000, "header not found"), Setback::Behind),
            (500, error(-32000, "nonce too low"), Setback::Refusal),
            (
                200,
                json!({ "error": { "message": "already known", "data": hash } }),
                Setback::Refusal,
            ),
            (503, error(-32000, "execution reverted"), Setback::Silence),
            (413, Value::Null, Setback::NotRpc),
            (200, json!({ "id": 1 }), Setback::NotRpc),
        ] {
            assert_eq!(setback("eth_call", status, body.clone()), Some(wanted), "{body}");
        }
    }

    #[test]
    fn nothing_that_is_missing_passes_for_zero() {
        let of = |method, result: &Value| setback(method, 200, json!({ "result": result }));
        for result in [Value::Null, json!("0x"), json!(""), json!("soon")] {
            assert_eq!(of("eth_getBalance", &result), Some(Setback::Incomplete), "{result}");
        }
        assert_eq!(of("eth_call", &json!("0x")), None);
        assert_eq!(of("eth_getLogs", &Value::Null), Some(Setback::Incomplete));
        assert_eq!(of("eth_getTransactionReceipt", &Value::Null), None);

        let receipt = json!({
            "transactionHash": "0x1", "blockNumber": "0x1", "blockHash": "0x1", "status": "0x1",
            "gasUsed": "0x1", "effectiveGasPrice": "0x1", "logs": [],
        });
        assert_eq!(of("eth_getTransactionReceipt", &receipt), None);
        for field in receipt.as_object().unwrap().keys() {
            let mut lacking = receipt.clone();
            lacking[field] = Value::Null;
            assert_eq!(of("eth_getTransactionReceipt", &lacking), Some(Setback::Incomplete));
        }
    }
}
