//! alloy's transports, with a time limit on each request and no URL in any failure.

use std::error::Error as StdError;
use std::sync::Arc;
use std::time::Duration;

use alloy_json_rpc::{ErrorPayload, RequestPacket, ResponsePacket, RpcError};
use alloy_primitives::Bytes;
use alloy_pubsub::{ConnectionHandle, PubSubConnect, PubSubFrontend};
use alloy_transport::layers::{RateLimitRetryPolicy, RetryBackoffLayer, RetryPolicy};
use alloy_transport::{
    BoxTransport, HttpError, TransportError, TransportErrorKind, TransportFut, TransportResult,
};
use alloy_transport_http::{Http, reqwest};
use alloy_transport_ws::WsConnect;
use tokio::sync::Mutex;
use tower::{Layer, ServiceExt};

use crate::{Endpoint, Error};

const RETRIES: u32 = 3;
const RETRY_PAUSE_MS: u64 = 400;

/// A transport that makes one attempt at each request.
pub fn connect(endpoint: &Endpoint, timeout: Duration) -> TransportResult<BoxTransport> {
    let wire = if endpoint.is_websocket() {
        Wire::Socket(
            ConnectOnce(WsConnect::new(endpoint.url()).with_max_retries(1)),
            Arc::default(),
        )
    } else {
        let client = http_client(endpoint).map_err(TransportErrorKind::custom)?;
        Wire::Http(Http::with_client(client, (*endpoint.0).clone()))
    };
    Ok(BoxTransport::new(tower::service_fn(move |request| -> TransportFut<'static> {
        Box::pin(wire.clone().exchange(request, timeout))
    })))
}

/// For requests to this one URL.
pub fn http_client(endpoint: &Endpoint) -> reqwest::Result<reqwest::Client> {
    let agent = concat!("dungeon-miners/", env!("CARGO_PKG_VERSION"));
    let client = reqwest::Client::builder().user_agent(agent);
    let client = if endpoint.is_local() { client.no_proxy() } else { client };
    // Plain HTTP must work on a system that has no root certificates.
    let client = if endpoint.0.scheme() == "http" { client.tls_certs_only([]) } else { client };
    client.build()
}

/// The same transport, repeating a request that got no answer or met a rate limit.
pub fn with_retries(transport: BoxTransport) -> BoxTransport {
    let policy = RateLimitRetryPolicy::default().or(is_passing);
    let layer = RetryBackoffLayer::new_with_policy(RETRIES, RETRY_PAUSE_MS, u64::MAX, policy);
    BoxTransport::new(layer.layer(transport))
}

#[derive(Clone)]
enum Wire {
    Http(Http<reqwest::Client>),
    /// It connects on demand, so it outlives an outage of any length.
    Socket(ConnectOnce, Arc<Mutex<Option<PubSubFrontend>>>),
}

/// Left to itself, alloy would reconnect without a pause to a server that hangs up on each request.
#[derive(Clone)]
struct ConnectOnce(WsConnect);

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

impl Wire {
    async fn exchange(
        self,
        request: RequestPacket,
        timeout: Duration,
    ) -> TransportResult<ResponsePacket> {
        let outcome = tokio::time::timeout(timeout, self.send(request)).await;
        let outcome = outcome.unwrap_or_else(|_| Err(silence("timed out")));
        if let (Self::Socket(_, connection), Err(_)) = (&self, &outcome) {
            connection.lock().await.take();
        }
        outcome.or_else(review)
    }

    async fn send(&self, request: RequestPacket) -> TransportResult<ResponsePacket> {
        match self {
            Self::Http(http) => http.clone().oneshot(request).await,
            Self::Socket(settings, connection) => {
                let mut connection = connection.lock().await;
                let socket = match &*connection {
                    Some(socket) => socket.clone(),
                    None => connection.insert(settings.clone().into_service().await?).clone(),
                };
                drop(connection);
                socket.oneshot(request).await
            }
        }
    }
}

/// Gives every lack of an answer one form. Some nodes send a JSON-RPC error with an HTTP one.
fn review(error: TransportError) -> TransportResult<ResponsePacket> {
    let RpcError::Transport(kind) = &error else { return Err(error) };
    if kind.is_backend_gone() {
        return Err(silence("connection closed"));
    }
    let Some(HttpError { status, body }) = kind.as_http_error() else {
        return Err(silence(&root_cause(kind)));
    };
    match (status, serde_json::from_str(body)) {
        (408 | 429 | 502..=504, _) | (500.., Err(_)) => Err(silence(&format!("HTTP {status}"))),
        (_, answer) => answer.or(Err(error)),
    }
}

/// Outer errors quote the URL.
fn root_cause(error: &(dyn StdError + 'static)) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}

fn silence(cause: &str) -> TransportError {
    TransportErrorKind::custom_str(cause)
}

/// Whether the same request may do better later.
fn is_passing(error: &TransportError) -> bool {
    match error {
        RpcError::Transport(kind) => !kind.is_http_error(),
        RpcError::ErrorResp(ErrorPayload { message, .. }) => {
            ["timeout", "timed out", "deadline"].iter().any(|word| message.contains(word))
        }
        _ => false,
    }
}

/// What a failed request means.
pub fn classify(endpoint: &Endpoint, error: TransportError) -> Error {
    let endpoint = endpoint.clone();
    if let Some(failure) = error.as_error_resp() {
        if let Some(data) = failure.as_revert_data() {
            return Error::Reverted(data);
        } else if failure.message.contains("reverted") {
            return Error::Reverted(Bytes::new());
        }
    }
    let is_unanswered = is_passing(&error) || RateLimitRetryPolicy::default().should_retry(&error);
    let cause = printable(&match &error {
        RpcError::ErrorResp(failure) => failure.message.to_string(),
        RpcError::Transport(TransportErrorKind::HttpError(HttpError { status, .. })) => {
            format!("HTTP {status} with no JSON-RPC answer")
        }
        RpcError::DeserError { err, .. } => err.to_string(),
        other => other.to_string().trim_start_matches("Max retries exceeded ").to_owned(),
    });
    match error {
        _ if is_unanswered => Error::NoAnswer { endpoint, cause },
        RpcError::ErrorResp(_) => Error::NodeRefused(cause),
        _ => Error::Garbled { endpoint, cause },
    }
}

/// The message is a stranger's text, perhaps on its way to a terminal.
fn printable(message: &str) -> String {
    message.chars().filter(|letter| !letter.is_control()).take(300).collect()
}
