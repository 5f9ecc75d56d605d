//! Calls, blocks, logs and past states.

use alloy_primitives::{Bytes, U256, hex};
use alloy_rpc_types_eth::{Block, FeeHistory, TransactionReceipt};
use alloy_sol_types::{Revert, SolError};
use dungeon_miners_chain::{ARB_SYS, STYLUS_DEPLOYER};
use dungeon_miners_devnet::{BASE_FEE, Tx};

use super::*;

#[test]
fn a_deployment_made_before_serving_is_an_ordinary_transaction() {
    let (client, program) = Client::with("");
    let block = client.ask("eth_getBlockByNumber", json!(["0x1", true]));
    let parsed: Block = serde_json::from_value(block.clone()).unwrap();
    assert_eq!(json!(parsed.header.parent_hash), client.block("earliest")["hash"]);
    assert_eq!(client.ask("eth_getBlockByHash", json!([block["hash"], true])), block);

    let tx = &block["transactions"][0];
    assert_eq!(&client.ask("eth_getTransactionByHash", json!([tx["hash"]])), tx);
    let receipt: TransactionReceipt = serde_json::from_value(client.receipt(&tx["hash"])).unwrap();
    assert_eq!((receipt.status(), receipt.from, receipt.to), (true, ME, Some(STYLUS_DEPLOYER)));
    assert_eq!(receipt.logs()[1].data().data[..], program.into_word());
    assert_eq!(receipt.gas_used, parsed.header.gas_used);
}

#[test]
fn what_does_not_exist_is_null() {
    let client = Client::new(Chain::new());
    assert_eq!(client.block("0x1"), Value::Null);
    for method in ["eth_getBlockByHash", "eth_getTransactionByHash", "eth_getTransactionReceipt"] {
        assert_eq!(client.ask(method, json!([word(0)])), Value::Null);
    }
    client.assert_refuses("eth_getBalance", json!([ME, "0x1"]), "header not found");
}

#[test]
fn a_revert_carries_its_data_and_its_reason() {
    let (client, program) =
        Client::with("(call $write_result (i32.const 0) (local.get $len)) (return (i32.const 1))");
    let reason = Bytes::from(Revert::from("no").abi_encode());
    for method in ["eth_call", "eth_estimateGas", "eth_sendTransaction"] {
        let error = json!({ "code": 3, "message": "execution reverted: no", "data": reason });
        assert_eq!(client.reply(method, &json!([request(program, &reason)]))["error"], error);
    }
}

#[test]
fn latest_is_the_newest_block_and_pending_the_next() {
    let (client, _) = Client::with("");
    client.ask("anvil_mine", json!([4]));
    let block_number = request(ARB_SYS, &hex!("a3b1b31d"));
    for (tag, expected) in
        [(json!(null), 5), (json!("latest"), 5), (json!("pending"), 6), (json!("0x3"), 3)]
    {
        assert_eq!(client.ask("eth_call", json!([block_number, tag])), json!(word(expected)));
    }
}

#[test]
fn overrides_last_for_one_call() {
    let mut chain = Chain::new();
    chain.set_storage(STRANGER, U256::ZERO, U256::from(5));
    let client = Client::new(chain);
    // Adds slot 0, slot 1 and its own balance.
    let code = "0x5f546001540147015f5260205ff3";
    let call = |account: Value| {
        let params = json!([request(STRANGER, &[]), "latest", { STRANGER.to_string(): account }]);
        client.ask("eth_call", params)
    };
    let slots = json!({ word(1).to_string(): word(20) });
    assert_eq!(call(json!({ "code": code, "balance": "0x64" })), json!(word(105)));
    assert_eq!(call(json!({ "code": code, "stateDiff": slots })), json!(word(25)));
    assert_eq!(call(json!({ "code": code, "state": slots })), json!(word(20)));
    assert_eq!(call(json!({})), "0x");
}

