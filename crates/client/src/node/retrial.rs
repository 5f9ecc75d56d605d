//! Learning why a call reverts, from an endpoint that does not say.

use alloy_primitives::Bytes;
use alloy_provider::Provider;
use alloy_rpc_types_eth::TransactionRequest;
use dungeon_miners_decisions::endpoint::retrial::{self, MULTICALL3, RevertedCall};
use serde_json::json;

use crate::error::if_answered;
use crate::{Block, Error, Node, Result};

impl Node {
    /// Gives a revert its data, if the endpoint has left that out.
    pub(super) async fn with_revert_data<T>(
        &self,
        outcome: Result<T>,
        request: &TransactionRequest,
        block: Block,
    ) -> Result<T> {
        let error = match outcome {
            Ok(value) => return Ok(value),
            Err(error) => error,
        };
        let is_bare = matches!(&error, Error::Reverted(data) if data.is_empty());
        // A transaction's refusal may be a revert in words that are not known here.
        let may_be_revert = matches!(error, Error::NodeRefused(_)) && request.from.is_some();
        if !is_bare && !may_be_revert {
            return Err(error);
        }
        Err(match if_answered(self.retry_for_data(request, block).await)?.flatten() {
            Some(data) if !data.is_empty() => Error::Reverted(data),
            None if is_bare && request.from.is_some() => Error::Unexplained,
            _ => error,
        })
    }

    async fn retry_for_data(
        &self,
        request: &TransactionRequest,
        block: Block,
    ) -> Result<Option<Bytes>> {
        let to = request.to.and_then(|to| to.into_to()).filter(|&to| to != MULTICALL3);
        let Some(to) = to else { return Ok(None) };
        let data = request.input.input().cloned().unwrap_or_default();
        let call = RevertedCall { from: request.from, to, value: request.value, data };
        let code = if call.from.is_some() { self.code(MULTICALL3).await? } else { Bytes::new() };
        let output = self.read_at(&self.patient, block, |node, block| {
            let params = retrial::params(call.clone(), json!(block), &code);
            node.client().request::<_, Bytes>("eth_call", params)
        });
        Ok(retrial::revert_data(&output.await?))
    }
}
