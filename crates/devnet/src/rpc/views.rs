//! Numbers, blocks, transactions, receipts and logs as JSON.

use std::sync::Arc;

use alloy_consensus::{
    EMPTY_OMMER_ROOT_HASH, Signed, TxEip1559, TxEnvelope, transaction::Recovered,
};
use alloy_eips::{Decodable2718, Typed2718};
use alloy_primitives::{Address, B64, B256, Bloom, Bytes, Signature, U64, U256};
use alloy_rpc_types_eth::{Log, Transaction};
use dungeon_miners_chain::dev::CHAIN_ID;
use revm::context::TxEnv;
use serde_json::{Value, json};

use super::node::Node;
use crate::{
    ledger::{Mined, Span},
    settings::{BLOCK_GAS_LIMIT, l1_number},
};

pub(super) fn quantity(number: u64) -> Value {
    json!(U64::from(number))
}

pub(super) struct Block<'a> {
    node: &'a Node,
    number: u64,
    hash: B256,
    timestamp: u64,
    coinbase: Address,
    base_fee: u64,
    pub txs: &'a [Arc<Mined>],
}

impl<'a> Block<'a> {
    /// `number` must be that of a block that exists.
    pub fn new(node: &'a Node, number: u64) -> Self {
        Self::in_span(node, node.chain.ledger.span(number).expect("the block exists"), number)
    }

    pub fn in_span(node: &'a Node, span: &'a Span, number: u64) -> Self {
        Self {
            node,
            number,
            hash: span.hash(number),
            timestamp: span.timestamp,
            coinbase: span.coinbase,
            base_fee: span.base_fee,
            txs: &span.txs,
        }
    }

    pub fn to_json(&self, is_full: bool) -> Value {
        let parent =
            self.number.checked_sub(1).and_then(|number| self.node.chain.block_hash(number));
        let transaction = |index: usize| {
            if is_full { self.transaction(index) } else { json!(self.txs[index].hash) }
        };
        json!({
            "number": quantity(self.number),
            "hash": self.hash,
            "parentHash": parent.unwrap_or_default(),
            "timestamp": quantity(self.timestamp),
            "l1BlockNumber": quantity(l1_number(self.timestamp)),
            "miner": self.coinbase,
            "gasLimit": quantity(BLOCK_GAS_LIMIT),
            "gasUsed": gas_used(self.txs),
            "baseFeePerGas": quantity(self.base_fee),
            "logsBloom": bloom(self.txs),
            "transactions": (0..self.txs.len()).map(transaction).collect::<Value>(),
            "difficulty": quantity(1),
            "uncles": [],
            "sha3Uncles": EMPTY_OMMER_ROOT_HASH,
            // Clients need these to be there. The chain has no tries, and no encoded blocks.
            "stateRoot": B256::ZERO,
            "transactionsRoot": B256::ZERO,
            "receiptsRoot": B256::ZERO,
            "mixHash": B256::ZERO,
            "nonce": B64::ZERO,
            "extraData": "0x",
            "size": quantity(0),
        })
    }

    pub fn transaction(&self, index: usize) -> Value {
        let tx = &self.txs[index];
        let mut json = transaction(tx.hash, &tx.env, tx.raw.as_ref(), self.base_fee);
        json["blockHash"] = json!(self.hash);
        json["blockNumber"] = quantity(self.number);
        json["blockTimestamp"] = quantity(self.timestamp);
        json["transactionIndex"] = quantity(index as u64);
        json
    }

    pub fn receipts(&self) -> Vec<Value> {
        (0..self.txs.len()).map(|index| self.receipt(index)).collect()
    }

    pub fn receipt(&self, index: usize) -> Value {
        let tx = &self.txs[index];
        json!({
            "transactionHash": tx.hash,
            "transactionIndex": quantity(index as u64),
            "blockHash": self.hash,
            "blockNumber": quantity(self.number),
            "l1BlockNumber": quantity(l1_number(self.timestamp)),
            "type": quantity(envelope(tx.hash, &tx.env, tx.raw.as_ref()).ty().into()),
            "from": tx.env.caller,
            "to": tx.env.kind.to(),
            "contractAddress": tx.created,
            "status": quantity(tx.success.into()),
            "gasUsed": quantity(tx.gas_used),
            "gasUsedForL1": quantity(0),
            "cumulativeGasUsed": gas_used(&self.txs[..=index]),
            "effectiveGasPrice": quantity(price_paid(&tx.env, self.base_fee)),
            "logs": self.logs_of(index).collect::<Vec<_>>(),
            "logsBloom": bloom(&self.txs[index..=index]),
        })
    }

    pub fn logs(&self) -> impl Iterator<Item = Log> {
        (0..self.txs.len()).flat_map(|index| self.logs_of(index))
    }

    fn logs_of(&self, index: usize) -> impl Iterator<Item = Log> {
        let (tx, earlier) = (&self.txs[index], &self.txs[..index]);
        let first = earlier.iter().map(|tx| tx.logs.len() as u64).sum();
        tx.logs.iter().zip(first..).map(move |(log, log_index)| Log {
            inner: log.clone(),
            block_hash: Some(self.hash),
            block_number: Some(self.number),
            block_timestamp: Some(self.timestamp),
            transaction_hash: Some(tx.hash),
            transaction_index: Some(index as u64),
            log_index: Some(log_index),
            removed: false,
        })
    }
}

/// A mined transaction's block, and its place there.
pub(super) fn find_transaction(node: &Node, hash: B256) -> Option<(Block<'_>, usize)> {
    let block = Block::new(node, node.chain.ledger.block_of_transaction(hash)?);
    let index = block.txs.iter().position(|tx| tx.hash == hash)?;
    Some((block, index))
}

pub(super) fn waiting_transaction(node: &Node, hash: B256) -> Option<Value> {
    let tx = node.waiting.iter().find(|tx| tx.hash == hash)?;
    Some(transaction(hash, &tx.env, tx.raw.as_ref(), node.chain.ledger.next_base_fee))
}

fn transaction(hash: B256, env: &TxEnv, raw: Option<&Bytes>, base_fee: u64) -> Value {
    json!(Transaction {
        inner: Recovered::new_unchecked(envelope(hash, env, raw), env.caller),
        block_hash: None,
        block_number: None,
        transaction_index: None,
        effective_gas_price: Some(price_paid(env, base_fee).into()),
    })
}

/// A transaction that nobody signed shows a signature of zeros.
fn envelope(hash: B256, env: &TxEnv, raw: Option<&Bytes>) -> TxEnvelope {
    raw.and_then(|raw| TxEnvelope::decode_2718_exact(raw).ok()).unwrap_or_else(|| {
        let tx = TxEip1559 {
            chain_id: CHAIN_ID,
            nonce: env.nonce,
            gas_limit: env.gas_limit,
            max_fee_per_gas: env.gas_price,
            max_priority_fee_per_gas: 0,
            to: env.kind,
            value: env.value,
            access_list: env.access_list.clone(),
            input: env.data.clone(),
        };
        Signed::new_unchecked(tx, Signature::new(U256::ZERO, U256::ZERO, false), hash).into()
    })
}

fn price_paid(env: &TxEnv, base_fee: u64) -> u64 {
    if env.gas_price == 0 { 0 } else { base_fee }
}

fn gas_used(txs: &[Arc<Mined>]) -> Value {
    quantity(txs.iter().map(|tx| tx.gas_used).sum())
}

fn bloom(txs: &[Arc<Mined>]) -> Bloom {
    txs.iter().flat_map(|tx| &tx.logs).collect()
}
