//! One drand relay's HTTP interface.

use std::time::Duration;

use alloy_primitives::Bytes;
use alloy_transport_http::reqwest;
use dungeon_miners_decisions::relays::{MAX_RELAY_ANSWER_BYTES, RELAY_TIMEOUT_MS, read_answer};
use tokio::sync::OnceCell;

use crate::endpoint::{Endpoint, fetch, http_client};

#[derive(Debug)]
pub(super) struct Relay {
    pub url: Endpoint,
    client: OnceCell<reqwest::Client>,
}

impl Relay {
    pub fn new(url: Endpoint) -> Self {
        Self { url, client: OnceCell::new() }
    }

    /// What the relay says that a round is, or without one its newest; or why it said nothing.
    pub async fn ask(&self, round: Option<u64>) -> Result<(u64, Bytes), String> {
        let client = self.client.get_or_try_init(async || http_client(&self.url)).await;
        let name = round.map_or_else(|| "latest".to_owned(), |round| round.to_string());
        let url = format!("{}/public/{name}", self.url.url().trim_end_matches('/'));
        let (request, timeout) =
            (client.map(|client| client.get(url)), Duration::from_millis(RELAY_TIMEOUT_MS));
        Ok(read_answer(&fetch(request, MAX_RELAY_ANSWER_BYTES, timeout).await?, round)?)
    }
}
