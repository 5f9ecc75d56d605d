//! The methods that only read.

use alloy_primitives::{B256, U256};
use dungeon_miners_chain::dev::{CHAIN_ID, CLIENT, DEV_ACCOUNTS};
use serde_json::json;

use super::{
    error::{Answer, Error},
    execute, filters,
    node::Node,
    params::Params,
    views::{self, Block, quantity},
};

const MAX_FEE_HISTORY: u64 = 1024;
const MAX_PERCENTILES: usize = 100;

pub(super) fn read(node: &Node, method: &str, params: Params<'_>) -> Answer {
    let state = |index| node.state(params.block(index)?);
    let block = || Ok::<_, Error>(node.find(params.required(0)?).map(|n| Block::new(node, n)));
    let mined = || Ok::<_, Error>(views::find_transaction(node, params.required(0)?));
    Ok(match method {
        "web3_clientVersion" => json!(format!("{CLIENT}/{}", env!("CARGO_PKG_VERSION"))),
        "net_version" => json!(CHAIN_ID.to_string()),
        "net_listening" => json!(true),
        "eth_syncing" => json!(false),
        "eth_chainId" => quantity(CHAIN_ID),
        "eth_accounts" => json!(DEV_ACCOUNTS.map(|account| account.address)),
        "eth_blockNumber" => quantity(node.chain.block_number()),
        "eth_gasPrice" => quantity(node.chain.ledger.next_base_fee),
        "eth_maxPriorityFeePerGas" => quantity(0),
        "eth_feeHistory" => fee_history(node, params)?,

        "eth_getBalance" => json!(state(1)?.0.balance(params.required(0)?)),
        "eth_getCode" => json!(state(1)?.0.code(params.required(0)?)),
        "eth_getTransactionCount" if params.block(1)?.is_pending() => {
            quantity(node.next_nonce(params.required(0)?))
        }
        "eth_getTransactionCount" => quantity(state(1)?.0.nonce(params.required(0)?)),
        "eth_getStorageAt" => {
            let ((chain, at), slot) = (state(2)?, params.required::<U256>(1)?);
            json!(B256::from(chain.db(at).word(params.required(0)?, slot)))
        }
        "eth_call" => execute::call(node, params)?,
        "eth_estimateGas" => execute::estimate(node, params)?,

        "eth_getBlockByNumber" | "eth_getBlockByHash" => {
            let is_full = params.optional(1)?.unwrap_or(false);
            json!(block()?.map(|block| block.to_json(is_full)))
        }
        "eth_getBlockTransactionCountByNumber" | "eth_getBlockTransactionCountByHash" => {
            json!(block()?.map(|block| quantity(block.txs.len() as u64)))
        }
        "eth_getBlockReceipts" => json!(block()?.map(|block| block.receipts())),
        "eth_getTransactionReceipt" => json!(mined()?.map(|(block, index)| block.receipt(index))),
        "eth_getTransactionByHash" => match mined()? {
            Some((block, index)) => block.transaction(index),
            None => json!(views::waiting_transaction(node, params.required(0)?)),
        },
        "eth_getLogs" => filters::logs(node, &params.required(0)?)?,
        _ => return Err(Error::no_method(method)),
    })
}

/// Nobody tips, and beside their limit of 2^50 all blocks are empty.
fn fee_history(node: &Node, params: Params<'_>) -> Answer {
    let newest = node.find(params.block(1)?).ok_or_else(|| Error::refused("header not found"))?;
    let count = params.number(0)?.min(MAX_FEE_HISTORY).min(newest + 1) as usize;
    let percentiles = params.optional::<Vec<f64>>(2)?.unwrap_or_default().len();
    if percentiles > MAX_PERCENTILES {
        return Err(Error::over_limit(format_args!("at most {MAX_PERCENTILES} percentiles")));
    }
    let oldest = newest + 1 - count as u64;
    let fees = (oldest..=newest + 1).map(|block| quantity(node.chain.ledger.base_fee_at(block)));
    Ok(json!({
        "oldestBlock": quantity(oldest),
        "baseFeePerGas": Vec::from_iter(fees),
        "gasUsedRatio": vec![0.0; count],
        "reward": vec![vec![quantity(0); percentiles]; count],
    }))
}
