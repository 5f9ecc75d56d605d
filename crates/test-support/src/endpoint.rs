//! Endpoints that misbehave: by chance, or as a test's own rule says.

use std::sync::Mutex;

pub use crate::unreliable::{Faults, RelayFault, RelayFaults, Reply, Reverts, Unreliable};
use serde_json::{Value, json};

use crate::served::{ServedGame, post};

/// Serves HTTP and WebSocket, one request at a time, until the tests end.
pub struct Proxy {
    pub url: String,
}

impl Proxy {
    /// Stands in front of a devnet. The rule gets each request, which may be a batch.
    pub fn start(
        devnet: &ServedGame,
        mut rule: impl FnMut(&Value, &ServedGame) -> Reply + Send + 'static,
    ) -> Self {
        let devnet = devnet.clone();
        Self::alone(move |request| match rule(request, &devnet) {
            Reply::Forward => Reply::Json(post(&devnet.url, request)),
            reply => reply,
        })
    }

    /// Gives the devnet the chain id of Arbitrum One.
    pub fn as_arbitrum(devnet: &ServedGame) -> Self {
        Self::start(devnet, |request, _| match request["method"] == "eth_chainId" {
            true => Reply::result(request, json!("0xa4b1")),
            false => Reply::Forward,
        })
    }

    /// Answers by its rule, with no devnet behind it.
    pub fn alone(rule: impl FnMut(&Value) -> Reply + Send + 'static) -> Self {
        let rule = Mutex::new(rule);
        Self { url: crate::unreliable::serve(move |request| rule.lock().unwrap()(request)) }
    }

    pub fn websocket_url(&self) -> String {
        self.url.replacen("http", "ws", 1)
    }
}

/// Whether a request, or any in a batch, calls the function `C`.
pub fn calls<C: alloy_sol_types::SolCall>(request: &Value) -> bool {
    request.to_string().contains(&format!("\"0x{}", alloy_primitives::hex::encode(C::SELECTOR)))
}
