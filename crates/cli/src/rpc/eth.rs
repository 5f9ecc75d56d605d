//! The `eth_` methods that the command uses.

use std::ops::RangeInclusive;

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, B256, Bytes, U64, U128, U256, bytes};
use alloy_rpc_types_eth::{Filter, Log, TransactionInput, TransactionReceipt, TransactionRequest};
use alloy_sol_types::{SolCall, SolEvent};
use serde_json::{Value, json};

use super::{Rpc, RpcError};

/// The most requests that one search of the logs makes, on an endpoint that limits their range.
const MAX_LOG_REQUESTS: u32 = 64;

type Result<T> = std::result::Result<T, RpcError>;

/// The part of a transaction that every Arbitrum type of it has.
#[derive(serde::Deserialize)]
pub struct Payload {
    pub to: Option<Address>,
    pub input: Bytes,
}

/// A call of the contract at `to`.
pub fn request_to(to: Address, call: &impl SolCall) -> TransactionRequest {
    TransactionRequest::default().to(to).input(TransactionInput::both(call.abi_encode().into()))
}

impl Rpc {
    pub fn chain_id(&self) -> Result<u64> {
        self.read("eth_chainId", json!([])).map(|id: U64| id.to())
    }

    pub fn block_number(&self) -> Result<u64> {
        self.read("eth_blockNumber", json!([])).map(|number: U64| number.to())
    }

    /// The time that a transaction sent now would see. A quiet chain's last block may be far older.
    pub fn time(&self) -> Result<u64> {
        // Creation code that returns TIMESTAMP.
        let request =
            TransactionRequest::default().input(TransactionInput::both(bytes!("425f5260205ff3")));
        self.read("eth_call", json!([request, Block::Pending]))
            .map(|time: U256| time.saturating_to())
    }

    pub fn gas_price(&self) -> Result<u128> {
        self.read("eth_gasPrice", json!([])).map(|price: U128| price.to())
    }

    pub fn balance(&self, account: Address, block: Block) -> Result<U256> {
        self.read("eth_getBalance", json!([account, block]))
    }

    pub fn code(&self, account: Address) -> Result<Bytes> {
        self.read("eth_getCode", json!([account, Block::Latest]))
    }

    pub fn next_nonce(&self, account: Address) -> Result<u64> {
        self.read("eth_getTransactionCount", json!([account, Block::Pending])).map(|n: U64| n.to())
    }

    pub fn estimate_gas(&self, request: &TransactionRequest) -> Result<u64> {
        self.read("eth_estimateGas", json!([request, Block::Pending])).map(|gas: U64| gas.to())
    }

    pub fn call(&self, request: &TransactionRequest, block: Block) -> Result<Bytes> {
        self.read("eth_call", json!([request, block]))
    }

    /// Calls a view of any contract.
    pub fn view<C: SolCall>(&self, to: Address, call: &C, block: Block) -> Result<C::Return> {
        self.decode::<C>(&self.call(&request_to(to, call), block)?)
    }

    /// Makes many calls in batches.
    pub fn call_all(&self, requests: &[TransactionRequest], block: Block) -> Result<Vec<Bytes>> {
        let params: Vec<Value> = requests.iter().map(|request| json!([request, block])).collect();
        self.read_all("eth_call", &params)
    }

    /// Decodes what a call of type `C` returned.
    pub fn decode<C: SolCall>(&self, output: &[u8]) -> Result<C::Return> {
        C::abi_decode_returns(output)
            .map_err(|_| self.garbled(format!("a malformed result for {}", C::SIGNATURE)))
    }

    /// Makes exactly one attempt: what to do about a lost answer is the sender's business.
    pub fn send_raw(&self, transaction: &Bytes) -> Result<B256> {
        self.once("eth_sendRawTransaction", &json!([transaction]))
    }

    /// A transaction's recipient and input.
    pub fn transaction(&self, hash: B256) -> Result<Option<Payload>> {
        self.read("eth_getTransactionByHash", json!([hash]))
    }

    pub fn receipt(&self, transaction: B256) -> Result<Option<TransactionReceipt>> {
        self.once("eth_getTransactionReceipt", &json!([transaction]))
    }

    /// A contract's events of one kind, oldest first.
    pub fn events<E: SolEvent>(&self, of: Address, blocks: RangeInclusive<u64>) -> Result<Vec<E>> {
        self.events_to(of, None, blocks)
    }

    /// As [`Self::events`], but only ERC-1155 transfers `to` an address.
    pub fn events_to<E: SolEvent>(
        &self,
        of: Address,
        to: Option<Address>,
        blocks: RangeInclusive<u64>,
    ) -> Result<Vec<E>> {
        let logs = self.logs::<E>(of, to, blocks)?;
        Ok(logs.iter().filter_map(|log| E::decode_log_data(log.data()).ok()).collect())
    }

    /// The logs behind [`Self::events_to`]. A refused range is halved.
    pub fn logs<E: SolEvent>(
        &self,
        of: Address,
        to: Option<Address>,
        blocks: RangeInclusive<u64>,
    ) -> Result<Vec<Log>> {
        let mut filter = Filter::new().address(of).event_signature(E::SIGNATURE_HASH);
        if let Some(receiver) = to {
            filter = filter.topic3(receiver);
        }
        let (mut ranges, mut found, mut requests) = (vec![blocks.into_inner()], Vec::new(), 0);
        while let Some((from, to)) = ranges.pop() {
            let filter = filter.clone();
            requests += 1;
            match self
                .read::<Vec<Log>>("eth_getLogs", json!([filter.from_block(from).to_block(to)]))
            {
                Ok(logs) => found.extend(logs),
                Err(RpcError::Refused(_)) if from < to && requests < MAX_LOG_REQUESTS => {
                    let middle = from.midpoint(to);
                    ranges.extend([(middle + 1, to), (from, middle)]);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(found)
    }
}
