//! A chain's endpoints, and the requests that the client makes of them.
//!
//! | Module | Job |
//! |---|---|
//! | `wire`, `pace` | One attempt at one endpoint, within its rate limit |
//! | `pool` | Trying again, and turning to the next endpoint |
//! | `head` | Never reading backwards or staying behind, and the present time |
//! | `retrial` | Why a call reverts, when the endpoint does not say |
//! | `views` | Many views in one call |
//! | `logs` | Asking for less, when an endpoint gives only so much |
//! | `account` | Nonces, estimates and receipts |
//! | `block_times` | The times of many past blocks at once |
//! | `saved_search` | Keeping what a long search of the logs has found |

mod account;

mod block_times;
mod head;
mod logs;
mod pace;
mod pool;
mod retrial;
mod saved_search;
mod views;
mod wire;

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use alloy_primitives::{Address, B256, Bytes, U64, U256};
use alloy_provider::{Provider, RootProvider};
use alloy_rpc_client::BatchRequest;
use alloy_rpc_types_eth::{TransactionInput, TransactionRequest};
use alloy_sol_types::SolCall;
use alloy_transport::TransportResult;
use dungeon_miners_chain::dev;
use dungeon_miners_decisions::endpoint::ANSWER_TIMEOUT_MS;
use dungeon_miners_decisions::endpoint::clock::ChainClock;
pub(crate) use dungeon_miners_decisions::endpoint::height::LAG_BLOCKS;
use dungeon_miners_decisions::endpoint::height::{Height, LAG_TRIES};
use dungeon_miners_decisions::endpoint::retry::Effort;
use serde::Deserialize;
use tokio::time::sleep;

pub(crate) use self::account::Spender;
pub(crate) use self::block_times::{BlockTimes, logged_time};
pub(crate) use self::head::lag_pause;
pub(crate) use self::logs::{LogSearch, decoded, events_of};
use self::pool::Pool;
pub(crate) use self::saved_search::SavedSearch;
pub(crate) use self::views::{ChainHead, View};
use crate::notice::Listener;
use crate::store::Store;
use crate::{Block, Endpoint, Error, Notice, Result};

/// A connection to a chain, through one endpoint or several. Its clones share it.
#[derive(Clone)]
pub struct Node {
    pool: Arc<Pool>,
    patient: RootProvider,
    brief: RootProvider,
    single_try: RootProvider,
    height: Arc<Mutex<Height>>,
    clock: Arc<Mutex<ChainClock>>,
    listener: Option<Listener>,
}

/// The part of a transaction that every Arbitrum type of it has.
#[derive(Debug, Deserialize)]
pub(crate) struct Transaction {
    pub hash: B256,
    pub from: Address,
    pub to: Option<Address>,
    pub input: Bytes,
    pub nonce: U64,
    pub value: U256,
}

/// Who made a block, and when.
#[derive(Debug, Deserialize)]
pub(crate) struct Header {
    pub hash: B256,
    pub miner: Address,
    pub timestamp: U64,
}

/// What a block holds.
#[derive(Debug, Deserialize)]
pub(crate) struct Body {
    pub hash: B256,
    pub transactions: Vec<Transaction>,
}

/// A call of the contract at `to`.
pub(crate) fn request_to(to: Address, call: &impl SolCall) -> TransactionRequest {
    request_with(to, call.abi_encode())
}

pub(crate) fn request_with(to: Address, calldata: Vec<u8>) -> TransactionRequest {
    TransactionRequest::default().to(to).input(TransactionInput::both(calldata.into()))
}

impl Node {
    /// How long an answer is waited for, unless the caller says.
    pub const DEFAULT_TIMEOUT: Duration = Duration::from_millis(ANSWER_TIMEOUT_MS);

    /// Makes no request yet. Each attempt at one may take up to `timeout`.
    ///
    /// # Errors
    ///
    /// `NoAnswer`, if TLS cannot be set up.
    pub fn new(endpoint: Endpoint, timeout: Duration) -> Result<Self> {
        Self::with_fallbacks(endpoint, Vec::new(), timeout)
    }

    /// As [`Node::new`], with more endpoints to turn to when one fails or lags.
    pub fn with_fallbacks(
        first: Endpoint,
        others: Vec<Endpoint>,
        timeout: Duration,
    ) -> Result<Self> {
        let pool = Arc::new(Pool::new([vec![first], others].concat(), timeout)?);
        let [patient, brief, single_try] =
            [Effort::Patient, Effort::Brief, Effort::Once].map(|effort| pool.provider(effort));
        let (height, clock) = Default::default();
        Ok(Self { pool, patient, brief, single_try, height, clock, listener: None })
    }

