//! One endpoint, and the requests that the client makes of it.
//!
//! Reads go through alloy's retry layer. A transaction never does: what to do about its lost answer
//! is the sender's business.

mod endpoint;
mod logs;
mod transport;

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use alloy_primitives::{Address, B256, Bytes, U64, U256};
use alloy_provider::{Provider, RootProvider};
use alloy_rpc_client::{BatchRequest, RpcClient};
use alloy_rpc_types_eth::{TransactionInput, TransactionReceipt, TransactionRequest};
use alloy_sol_types::SolCall;
use alloy_transport::TransportResult;
use dungeon_miners_arbitrum::CLOCK_CODE;
use serde::Deserialize;

pub use self::endpoint::{Endpoint, InvalidEndpoint};
pub(crate) use self::logs::events_of;
pub(crate) use self::transport::http_client;
use crate::notice::Listener;
use crate::{Block, Error, Notice, Result};

/// Calls in one batch. Ten pages of tokens are 3 MB, well inside a node's usual limit.
const BATCH_SIZE: usize = 10;

/// How long a chain gets to make its next block.
const BLOCK_WAIT: Duration = Duration::from_secs(2);
const BLOCK_POLL: Duration = Duration::from_millis(250);

/// A connection to an endpoint. Its clones share it.
#[derive(Clone)]
pub struct Node {
    endpoint: Endpoint,
    patient: RootProvider,
    single_try: RootProvider,
    listener: Option<Listener>,
}

/// The part of a transaction that every Arbitrum type of it has.
#[derive(Debug, Deserialize)]
pub(crate) struct Transaction {
    pub hash: B256,
    pub from: Address,
    pub to: Option<Address>,
    pub input: Bytes,
}

/// Who made a block, and when.
#[derive(Debug, Deserialize)]
pub(crate) struct Header {
    pub miner: Address,
    pub timestamp: U64,
}

/// A call of the contract at `to`.
pub(crate) fn request_to(to: Address, call: &impl SolCall) -> TransactionRequest {
    TransactionRequest::default().to(to).input(TransactionInput::both(call.abi_encode().into()))
}

impl Node {
    /// How long an answer is waited for, unless the caller says.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

    /// Makes no request yet. Each attempt at one may take up to `timeout`.
    ///
    /// # Errors
    ///
    /// `NoAnswer`, if TLS cannot be set up.
    pub fn new(endpoint: Endpoint, timeout: Duration) -> Result<Self> {
        let wire = transport::connect(&endpoint, timeout)
            .map_err(|error| transport::classify(&endpoint, error))?;
        let provider = |wire| RootProvider::new(RpcClient::new(wire, endpoint.is_local()));
        let patient = provider(transport::with_retries(wire.clone()));
        Ok(Self { patient, single_try: provider(wire), endpoint, listener: None })
    }

