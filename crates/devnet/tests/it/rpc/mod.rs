//! The JSON-RPC methods, and the server in front of them.

mod control;
mod http;
mod reads;
mod requests;
mod saving;
mod sending;

use alloy_primitives::{Address, Bytes};
use dungeon_miners_devnet::{Chain, rpc::Api};
use serde_json::{Value, json};

use crate::support::*;

pub struct Client(Api);

impl Client {
    fn new(chain: Chain) -> Self {
        Self(Api::new(chain))
    }

    /// A client for a chain with one program on it.
    fn with(body: &str) -> (Self, Address) {
        let (chain, address) = deployed(&program(body));
        (Self::new(chain), address)
    }

    fn raw(&self, body: &str) -> Value {
        self.0.respond(body.as_bytes()).unwrap().parse().unwrap()
    }

    fn reply(&self, method: &str, params: &Value) -> Value {
        self.raw(
            &json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string(),
        )
    }

    #[track_caller]
    fn ask(&self, method: &str, params: Value) -> Value {
        let reply = self.reply(method, &params);
        reply.get("result").unwrap_or_else(|| panic!("{method}: {reply}")).clone()
    }

    #[track_caller]
    fn assert_refuses(&self, method: &str, params: Value, reason: &str) {
        let reply = self.reply(method, &params);
        let message = reply["error"]["message"].as_str().unwrap_or_default();
        assert!(message.contains(reason), "expected {reason:?}, got {reply}");
    }

    /// Sends from the first dev account, and returns the hash.
    fn send(&self, to: Address, data: &[u8]) -> Value {
        self.ask("eth_sendTransaction", json!([request(to, data)]))
    }

    fn receipt(&self, hash: &Value) -> Value {
        self.ask("eth_getTransactionReceipt", json!([hash]))
    }

    fn block(&self, tag: &str) -> Value {
        self.ask("eth_getBlockByNumber", json!([tag, false]))
    }
}

fn request(to: Address, data: &[u8]) -> Value {
    json!({ "from": ME, "to": to, "data": Bytes::copy_from_slice(data) })
}

fn number(quantity: &Value) -> u64 {
    u64::from_str_radix(&quantity.as_str().unwrap()[2..], 16).unwrap()
}

/// A program body that logs its first word as a topic.
fn logger() -> String {
    hostio("emit_log", &[0, 32, 1])
}
