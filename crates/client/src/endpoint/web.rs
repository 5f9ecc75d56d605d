//! Plain HTTP, beside JSON-RPC. No failure quotes the URL.

use std::time::Duration;

use alloy_transport_http::reqwest::redirect::Policy;
use alloy_transport_http::reqwest::{self, Client, ClientBuilder, RequestBuilder};
use serde::Serialize;

use crate::Endpoint;

/// For requests to this one URL.
pub fn http_client(endpoint: &Endpoint) -> reqwest::Result<Client> {
    client_builder(endpoint).build()
}

fn client_builder(endpoint: &Endpoint) -> ClientBuilder {
    let agent = concat!("dungeon-miners/", env!("CARGO_PKG_VERSION"));
    let client = Client::builder().user_agent(agent);
    let client = if endpoint.is_local() { client.no_proxy() } else { client };
    // Plain HTTP must work on a system that has no root certificates.
    if endpoint.0.scheme() == "http" { client.tls_certs_only([]) } else { client }
}

/// The answer's body, cut soon after `max_bytes`; or why there is none.
pub async fn fetch(
    request: reqwest::Result<RequestBuilder>,
    max_bytes: usize,
    timeout: Duration,
) -> Result<Vec<u8>, String> {
    let read = async || {
        let mut response = request?.timeout(timeout).send().await?.error_for_status()?;
        let mut body = Vec::new();
        while body.len() <= max_bytes
            && let Some(chunk) = response.chunk().await?
        {
            body.extend(chunk);
        }
        Ok(body)
    };
    read().await.map_err(|error: reqwest::Error| match error.status() {
        Some(status) => format!("HTTP {status}"),
        None if error.is_redirect() => {
            "a redirect that can't be followed: give the URL that it leads to".to_owned()
        }
        None => "no answer".to_owned(),
    })
}

impl Endpoint {
    /// Posts JSON once, as a webhook takes it.
    ///
    /// # Errors
    ///
    /// The HTTP status, or that there was no answer.
    pub async fn post(&self, body: &impl Serialize, timeout: Duration) -> Result<(), String> {
        // Any other redirect would turn the post into a request without its body.
        let redirects = Policy::custom(|attempt| match attempt.status().as_u16() {
            307 | 308 => Policy::default().redirect(attempt),
            _ => attempt.error("it drops the body"),
        });
        let client = client_builder(self).redirect(redirects).build();
        let request = client.map(|client| client.post(self.url()).json(body));
        fetch(request, 0, timeout).await.map(drop)
    }

    pub(crate) async fn get(&self, max_bytes: usize, timeout: Duration) -> Result<Vec<u8>, String> {
        fetch(http_client(self).map(|client| client.get(self.url())), max_bytes, timeout).await
    }
}
