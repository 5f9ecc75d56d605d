//! A node that understands and answers otherwise than geth does.

use serde_json::{Value, json};

use crate::unreliable::gateway::{failure, method};
use crate::unreliable::luck::Luck;
use crate::unreliable::{Faults, Reverts};

const EXECUTION_REVERTED: i32 = 3;

/// The call as the node runs it, or its refusal.
pub fn hear(call: &Value, faults: &Faults, luck: &mut Luck) -> Result<Value, Value> {
    let mut call = call.clone();
    let is_estimate = method(&call) == "eth_estimateGas";
    let creates = (is_estimate || method(&call) == "eth_call") && call["params"][0]["to"].is_null();
    if luck.when("creation code", creates && faults.refuses_creation_code) {
        return Err(failure(-32602, "missing value for required argument `to`"));
    }
    if let Some(params) = call["params"].as_array_mut().filter(|_| faults.pending_is_latest) {
        if is_estimate && params.len() == 1 {
            params.push(json!("pending"));
        }
        for block in params.iter_mut().filter(|block| *block == "pending") {
            luck.when("pending as latest", true);
            *block = json!("latest");
        }
    }
    Ok(call)
}

/// The result or the error as the node words it.
pub fn say(result: Result<Value, Value>, faults: &Faults, luck: &mut Luck) -> Result<Value, Value> {
    match result {
        Ok(result) => Ok(without_fields(result, faults, luck)),
        Err(error) if error["code"] == EXECUTION_REVERTED => {
            Err(revert(error, faults.reverts, luck))
        }
        Err(error) => Err(error),
    }
}

fn revert(error: Value, style: Reverts, luck: &mut Luck) -> Value {
    let reworded = match style {
        Reverts::Geth => return error,
        Reverts::Any => {
            let styles = [Reverts::Geth, Reverts::Prefixed, Reverts::NoData, Reverts::Mute];
            return revert(error, styles[luck.dice.usize(..styles.len())], luck);
        }
        Reverts::Prefixed => {
            let data = format!("Reverted {}", error["data"].as_str().unwrap_or("0x"));
            json!({ "code": -32015, "message": "VM execution error.", "data": data })
        }
        Reverts::NoData => failure(-32000, "execution reverted"),
        Reverts::Mute => failure(-32015, "VM execution error."),
    };
    luck.when("reworded revert", true);
    reworded
}

fn without_fields(mut result: Value, faults: &Faults, luck: &mut Luck) -> Value {
    let lacks_one = luck.by_chance("missing field", faults.missing_field_chance);
    let objects = match &mut result {
        Value::Array(list) => list.as_mut_slice(),
        Value::String(_) if lacks_one => return Value::Null,
        other => std::slice::from_mut(other),
    };
    for fields in objects.iter_mut().filter_map(Value::as_object_mut) {
        for name in &faults.missing_fields {
            luck.when("missing field", fields.remove(name).is_some());
        }
        if lacks_one && let Some(name) = luck.dice.choice(fields.keys()).cloned() {
            fields.remove(&name);
        }
    }
    result
}
