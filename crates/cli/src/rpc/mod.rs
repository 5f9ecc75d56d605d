//! A blocking JSON-RPC client. Reads are repeated after a hiccup; a transaction never is, here.

mod eth;
mod http;

use std::thread;
use std::time::Duration;

use alloy_json_rpc::{ErrorPayload, Id, Request, Response, ResponsePacket, ResponsePayload};
use alloy_primitives::Bytes;
use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::eth::request_to;
pub use self::http::Endpoint;
use self::http::Http;

/// The pause before each repeat of a read.
const RETRY_PAUSES_MS: [u64; 3] = [50, 250, 1_000];

/// Requests in one batch. Ten pages of tokens are 3 MB, well inside a node's usual limit.
const BATCH_SIZE: usize = 10;

/// Why a request got no result.
#[derive(Debug, thiserror::Error)]
pub enum RpcError {
    /// The request may or may not have been carried out.
    #[error("no answer from {endpoint} ({cause}). {advice}")]
    NoAnswer { endpoint: String, cause: String, advice: &'static str },
    #[error("{endpoint} does not answer as an Ethereum node does ({cause}). Check --rpc-url")]
    Garbled { endpoint: String, cause: String },
    #[error("the call reverted with {0}")]
    Reverted(Bytes),
    #[error("the node refused: {0}")]
    Refused(String),
}

/// A result, or `None` if the chain was reached and the call failed.
pub fn answer<T>(outcome: Result<T, RpcError>) -> Result<Option<T>, RpcError> {
    match outcome {
        Err(error @ RpcError::NoAnswer { .. }) => Err(error),
        outcome => Ok(outcome.ok()),
    }
}

/// Whether `error` says that the chain was not reached.
pub fn is_unanswered(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(RpcError::NoAnswer { .. }))
}

/// One endpoint.
pub struct Rpc {
    http: Http,
}

impl Rpc {
    pub fn new(endpoint: Endpoint, timeout: Duration) -> Self {
        Self { http: Http::new(endpoint, timeout) }
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.http.endpoint
    }

    /// A request that is safe to repeat.
    fn read<T: DeserializeOwned>(
        &self,
        method: &'static str,
        params: Value,
    ) -> Result<T, RpcError> {
        with_retries(|| self.once(method, &params))
    }

    /// Many requests that are safe to repeat, in as few round trips as the endpoint allows.
    fn read_all<T: DeserializeOwned>(
        &self,
        method: &'static str,
        all_params: &[Value],
    ) -> Result<Vec<T>, RpcError> {
        let mut results = Vec::with_capacity(all_params.len());
        for batch in all_params.chunks(BATCH_SIZE) {
            let requests: Vec<_> = (0..).zip(batch).map(|(id, p)| request(method, id, p)).collect();
            let mut responses = match with_retries(|| self.exchange(&requests)) {
                Ok(ResponsePacket::Batch(responses)) => responses,
                Ok(ResponsePacket::Single(_)) | Err(RpcError::Garbled { .. }) => Vec::new(),
                Err(error) => return Err(error),
            };
            for (id, params) in (0..).zip(batch) {
                let place = responses.iter().position(|response| response.id == Id::Number(id));
                results.push(match place.map(|place| self.open(responses.swap_remove(place))) {
                    Some(Ok(result)) => result,
                    Some(Err(revert @ RpcError::Reverted(_))) => return Err(revert),
                    // Endpoints limit or forbid batches in many ways, so ask for this one alone.
                    _ => self.read(method, params.clone())?,
                });
            }
        }
        Ok(results)
    }

    fn once<T: DeserializeOwned>(
        &self,
        method: &'static str,
        params: &Value,
    ) -> Result<T, RpcError> {
        match self.exchange(&request(method, 0, params))? {
            ResponsePacket::Single(response) => self.open(response),
            ResponsePacket::Batch(_) => Err(self.garbled("a list for a single request".into())),
        }
    }

    fn exchange(&self, request: &impl serde::Serialize) -> Result<ResponsePacket, RpcError> {
        let body = serde_json::to_vec(request).expect("a request is plain JSON");
        match self.http.post(&body)? {
            (status @ (408 | 429 | 502..=504), _) => {
                Err(self.http.no_answer(format!("HTTP {status}")))
            }
            (status, body) => serde_json::from_slice(&body).map_err(|_| match status {
                500.. => self.http.no_answer(format!("HTTP {status}")),
                _ => self.garbled(format!("HTTP {status} with no JSON-RPC answer")),
            }),
        }
    }

    fn open<T: DeserializeOwned>(&self, response: Response) -> Result<T, RpcError> {
        match response.payload {
            ResponsePayload::Success(result) => {
                serde_json::from_str(result.get()).map_err(|cause| self.garbled(cause.to_string()))
            }
            ResponsePayload::Failure(failure) => Err(self.classify(&failure)),
        }
    }

    fn classify(&self, failure: &ErrorPayload) -> RpcError {
        // The message is a stranger's text on its way to a terminal.
        let message: String =
            failure.message.chars().filter(|c| !c.is_control()).take(300).collect();
        if let Some(data) = failure.as_revert_data() {
            RpcError::Reverted(data)
        } else if message.contains("reverted") {
            RpcError::Reverted(Bytes::new())
        } else if failure.is_retry_err()
            || ["timeout", "timed out", "deadline"].iter().any(|word| message.contains(word))
        {
            self.http.no_answer(message)
        } else {
            RpcError::Refused(message)
        }
    }

    fn garbled(&self, cause: String) -> RpcError {
        RpcError::Garbled { endpoint: self.endpoint().to_string(), cause }
    }
}

fn request<'a>(method: &'static str, id: u64, params: &'a Value) -> Request<&'a Value> {
    Request::new(method, Id::Number(id), params)
}

fn with_retries<T>(attempt: impl Fn() -> Result<T, RpcError>) -> Result<T, RpcError> {
    for pause in RETRY_PAUSES_MS {
        match attempt() {
            Err(RpcError::NoAnswer { .. }) => thread::sleep(Duration::from_millis(pause)),
            outcome => return outcome,
        }
    }
    attempt()
}