    /// Has `listener` told of each step of all that is done through this node.
    #[must_use]
    pub fn on_notice(self, listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Self {
        self.with_listener(Some(Arc::new(listener)))
    }

    /// Where it is.
    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    /// alloy's provider, with the retry layer, for reads that this crate does not offer.
    pub fn provider(&self) -> &RootProvider {
        &self.patient
    }

    /// The id of its chain.
    pub async fn chain_id(&self) -> Result<u64> {
        self.ask(self.patient.get_chain_id()).await
    }

    /// The time that a transaction sent now would see. A quiet chain's last block may be far older.
    pub async fn time(&self) -> Result<u64> {
        let clock = TransactionRequest::default().input(TransactionInput::both(CLOCK_CODE.into()));
        let word = self.call(clock, Block::Pending).await?;
        let time =
            U256::try_from_be_slice(&word).ok_or_else(|| self.garbled("a malformed time"))?;
        Ok(time.saturating_to())
    }

    pub(crate) fn with_listener(self, listener: Option<Listener>) -> Self {
        Self { listener, ..self }
    }

    pub(crate) fn notify(&self, notice: Notice<'_>) {
        if let Some(listener) = &self.listener {
            listener(notice);
        }
    }

    pub(crate) async fn block_number(&self) -> Result<u64> {
        self.ask(self.patient.get_block_number()).await
    }

    /// Whether a block after `block` comes soon. A quiet chain makes one only for a transaction.
    pub(crate) async fn await_block_after(&self, block: u64) -> Result<bool> {
        let start = Instant::now();
        while self.block_number().await? <= block {
            if start.elapsed() >= BLOCK_WAIT {
                return Ok(false);
            }
            tokio::time::sleep(BLOCK_POLL).await;
        }
        Ok(true)
    }

    pub(crate) async fn gas_price(&self) -> Result<u128> {
        self.ask(self.patient.get_gas_price()).await
    }

    pub(crate) async fn balance(&self, account: Address, block: Block) -> Result<U256> {
        self.ask(self.patient.get_balance(account).block_id(block.into())).await
    }

    pub(crate) async fn code(&self, account: Address) -> Result<Bytes> {
        self.ask(self.patient.get_code_at(account)).await
    }

    pub(crate) async fn next_nonce(&self, account: Address) -> Result<u64> {
        self.ask(self.patient.get_transaction_count(account).pending()).await
    }

    pub(crate) async fn estimate_gas(&self, request: TransactionRequest) -> Result<u64> {
        self.ask(self.patient.estimate_gas(request).block(Block::Pending.into())).await
    }

    pub(crate) async fn call(&self, request: TransactionRequest, block: Block) -> Result<Bytes> {
        self.ask(self.patient.call(request).block(block.into())).await
    }

    /// Calls a view of any contract.
    pub(crate) async fn view<C: SolCall>(
        &self,
        to: Address,
        call: C,
        block: Block,
    ) -> Result<C::Return> {
        self.decode::<C>(&self.call(request_to(to, &call), block).await?)
    }

    /// Makes many calls, in as few round trips as the endpoint allows.
    pub(crate) async fn call_all(
        &self,
        requests: &[TransactionRequest],
        block: Block,
    ) -> Result<Vec<Bytes>> {
        let mut results = Vec::with_capacity(requests.len());
        for requests in requests.chunks(BATCH_SIZE) {
            let mut batch = BatchRequest::new(self.single_try.client());
            let add = |request| batch.add_call::<_, Bytes>("eth_call", &(request, block)).ok();
            let answers: Vec<_> = requests.iter().map(add).collect();
            // Endpoints limit or forbid batches in many ways, so whatever fails is asked for alone.
            let is_answered = batch.send().await.is_ok();
            for (request, answer) in requests.iter().zip(answers) {
                let result = match answer.filter(|_| is_answered) {
                    Some(answer) => answer.await.ok(),
                    None => None,
                };
                results.push(match result {
                    Some(result) => result,
                    None => self.call(request.clone(), block).await?,
                });
            }
        }
        Ok(results)
    }

    /// Decodes what a call of type `C` returned.
    pub(crate) fn decode<C: SolCall>(&self, output: &[u8]) -> Result<C::Return> {
        C::abi_decode_returns(output)
            .map_err(|_| self.garbled(format!("a malformed result for {}", C::SIGNATURE)))
    }

    /// Makes exactly one attempt.
    pub(crate) async fn send_raw(&self, transaction: &[u8]) -> Result<()> {
        self.ask(self.single_try.send_raw_transaction(transaction)).await.map(drop)
    }

    /// Makes exactly one attempt, for a caller that polls.
    pub(crate) async fn poll_receipt(&self, hash: B256) -> Result<Option<TransactionReceipt>> {
        self.ask(self.single_try.get_transaction_receipt(hash)).await
    }

    pub(crate) async fn receipt(&self, hash: B256) -> Result<Option<TransactionReceipt>> {
        self.ask(self.patient.get_transaction_receipt(hash)).await
    }

    pub(crate) async fn transaction(&self, hash: B256) -> Result<Option<Transaction>> {
        self.ask(self.patient.client().request("eth_getTransactionByHash", (hash,))).await
    }

    pub(crate) async fn header(&self, block: u64) -> Result<Option<Header>> {
        self.ask(self.patient.client().request("eth_getBlockByNumber", (U64::from(block), false)))
            .await
    }

    /// The transactions of a block, or none if the node does not have it.
    pub(crate) async fn transactions_in(&self, block: u64) -> Result<Vec<Transaction>> {
        #[derive(Debug, Deserialize)]
        struct Body {
            transactions: Vec<Transaction>,
        }
        let request =
            self.patient.client().request("eth_getBlockByNumber", (U64::from(block), true));
        let body: Option<Body> = self.ask(request).await?;
        Ok(body.map(|body| body.transactions).unwrap_or_default())
    }

    pub(crate) fn garbled(&self, cause: impl Into<String>) -> Error {
        Error::Garbled { endpoint: self.endpoint.clone(), cause: cause.into() }
    }

    async fn ask<T>(&self, request: impl IntoFuture<Output = TransportResult<T>>) -> Result<T> {
        request.await.map_err(|error| transport::classify(&self.endpoint, error))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(&self.endpoint).finish()
    }
}
