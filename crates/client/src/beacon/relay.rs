//! One drand relay's HTTP interface.

use std::time::Duration;

use alloy_primitives::{Bytes, FixedBytes};
use alloy_transport_http::reqwest;
use serde::Deserialize;
use tokio::sync::OnceCell;

use crate::Endpoint;
use crate::node::http_client;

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
        let body = self.get(round).await.map_err(|error| match error.status() {
            Some(status) => format!("HTTP {status}"),
            None => "no answer".to_owned(),
        })?;
        let answer: Answer = serde_json::from_slice(&body).or(Err("no signature in its answer"))?;
        Ok(answer.signature.into())
    }

    async fn get(&self, round: u64) -> reqwest::Result<Vec<u8>> {
        let client = self.client.get_or_try_init(async || http_client(&self.url)).await?;
        let url = format!("{}/public/{round}", self.url.url().trim_end_matches('/'));
        let mut response = client.get(url).timeout(TIMEOUT).send().await?.error_for_status()?;
        let mut body = Vec::new();
        while body.len() < MAX_ANSWER_BYTES
            && let Some(chunk) = response.chunk().await?
        {
            body.extend(chunk);
        }
        Ok(body)
    }
}