    /// Has `listener` told of each step of all that is done through this node.
    #[must_use]
    pub fn on_notice(self, listener: impl Fn(Notice<'_>) + Send + Sync + 'static) -> Self {
        self.with_listener(Some(Arc::new(listener)))
    }

    /// The endpoint in use.
    pub fn endpoint(&self) -> &Endpoint {
        self.pool.endpoint()
    }

    /// The id of its chain. From then on, it uses no endpoint that is on another.
    pub async fn chain_id(&self) -> Result<u64> {
        let id = self.ask(self.patient.get_chain_id()).await?;
        Ok(*self.pool.chain_id.get_or_init(|| id))
    }

    /// Whether it is our devnet, and not a Nitro dev node, which has the same chain id.
    pub async fn is_devnet(&self) -> Result<bool> {
        if self.chain_id().await? != dev::CHAIN_ID {
            return Ok(false);
        }
        Ok(self.ask(self.patient.get_client_version()).await?.starts_with(dev::CLIENT))
    }

    /// The time that a transaction sent now would see. A quiet chain's last block may be far older.
    pub async fn time(&self) -> Result<u64> {
        Ok(self.read_head(&[], Block::Pending).await?.time)
    }

    /// Begins at the pace that earlier runs learned, and keeps what this one learns.
    pub(crate) fn keep_paces_in(&self, data_folder: &Store) {
        self.pool.keep_paces_in(&data_folder.within("pace"));
    }

    pub(crate) fn with_listener(self, listener: Option<Listener>) -> Self {
        Self { listener, ..self }
    }

    pub(crate) fn notify(&self, notice: Notice<'_>) {
        if let Some(listener) = &self.listener {
            listener(notice);
        }
    }

    pub(crate) fn turn_to_next(&self) {
        self.pool.turn_to_next();
    }

    pub(crate) async fn balance(&self, account: Address, block: Block) -> Result<U256> {
        self.read_at(&self.patient, block, |node, block| {
            node.get_balance(account).block_id(block.into())
        })
        .await
    }

    /// Code never changes, so any node that has some is right.
    pub(crate) async fn code(&self, account: Address) -> Result<Bytes> {
        match self.code_at(account, Block::Latest).await? {
            code if code.is_empty() => {
                self.read_at(&self.patient, Block::Latest, |node, block| {
                    node.get_code_at(account).block_id(block.into())
                })
                .await
            }
            code => Ok(code),
        }
    }

    /// As whichever node answers has it.
    pub(crate) async fn code_at(&self, account: Address, block: Block) -> Result<Bytes> {
        self.ask(self.patient.get_code_at(account).block_id(block.into())).await
    }

    pub(crate) async fn storage(&self, account: Address, slot: U256, block: Block) -> Result<U256> {
        self.read_at(&self.patient, block, |node, block| {
            node.get_storage_at(account, slot).block_id(block.into())
        })
        .await
    }

    pub(crate) async fn call(&self, request: TransactionRequest, block: Block) -> Result<Bytes> {
        let output = self.read_at(&self.patient, block, |node, block| {
            node.call(request.clone()).block(block.into())
        });
        self.with_revert_data(output.await, &request, block).await
    }

    /// As `call`, for a caller that can ask for less.
    pub(crate) async fn call_briefly(
        &self,
        request: TransactionRequest,
        block: Block,
    ) -> Result<Bytes> {
        self.read_at(&self.brief, block, |node, block| {
            node.call(request.clone()).block(block.into())
        })
        .await
    }

    /// For an answer that is the same in every block, so that a node that lags will do, once it has
    /// the contract.
    pub(crate) async fn call_anywhere(&self, request: TransactionRequest) -> Result<Bytes> {
        match self.ask(self.brief.call(request.clone()).block(Block::Latest.into())).await {
            Ok(output) if output.is_empty() => self.call(request, Block::Latest).await,
            Err(Error::NodeRefused(_) | Error::Garbled { .. }) => {
                self.call(request, Block::Latest).await
            }
            outcome => self.with_revert_data(outcome, &request, Block::Latest).await,
        }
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

    /// Tries many calls in one round trip. Endpoints limit or forbid batches in many ways, so what
    /// has no answer is for the caller to ask alone.
    pub(crate) async fn try_batch(
        &self,
        requests: &[TransactionRequest],
        block: Block,
    ) -> Vec<Option<Bytes>> {
        let mut batch = BatchRequest::new(self.single_try.client());
        let add = |request| batch.add_call::<_, Bytes>("eth_call", &(request, block)).ok();
        let answers: Vec<_> = requests.iter().map(add).collect();
        let (is_answered, mut results) = (batch.send().await.is_ok(), Vec::new());
        for answer in answers {
            results.push(match answer.filter(|_| is_answered) {
                Some(answer) => answer.await.ok(),
                None => None,
            });
        }
        results
    }

    /// Whether a request may have failed for its size. Some gateways drop what is too large.
    pub(crate) async fn may_be_too_much(&self, error: &Error) -> bool {
        match error {
            Error::NodeRefused(_) | Error::Garbled { .. } => true,
            Error::NoAnswer { .. } => self.ask(self.single_try.get_block_number()).await.is_ok(),
            _ => false,
        }
    }

    /// Decodes what a call of type `C` returned.
    pub(crate) fn decode<C: SolCall>(&self, output: &[u8]) -> Result<C::Return> {
        C::abi_decode_returns(output)
            .map_err(|_| self.garbled(format!("a malformed result for {}", C::SIGNATURE)))
    }

    /// `None` if no node has such a block.
    pub(crate) async fn header(&self, block: u64) -> Result<Option<Header>> {
        for tries in 1..=LAG_TRIES {
            let request =
                self.patient.client().request("eth_getBlockByNumber", (U64::from(block), false));
            if let Some(header) = self.ask(request).await? {
                return Ok(Some(header));
            } else if block > self.highest_seen() {
                break;
            }
            self.turn_to_next();
            sleep(lag_pause(tries)).await;
        }
        Ok(None)
    }

    /// `None` if the node does not have the block.
    pub(crate) async fn body(&self, block: u64) -> Result<Option<Body>> {
        let params = (U64::from(block), true);
        self.ask(self.patient.client().request("eth_getBlockByNumber", params)).await
    }

    pub(crate) fn garbled(&self, cause: impl Into<String>) -> Error {
        Error::Garbled { endpoint: self.endpoint().clone(), cause: cause.into() }
    }

    async fn ask<T>(&self, request: impl IntoFuture<Output = TransportResult<T>>) -> Result<T> {
        request.await.map_err(|error| self.pool.classify(error))
    }
}

impl fmt::Debug for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Node").field(self.endpoint()).finish()
    }
}
