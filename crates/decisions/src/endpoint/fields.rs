//! The parts that a result must have. Parsers read some that are missing as zero, or as false.

use serde_json::Value;

const RECEIPT: &[&str] = &[
    "transactionHash",
    "blockNumber",
    "blockHash",
    "status",
    "gasUsed",
    "effectiveGasPrice",
    "logs",
];
const EVENT: &[&str] = &["address", "topics", "data"];
const LOG_PLACE: &[&str] = &["blockNumber", "transactionHash", "logIndex"];
const BLOCK: &[&str] = &["hash", "number", "miner", "timestamp", "transactions"];
const TRANSACTION: &[&str] = &["hash", "from", "nonce", "value", "input"];

/// What is wrong with a result, as the end of a sentence.
pub fn flaw(method: &str, result: &Value) -> Option<String> {
    let digits = result.as_str().and_then(|text| text.strip_prefix("0x"));
    let digits = digits.filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let lacking = match method {
        "eth_blockNumber"
        | "eth_chainId"
        | "eth_estimateGas"
        | "eth_gasPrice"
        | "eth_getBalance"
        | "eth_getTransactionCount" => {
            return digits.is_none_or(str::is_empty).then(|| "is no number".into());
        }
        "eth_call" | "eth_getCode" | "eth_getStorageAt" => {
            return digits.is_none().then(|| "is not hex".into());
        }
        "eth_getLogs" if !result.is_array() => return Some("is no list".into()),
        "eth_getLogs" => {
            each(result).find_map(|log| lacking(log, EVENT).or(lacking(log, LOG_PLACE)))
        }
        _ if result.is_null() => None,
        "eth_getTransactionReceipt" => lacking(result, RECEIPT)
            .or_else(|| each(&result["logs"]).find_map(|log| lacking(log, EVENT))),
        "eth_getTransactionByHash" => lacking_in_transaction(result),
        "eth_getBlockByNumber" => lacking(result, BLOCK).or_else(|| {
            let whole = each(&result["transactions"]).filter(|listed| !listed.is_string());
            whole.filter_map(lacking_in_transaction).next()
        }),
        _ => None,
    };
    lacking.map(|field| format!("has no `{field}`"))
}

fn each(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn lacking(object: &Value, fields: &[&'static str]) -> Option<&'static str> {
    fields.iter().copied().find(|&field| object[field].is_null())
}

/// The `to` of a creation is `null`.
fn lacking_in_transaction(transaction: &Value) -> Option<&'static str> {
    lacking(transaction, TRANSACTION).or(transaction.get("to").is_none().then_some("to"))
}
