//! JSON-RPC errors, with geth's codes.

use std::fmt::Display;

use alloy_primitives::Bytes;
use alloy_sol_types::{Revert, SolError};
use axum::{
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};

use crate::tx::{Receipt, Status};

pub(super) type Answer<T = Value> = Result<T, Error>;

pub(super) struct Error {
    code: i32,
    message: String,
    data: Option<Bytes>,
}

impl Error {
    fn new(code: i32, message: impl Display) -> Self {
        Self { code, message: message.to_string(), data: None }
    }

    pub fn is_early_nonce(&self) -> bool {
        self.message.starts_with("nonce too high")
    }

    pub fn not_json(reason: impl Display) -> Self {
        Self::new(-32700, format_args!("the request is not JSON: {reason}"))
    }

    pub fn bad_request(reason: impl Display) -> Self {
        Self::new(-32600, reason)
    }

    pub fn no_method(method: &str) -> Self {
        Self::new(-32601, format_args!("the method {method:.80} does not exist/is not available"))
    }

    pub fn bad_params(reason: impl Display) -> Self {
        Self::new(-32602, reason)
    }

    pub fn internal(reason: impl Display) -> Self {
        Self::new(-32603, reason)
    }

    /// A well-formed request that the chain can't grant.
    pub fn refused(reason: impl Display) -> Self {
        Self::new(-32000, reason)
    }

    pub fn over_limit(reason: impl Display) -> Self {
        Self::new(-32005, reason)
    }

    pub fn reply(self, id: &Value) -> Value {
        let mut error = json!({ "code": self.code, "message": self.message });
        if let Some(data) = self.data {
            error["data"] = json!(data);
        }
        json!({ "jsonrpc": "2.0", "id": id, "error": error })
    }
}

/// The answer to a request that never got as far as having an id.
pub(super) struct Refusal(pub StatusCode, pub Error);

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, self.1.reply(&Value::Null).to_string()).into_response()
    }
}

impl From<Receipt> for Error {
    fn from(Receipt { status, output, .. }: Receipt) -> Self {
        if status != Status::Revert {
            return Self::refused(status);
        }
        let message = match Revert::abi_decode(&output) {
            Ok(revert) => format!("{status}: {}", revert.reason),
            Err(_) => status.to_string(),
        };
        Self { code: 3, message, data: Some(output) }
    }
}
