//! One attempt at one request, over HTTP or a WebSocket. No failure quotes the URL.

use std::error::Error as StdError;
use std::time::Duration;

use alloy_json_rpc::{RequestPacket, Response, ResponsePacket, ResponsePayload};
use alloy_primitives::Bytes;
use alloy_pubsub::{ConnectionHandle, PubSubConnect, PubSubFrontend};
use alloy_transport::{TransportErrorKind, TransportResult};
use alloy_transport_http::reqwest::{self, header};
use alloy_transport_ws::WsConnect;
use dungeon_miners_decisions::endpoint::answer::{Setback, Verdict, judge};
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tower::ServiceExt;

use crate::endpoint::{Endpoint, http_client};

/// Ten times the largest that the client asks for.
const MAX_ANSWER_BYTES: usize = 32 << 20;

/// A WebSocket has no status.
const OK: u16 = 200;

/// Why there is no result.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("execution reverted")]
    Revert(Bytes),
    /// With how long the endpoint asks to be left alone.
    #[error("{cause}")]
    Setback { setback: Setback, cause: String, asked_wait_ms: u64 },
}

impl Failure {
    pub fn silence(cause: impl Into<String>) -> Self {
        Self::Setback { setback: Setback::Silence, cause: cause.into(), asked_wait_ms: 0 }
    }
}

struct Answer {
    status: u16,
    asked_wait_ms: u64,
    packet: Option<ResponsePacket>,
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
        request: &RequestPacket,
        timeout: Duration,
    ) -> Result<ResponsePacket, Failure> {
        let outcome = tokio::time::timeout(timeout, self.send(request.clone())).await;
        let outcome = outcome.unwrap_or_else(|_| Err(Failure::silence("timed out")));
        if let (Self::Socket(_, connection), Err(_)) = (self, &outcome)
            && let Ok(mut connection) = connection.try_lock()
        {
            connection.take();
        }
        judged(request, outcome?)
    }

    async fn send(&self, request: RequestPacket) -> Result<Answer, Failure> {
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
                let packet = socket.oneshot(request).await;
                let packet = packet.map_err(|_| Failure::silence("connection closed"))?;
                Ok(Answer { status: OK, asked_wait_ms: 0, packet: Some(packet) })
            }
        }
    }
}

async fn read(mut response: reqwest::Response) -> Result<Answer, Failure> {
    let seconds = response.headers().get(header::RETRY_AFTER);
    let seconds = seconds.and_then(|value| value.to_str().ok()?.parse::<u64>().ok());
    let asked_wait_ms = seconds.map_or(0, |seconds| seconds.saturating_mul(1_000));
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(silence)? {
        body.extend(chunk);
        if body.len() > MAX_ANSWER_BYTES {
            let cause = "over 32 MiB with no JSON-RPC answer".into();
            return Err(Failure::Setback { setback: Setback::NotRpc, cause, asked_wait_ms });
        }
    }
    let (status, packet) = (response.status().as_u16(), serde_json::from_slice(&body).ok());
    Ok(Answer { status, asked_wait_ms, packet })
}

/// A batch fails whole only at a rate limit. Its caller asks again for what has no result.
fn judged(request: &RequestPacket, answer: Answer) -> Result<ResponsePacket, Failure> {
    let Answer { status, asked_wait_ms, packet } = answer;
    let method = request.method_names().next().unwrap_or_default();
    let verdict_on = |response| judge(method, status, &body_of(response));
    let is_limit = |it: &Verdict| matches!(it, Verdict::Failed { setback: Setback::RateLimit, .. });
    let verdict = match (request, &packet) {
        (_, Some(ResponsePacket::Single(response))) => verdict_on(response),
        (RequestPacket::Batch(_), Some(ResponsePacket::Batch(responses))) => {
            responses.iter().map(verdict_on).find(is_limit).unwrap_or(Verdict::Whole)
        }
        _ => judge(method, status, &Value::Null),
    };
    match verdict {
        Verdict::Whole => Ok(packet.expect("nothing is no whole answer")),
        Verdict::Revert { data } => Err(Failure::Revert(data)),
        Verdict::Failed { setback, cause } => {
            Err(Failure::Setback { setback, cause, asked_wait_ms })
        }
    }
}

/// Of a long string, only the first word is copied.
fn body_of(response: &Response) -> Value {
    match &response.payload {
        ResponsePayload::Failure(error) => json!({ "error": error }),
        ResponsePayload::Success(result) => match result.get().strip_prefix('"') {
            Some(text) if text.len() > 100 => json!({ "result": text.get(..66) }),
            _ => json!({ "result": result }),
        },
    }
}

/// Only the innermost error is free of the URL.
fn silence(error: impl StdError + 'static) -> Failure {
    let causes = std::iter::successors(Some(&error as &dyn StdError), |&error| error.source());
    Failure::silence(causes.last().map(ToString::to_string).unwrap_or_default())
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