#[test]
fn a_past_block_has_its_own_state_or_an_error_but_never_another_blocks() {
    let (client, program) = Client::with(&store());
    let slot_at = |block: u64| json!([program, "0x1", format!("{block:#x}")]);
    client.send(program, &words(&[1, 7]));
    client.ask("anvil_mine", json!([10]));
    client.0.with_chain(|chain| {
        chain.send(Tx::call(ME, program, words(&[1, 8])));
        chain.send(Tx::call(ME, program, words(&[1, 9])));
    });
    client.ask("evm_mine", json!([]));
    for (block, value) in [(1, 0), (2, 7), (12, 7), (14, 9), (15, 9)] {
        assert_eq!(client.ask("eth_getStorageAt", slot_at(block)), json!(word(value)), "{block}");
    }
    for unseen in [0, 13] {
        client.assert_refuses("eth_getStorageAt", slot_at(unseen), "is not available");
    }
}

#[test]
fn logs_are_filtered_by_block_address_and_topic() {
    let (client, program) = Client::with(&logger());
    for topic in [1, 2, 3] {
        client.send(program, &words(&[topic]));
        client.ask("anvil_mine", json!([100]));
    }
    let blocks = |filter: Value| -> Vec<u64> {
        let logs = client.ask("eth_getLogs", json!([filter]));
        logs.as_array().unwrap().iter().map(|log| number(&log["blockNumber"])).collect()
    };
    assert_eq!(blocks(json!({ "fromBlock": "earliest" })), [1, 1, 2, 103, 204]);
    assert_eq!(blocks(json!({ "fromBlock": "0x0", "address": program })), [2, 103, 204]);
    assert_eq!(blocks(json!({ "fromBlock": "0x0", "topics": [[word(1), word(3)]] })), [2, 204]);
    assert_eq!(blocks(json!({ "fromBlock": "0x3", "toBlock": "0x67" })), [103]);
    assert_eq!(blocks(json!({ "blockHash": client.block("0x2")["hash"] })), [2]);
    assert!(blocks(json!({})).is_empty() && blocks(json!({ "fromBlock": "0x1000" })).is_empty());
    let backwards = json!([{ "fromBlock": "0x5", "toBlock": "0x4" }]);
    client.assert_refuses("eth_getLogs", backwards, "invalid block range");
}

#[test]
fn a_query_for_too_many_logs_is_refused() {
    let body = "(loop $again (call $emit_log (i32.const 0) (i32.const 0) (i32.const 0))
        (br_if $again (i32.le_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 50000))))";
    let (client, program) = Client::with(body);
    client.0.with_chain(|chain| chain.send(Tx::call(ME, program, [])));
    client.assert_refuses("eth_getLogs", json!([{}]), "more than 50000 results");
}

#[test]
fn a_filter_gives_each_change_once() {
    let (client, program) = Client::with(&logger());
    let logs = json!([client.ask("eth_newFilter", json!([{ "topics": [word(1)] }]))]);
    let blocks = json!([client.ask("eth_newBlockFilter", json!([]))]);
    let receipts = [1, 2].map(|topic| client.receipt(&client.send(program, &words(&[topic]))));

    let changes = |filter: &Value| client.ask("eth_getFilterChanges", filter.clone());
    assert_eq!(changes(&logs), receipts[0]["logs"]);
    assert_eq!(changes(&blocks), json!([receipts[0]["blockHash"], receipts[1]["blockHash"]]));
    assert_eq!((changes(&logs), changes(&blocks)), (json!([]), json!([])));
    assert_eq!(client.ask("eth_uninstallFilter", logs.clone()), true);
    client.assert_refuses("eth_getFilterChanges", logs, "filter not found");
}

#[test]
fn fee_history_covers_only_blocks_that_exist() {
    let (client, _) = Client::with("");
    let history = client.ask("eth_feeHistory", json!(["0xa", "latest", [20.0]]));
    let history: FeeHistory = serde_json::from_value(history).unwrap();
    assert_eq!((history.oldest_block, history.base_fee_per_gas), (0, vec![BASE_FEE.into(); 3]));
    assert_eq!(history.reward, Some(vec![vec![0]; 2]));
}
