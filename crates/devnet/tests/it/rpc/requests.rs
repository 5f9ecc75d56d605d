//! Batches, and requests that are malformed or ask too much.

use super::*;

#[test]
fn a_malformed_request_gets_the_standard_code() {
    let client = Client::new(Chain::new());
    for (body, code) in [
        ("", -32700),
        (r#"{"id":1,"method":"eth_chainId""#, -32700),
        (&"[".repeat(100_000), -32700),
        ("[]", -32600),
        ("7", -32600),
        (r#"{"id":1}"#, -32600),
        (r#"{"id":{},"method":"eth_chainId"}"#, -32600),
        (r#"{"id":1,"method":"eth_mine"}"#, -32601),
        (r#"{"id":1,"method":"anvil_nothing"}"#, -32601),
        (r#"{"id":1,"method":"eth_getBalance"}"#, -32602),
        (r#"{"id":1,"method":"eth_getBalance","params":["0x12"]}"#, -32602),
        (r#"{"id":1,"method":"eth_getBalance","params":{}}"#, -32602),
        (r#"{"id":1,"method":"eth_call","params":[{"data":"0x01","input":"0x02"}]}"#, -32602),
        (r#"{"id":1,"method":"eth_call","params":[{},"latest",null,{"time":"0x1"}]}"#, -32602),
    ] {
        assert_eq!(client.raw(body)["error"]["code"], code, "{body:.80}");
    }
}

#[test]
fn a_batch_is_answered_in_order_without_its_notifications() {
    let client = Client::new(Chain::new());
    let mine = json!({ "jsonrpc": "2.0", "method": "evm_mine" });
    assert_eq!(client.0.respond(mine.to_string().as_bytes()), None);
    let batch = json!([mine, 7, { "jsonrpc": "2.0", "id": "b", "method": "eth_blockNumber" }]);
    let replies = client.raw(&batch.to_string());
    assert_eq!(
        (replies.as_array().unwrap().len(), &replies[0]["error"]["code"]),
        (2, &json!(-32600))
    );
    assert_eq!(replies[1], json!({ "jsonrpc": "2.0", "id": "b", "result": "0x2" }));
}

#[test]
fn a_batch_of_more_than_1000_is_refused_whole() {
    let client = Client::new(Chain::new());
    let batch = |size| json!(vec![json!({ "id": 1, "method": "evm_mine" }); size]).to_string();
    assert_eq!(client.raw(&batch(1001))["error"]["code"], -32005);
    client.raw(&batch(1000));
    assert_eq!(number(&client.ask("eth_blockNumber", json!([]))), 1000);
}

#[test]
fn a_batch_stops_once_its_response_is_too_long() {
    let mut chain = Chain::new();
    chain.set_code(STRANGER, vec![0; 1 << 20]);
    let batch = vec![json!({ "id": 1, "method": "eth_getCode", "params": [STRANGER] }); 20];
    let replies = Client::new(chain).0.respond(json!(batch).to_string().as_bytes()).unwrap();
    assert_eq!(replies[replies.len() - 2000..].matches("25 MiB").count(), 20 - 13);
}

#[test]
fn a_call_that_never_ends_runs_out_of_gas() {
    let (client, program) =
        Client::with("(loop $again (drop (i64.popcnt (i64.popcnt (i64.const 1)))) (br $again))");
    let call = json!({ "to": program, "gas": "0xffffffffffffffff" });
    client.assert_refuses("eth_call", json!([call]), "out of gas");
}
