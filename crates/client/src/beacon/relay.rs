//! One drand relay's HTTP interface.

use std::time::Duration;

use alloy_primitives::{Bytes, FixedBytes};
use alloy_transport_http::reqwest;
use serde::Deserialize;
use tokio::sync::OnceCell;

use crate::endpoint::{Endpoint, fetch, http_client};

/// Short, as the next relay is waiting.
const TIMEOUT: Duration = Duration::from_secs(5);

/// Twenty times what a round takes.
const MAX_ANSWER_BYTES: usize = 4_096;

#[derive(Debug)]
pub(super) struct Relay {
    pub url: Endpoint,
    client: OnceCell<reqwest::Client>,
}

#[derive(Deserialize)]
struct Answer {
    signature: FixedBytes<48>,
}

impl Relay {
    pub fn new(url: Endpoint) -> Self {
        Self { url, client: OnceCell::new() }
    }

    /// What the relay says that a round's signature is, or why it said nothing.
    pub async fn signature(&self, round: u64) -> Result<Bytes, String> {
        let client = self.client.get_or_try_init(async || http_client(&self.url)).await;
        let url = format!("{}/public/{round}", self.url.url().trim_end_matches('/'));
        let body = fetch(client.map(|client| client.get(url)), MAX_ANSWER_BYTES, TIMEOUT).await?;
        let answer: Answer = serde_json::from_slice(&body).or(Err("no signature in its answer"))?;
        Ok(answer.signature.into())
    }
}
