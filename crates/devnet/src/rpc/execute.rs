//! The methods that run a transaction.

use alloy_consensus::{Transaction, TxEnvelope, transaction::SignerRecoverable};
use alloy_eips::{BlockId, Decodable2718, eip7702::SignedAuthorization};
use alloy_primitives::{Bytes, TxKind};
use alloy_rpc_types_eth::{TransactionRequest, state::StateOverride};
use dungeon_miners_chain::dev::CHAIN_ID;
use revm::context::{TransactionType, TxEnv};
use serde_json::{Value, json};

use super::{
    error::{Answer, Error},
    node::Node,
    params::Params,
    state::Unlocked,
    views::quantity,
};
use crate::{chain::Chain, context::At, tx::Tx};

/// The most that Arbitrum's sequencer takes.
const MAX_TX_BYTES: usize = 95_000;

pub(super) fn call(node: &Node, params: Params<'_>) -> Answer {
    let (chain, env, at) = what_if(node, params, BlockId::latest())?;
    let receipt = chain.call_at(env, at);
    if receipt.is_success() { Ok(json!(receipt.output)) } else { Err(receipt.into()) }
}

pub(super) fn estimate(node: &Node, params: Params<'_>) -> Answer {
    let (chain, env, at) = what_if(node, params, BlockId::pending())?;
    chain.estimate_at(env, at).map(quantity).map_err(|receipt| (*receipt).into())
}

pub(super) fn send_raw(node: &mut Node, params: Params<'_>) -> Answer {
    let raw: Bytes = params.required(0)?;
    check_size(&raw)?;
    let tx = TxEnvelope::decode_2718_exact(&raw)
        .map_err(|reason| Error::bad_params(format_args!("not a signed transaction: {reason}")))?;
    if tx.is_eip4844() {
        return Err(Error::refused("blob transactions are not supported"));
    }
    check_chain(tx.chain_id())?;
    let from = tx.recover_signer().map_err(|_| Error::refused("invalid sender"))?;
    let unsigned = Tx { to: tx.kind(), ..Tx::create(from, tx.input().clone()) };
    let unsigned = unsigned.value(tx.value()).gas(tx.gas_limit()).gas_price(tx.max_fee_per_gas());
    let mut env = node.chain.env(unsigned);
    env.nonce = tx.nonce();
    env.access_list = tx.access_list().cloned().unwrap_or_default();
    authorise(&mut env, tx.authorization_list());
    submit(node, env, Some(raw))
}

pub(super) fn send_unsigned(node: &mut Node, unlocked: &Unlocked, params: Params<'_>) -> Answer {
    let request: TransactionRequest = params.required(0)?;
    if !request.from.is_some_and(|from| unlocked.has(from)) {
        let reason = "unknown account: `from` must be one of eth_accounts, or impersonated";
        return Err(Error::refused(reason));
    }
    let mut env = request_env(node.preview(), &request)?;
    check_size(&env.data)?;
    if request.gas.is_none() {
        let chain = node.preview();
        env.gas_limit =
            chain.estimate_at(env.clone(), chain.next_block()).map_err(|failed| *failed)?;
    }
    env.gas_price = request.fee_cap().unwrap_or(node.chain.ledger.next_base_fee.into());
    env.nonce = request.nonce.unwrap_or(env.nonce);
    submit(node, env, None)
}

fn submit(node: &mut Node, mut env: TxEnv, raw: Option<Bytes>) -> Answer {
    // Only the library's transactions may be free. One wei is refused as too little.
    env.gas_price = env.gas_price.max(1);
    node.submit(env, raw).map(|hash| json!(hash))
}

/// Reads a request, a block and state overrides.
fn what_if(node: &Node, params: Params<'_>, usual: BlockId) -> Answer<(Chain, TxEnv, At)> {
    let (mut chain, at) = node.state(params.optional(1)?.unwrap_or(usual))?;
    for (address, account) in params.optional::<StateOverride>(2)?.unwrap_or_default() {
        if account.state.is_some() && account.state_diff.is_some() {
            return Err(Error::bad_params(format_args!("{address} has both state and stateDiff")));
        }
        if account.move_precompile_to.is_some() {
            return Err(Error::bad_params("movePrecompileToAddress is not supported"));
        }
        if let Some(balance) = account.balance {
            chain.set_balance(address, balance);
        }
        if let Some(nonce) = account.nonce {
            chain.world.set_nonce(address, nonce);
        }
        if let Some(code) = account.code {
            chain.set_code(address, code);
        }
        if account.state.is_some() {
            chain.world.clear_storage(address);
        }
        for (slot, word) in account.state.or(account.state_diff).unwrap_or_default() {
            chain.set_storage(address, slot.into(), word.into());
        }
    }
    if params.optional::<Value>(3)?.is_some() {
        return Err(Error::bad_params("block overrides are not supported"));
    }
    let env = request_env(&chain, &params.required(0)?)?;
    Ok((chain, env, at))
}

fn request_env(chain: &Chain, request: &TransactionRequest) -> Answer<TxEnv> {
    check_chain(request.chain_id)?;
    let data = request.input.unique_input().map_err(Error::bad_params)?;
    let mut env = chain.env(Tx {
        from: request.from.unwrap_or_default(),
        to: request.to.unwrap_or(TxKind::Create),
        data: data.cloned().unwrap_or_default(),
        value: request.value.unwrap_or_default(),
        gas: request.gas.unwrap_or(u64::MAX),
        gas_price: request.fee_cap().unwrap_or(0),
    });
    env.access_list = request.access_list.clone().unwrap_or_default();
    authorise(&mut env, request.authorization_list.as_deref());
    Ok(env)
}

fn authorise(env: &mut TxEnv, authorizations: Option<&[SignedAuthorization]>) {
    if let Some(authorizations) = authorizations {
        env.tx_type = TransactionType::Eip7702.into();
        env.set_signed_authorization(authorizations.to_vec());
    }
}

fn check_chain(id: Option<u64>) -> Answer<()> {
    match id {
        Some(id) if id != CHAIN_ID => {
            Err(Error::refused(format_args!("invalid chain id: have {id}, want {CHAIN_ID}")))
        }
        _ => Ok(()),
    }
}

fn check_size(bytes: &[u8]) -> Answer<()> {
    match bytes.len() {
        ..=MAX_TX_BYTES => Ok(()),
        size => {
            Err(Error::refused(format_args!("oversized data: {size} bytes, limit {MAX_TX_BYTES}")))
        }
    }
}
