//! Learning why a call reverts, from an endpoint that does not say.
//!
//! Multicall3 returns a failed call's data as a result, which no endpoint rewords. A call that has a
//! sender runs with Multicall3's code in that account, so that the contract sees the same sender.

use alloy_primitives::{Address, Bytes, U256, address};
use alloy_sol_types::{SolCall, sol};
use serde::Deserialize;
use serde_json::{Value, json};

/// Where Multicall3 is, on every chain that has it.
pub const MULTICALL3: Address = address!("0xcA11bde05977b3631167028862bE2a173976CA11");

sol! {
    function aggregate3Value((address, bool, uint256, bytes)[] calls) returns ((bool, bytes)[] results);
}

/// The call that reverted, as `eth_call` takes it.
#[derive(Clone, Debug, Deserialize)]
#[allow(missing_docs, reason = "JSON-RPC names the fields")]
pub struct RevertedCall {
    pub from: Option<Address>,
    pub to: Address,
    pub value: Option<U256>,
    #[serde(default)]
    pub data: Bytes,
}

/// The parameters of an `eth_call` that runs `call` again. Only one with a sender needs the code.
pub fn params(call: RevertedCall, block: Value, multicall_code: &Bytes) -> Vec<Value> {
    let value = call.value.unwrap_or_default();
    let calls = vec![(call.to, true, value, call.data)];
    let data = Bytes::from(aggregate3ValueCall { calls }.abi_encode());
    match call.from {
        None => vec![json!({ "to": MULTICALL3, "data": data }), block],
        Some(sender) => vec![
            json!({ "from": sender, "to": sender, "value": value, "data": data }),
            block,
            json!({ sender.to_string(): { "code": multicall_code } }),
        ],
    }
}

/// What the call reverted with, if this output of that `eth_call` shows that it did.
pub fn revert_data(output: &[u8]) -> Option<Bytes> {
    let (has_succeeded, data) = aggregate3ValueCall::abi_decode_returns(output).ok()?.pop()?;
    (!has_succeeded).then_some(data)
}
