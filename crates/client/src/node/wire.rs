//! One attempt at one request, over HTTP or a WebSocket. No failure quotes the URL.

use std::error::Error as StdError;
use std::time::Duration;

use alloy_json_rpc::{RequestPacket, ResponsePacket};
use alloy_pubsub::{ConnectionHandle, PubSubConnect, PubSubFrontend};
use alloy_transport::{TransportErrorKind, TransportResult};
use alloy_transport_http::reqwest::{self, StatusCode, header};
use alloy_transport_ws::WsConnect;
use tokio::sync::Mutex;
use tower::ServiceExt;

use crate::endpoint::{Endpoint, http_client};

/// Ten times the largest that the client asks for.
const MAX_ANSWER_BYTES: usize = 32 << 20;

/// Why there is no JSON-RPC answer.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("{0}")]
    Silence(String),
    /// With how long the endpoint asks to be left alone.
    #[error("rate limited")]
    RateLimit(Option<Duration>),
    #[error("{0} with no JSON-RPC answer")]
    NotRpc(String),
}

pub(super) enum Wire {
    /// alloy's own HTTP transport hides `Retry-After`, and takes an answer of any size.
    Http(reqwest::Client, Endpoint),
    /// It connects on demand, so it outlives an outage of any length.
    Socket(ConnectOnce, Mutex<Option<PubSubFrontend>>),
}

impl Wire {
    pub fn new(endpoint: &Endpoint) -> Result<Self, Failure> {
        if endpoint.is_websocket() {
            let settings = WsConnect::new(endpoint.url()).with_max_retries(1);
            return Ok(Self::Socket(ConnectOnce(settings), Mutex::default()));
        }
        Ok(Self::Http(http_client(endpoint).map_err(silence)?, endpoint.clone()))
    }

    pub async fn exchange(
        &self,
        request: RequestPacket,
        timeout: Duration,
    ) -> Result<ResponsePacket, Failure> {
        let outcome = tokio::time::timeout(timeout, self.send(request)).await;
        let outcome = outcome.unwrap_or_else(|_| Err(Failure::Silence("timed out".into())));
        if let (Self::Socket(_, connection), Err(_)) = (self, &outcome) {
            connection.lock().await.take();
        }
        outcome
    }

    async fn send(&self, request: RequestPacket) -> Result<ResponsePacket, Failure> {
        match self {
            Self::Http(client, endpoint) => {
                read(client.post(endpoint.url()).json(&request).send().await.map_err(silence)?)
                    .await
            }
            Self::Socket(settings, connection) => {
                let mut connection = connection.lock().await;
                let socket = match &*connection {
                    Some(socket) => socket.clone(),
                    None => connection
                        .insert(settings.clone().into_service().await.map_err(silence)?)
                        .clone(),
                };
                drop(connection);
                socket.oneshot(request).await.or(Err(Failure::Silence("connection closed".into())))
            }
        }
    }
}

/// Some nodes send a JSON-RPC error with an HTTP one.
async fn read(mut response: reqwest::Response) -> Result<ResponsePacket, Failure> {
    let status = response.status();
    if status == StatusCode::TOO_MANY_REQUESTS {
        let seconds = response.headers().get(header::RETRY_AFTER);
        let seconds = seconds.and_then(|value| value.to_str().ok()?.parse().ok());
        return Err(Failure::RateLimit(seconds.map(Duration::from_secs)));
    }
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(silence)? {
        body.extend(chunk);
        if body.len() > MAX_ANSWER_BYTES {
            return Err(Failure::NotRpc("over 32 MiB".into()));
        }
    }
    match (status.as_u16(), serde_json::from_slice(&body)) {
        (code @ (408 | 502..=504), _) | (code @ 500.., Err(_)) => {
            Err(Failure::Silence(format!("HTTP {code}")))
        }
        (code, answer) => answer.map_err(|_| Failure::NotRpc(format!("HTTP {code}"))),
    }
}

/// Only the innermost error is free of the URL.
fn silence(error: impl StdError + 'static) -> Failure {
    let causes = std::iter::successors(Some(&error as &dyn StdError), |&error| error.source());
    Failure::Silence(causes.last().map(ToString::to_string).unwrap_or_default())
}

/// Left to itself, alloy would reconnect without a pause to a server that hangs up on each request.
#[derive(Clone)]
pub(super) struct ConnectOnce(WsConnect);

impl PubSubConnect for ConnectOnce {
    fn is_local(&self) -> bool {
        self.0.is_local()
    }

    async fn connect(&self) -> TransportResult<ConnectionHandle> {
        self.0.connect().await
    }

    async fn try_reconnect(&self) -> TransportResult<ConnectionHandle> {
        Err(TransportErrorKind::backend_gone())
    }
}
