//! Any request gets a well-formed answer, and leaves a chain that still works.

use std::sync::LazyLock;

use alloy_primitives::Address;
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, rpc::Api};
use serde_json::{Value, json};

const ME: Address = DEV_ACCOUNTS[0].address;

/// A transfer signed by the second dev account.
const SIGNED: &str = "\
    0x02f86983064aba8001840bebc2018252089422222222222222222222222222222222222222220580c001a079\
    e960014b3b8fa69100b1afb1af114cbab2cab3a8ab6ceda60aa65dad26dc72a00315a38f28939d8a0d1ff39aa6\
    607852fa216de471ce27de5ea78932613913db";

/// A chain with a program that stores and logs.
static START: LazyLock<(Chain, Address)> = LazyLock::new(|| {
    let wasm = wat::parse_str(include_str!("../../../devnet/tests/meter/hostios.wat"));
    let mut chain = Chain::new();
    let program = chain.deploy(ME, &wasm.unwrap(), None).unwrap();
    chain.mine(3);
    (chain, program)
});

pub fn seeds() -> Vec<Vec<u8>> {
    let (chain, program) = &*START;
    let (hash, most) = (chain.block_hash(1), format!("{:#x}", u64::MAX));
    let tx = json!({ "from": ME, "to": program, "data": "0xaa", "value": "0x1" });
    let create = json!({
        "from": ME, "input": "0x60015ff3", "gas": "0x20000", "maxFeePerGas": "0x5f5e100",
        "nonce": "0x1", "accessList": [{ "address": ME, "storageKeys": [hash] }],
    });
    let slots = json!({ hash.unwrap_or_default().to_string(): hash });
    let account =
        json!({ "code": "0x5f545f5260205ff3", "balance": "0x1", "nonce": most, "state": slots });
    let filter =
        json!({ "fromBlock": "0x0", "toBlock": "latest", "address": [program], "topics": [null] });
    let scripts = json!([
        [["eth_call", [tx, "pending", { program.to_string(): account }]]],
        [["eth_estimateGas", [create, { "blockHash": hash }]]],
        [["eth_sendRawTransaction", [SIGNED]], ["eth_getBlockReceipts", ["0x5"]]],
        [["eth_sendTransaction", [create]], ["eth_getBlockByHash", [hash, true]]],
        [["eth_feeHistory", ["0x4", "latest", [10, 90.5]]], ["eth_getTransactionReceipt", [hash]]],
        [["eth_newFilter", [filter]], ["eth_sendTransaction", [tx]], ["eth_getFilterChanges", [1]]],
        [["eth_newBlockFilter", []], ["anvil_mine", [9, 12]], ["eth_getFilterChanges", [1]]],
        [["anvil_mine", [400_000]], ["eth_getLogs", [filter]], ["eth_getCode", [program, "0x9"]]],
        [["evm_setAutomine", [false]], ["eth_sendTransaction", [tx]], ["anvil_setNonce", [ME, most]]],
        [["evm_snapshot", []], ["evm_increaseTime", [most]], ["evm_mine", []], ["evm_revert", [1]]],
        [["anvil_setBalance", [program, format!("0x{}", "f".repeat(64))]], ["eth_call", [tx]]],
        [["anvil_setCode", [ME, format!("0xef0100{program:x}")]], ["eth_call", [{ "to": ME }]]],
        [["anvil_setStorageAt", [program, "0x0", hash]], ["eth_getStorageAt", [program, "0x0", "safe"]]],
        [["devnet_upgradeStylus", []], ["devnet_setActivationGas", [most]], ["eth_call", [tx]]],
        [["evm_setNextBlockTimestamp", [most]], ["eth_sendTransaction", [tx]]],
    ]);
    let request = |step: &Value| json!({ "id": 1, "method": step[0], "params": step[1] });
    let batch = |script: &Value| items(script).iter().map(request).collect::<Value>();
    items(&scripts).iter().map(|script| batch(script).to_string().into_bytes()).collect()
}

pub fn check(body: &[u8]) {
    let api = Api::new(START.0.clone());
    if let Some(answer) = api.respond(body) {
        for reply in items(&answer.parse().expect("the answer is JSON")) {
            let is_error = reply["error"]["code"].is_i64() && reply["error"]["message"].is_string();
            assert_ne!(reply.get("result").is_some(), is_error, "{reply}");
        }
    }
    api.respond(br#"{"method":"evm_mine"}"#);
    let newest =
        api.respond(br#"{"id":1,"method":"eth_getBlockByNumber","params":["latest",true]}"#);
    assert!(newest.is_some_and(|block| block.contains("parentHash")));
}

/// An array's items, or the value alone.
fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}
