//! Sending a transaction at most once.
//!
//! A transaction is signed once. When an answer is lost, the same bytes are sent again and their
//! receipt is looked for, so no retry can become a second payment.

use std::thread;
use std::time::{Duration, Instant};

use alloy_consensus::{SignableTransaction, TxEip1559, TxEnvelope};
use alloy_eips::BlockNumberOrTag as Block;
use alloy_eips::eip2718::Encodable2718;
use alloy_primitives::{Address, B256, Bytes, U256};
use alloy_rpc_types_eth::{TransactionReceipt, TransactionRequest};
use alloy_signer::SignerSync;
use alloy_signer_local::PrivateKeySigner;
use alloy_sol_types::SolEvent;
use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;
use serde_json::Value;

use crate::game::{Game, chain_name};
use crate::rpc::RpcError;
use crate::wallet::Wallet;
use crate::words::{self, eth};
use crate::{input, output};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
const RESEND_INTERVAL: Duration = Duration::from_secs(2);

/// How long a refused transaction is still looked for: a gateway may have sent it twice, and
/// passed on only the second answer.
const RECEIPT_LAG: Duration = Duration::from_secs(4);

/// The flags of a command that sends transactions.
#[derive(clap::Args)]
pub struct Signing {
    #[command(flatten)]
    pub wallet: Wallet,

    /// How long to wait for a transaction's receipt
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = input::seconds)]
    #[arg(env = "ETH_TIMEOUT", hide_env_values = true, help_heading = "Connection")]
    timeout: Duration,
}

impl Signing {
    pub fn unlock<'a>(&self, game: &'a Game) -> Result<Sender<'a>> {
        let signer = self.wallet.signer(game.deployment.chain_id)?;
        Ok(Sender { game, signer, timeout: self.timeout })
    }
}

/// An account that can act on a game's chain.
pub struct Sender<'a> {
    game: &'a Game,
    signer: PrivateKeySigner,
    timeout: Duration,
}

/// A transaction that succeeded.
#[derive(Serialize)]
pub struct Sent {
    pub transaction: B256,
    pub block: u64,
    pub gas_used: u64,
    #[serde(skip)]
    receipt: TransactionReceipt,
}

/// A transaction that is known to have reverted, so it cost only gas.
#[derive(Debug, thiserror::Error)]
#[error("transaction {0} reverted, and cost only its gas")]
pub struct Reverted(B256);

impl Sent {
    /// A report of this transaction, with the fields of `details` beside its own.
    pub fn with(&self, details: Value) -> impl Serialize {
        #[derive(Serialize)]
        struct Report<'a> {
            #[serde(flatten)]
            details: Value,
            #[serde(flatten)]
            sent: &'a Sent,
        }
        Report { details, sent: self }
    }

    /// The events of one kind that `contract` logged.
    pub fn events<E: SolEvent>(&self, contract: Address) -> impl Iterator<Item = E> {
        let logs = self.receipt.logs().iter().filter(move |log| log.address() == contract);
        logs.filter_map(|log| E::decode_log_data(log.data()).ok())
    }

    /// The event that such a transaction always logs.
    pub fn event<E: SolEvent>(&self, contract: Address) -> Result<E> {
        self.events(contract).next().with_context(|| {
            format!("transaction {} succeeded, but logged no {}", self.transaction, E::SIGNATURE)
        })
    }
}

impl std::fmt::Display for Sent {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let line =
            format!("Transaction {}, {} gas", self.transaction, words::thousands(self.gas_used));
        console::style(line).dim().fmt(f)
    }
}

impl Sender<'_> {
    pub fn address(&self) -> Address {
        self.signer.address()
    }

    /// Fails with advice unless the account holds `value` and `fee`.
    pub fn afford(&self, value: U256, fee: U256) -> Result<()> {
        let (address, needed) = (self.address(), value.saturating_add(fee));
        let balance = self.game.rpc.balance(address, Block::Latest)?;
        ensure!(
            balance >= needed && !balance.is_zero(),
            "too little ETH: {address} has {} on {}, and this takes {}. Top it up and try again",
            eth(balance),
            chain_name(self.game.deployment.chain_id),
            match (value.is_zero(), fee.is_zero()) {
                (true, true) => "a little for gas".to_owned(),
                (false, true) => format!("{} and a little for gas", eth(value)),
                (_, false) => format!("up to {} with gas", eth(needed)),
            },
        );
        Ok(())
    }

    /// Tries `request`, then signs it, sends it and waits. `extra_gas` is added to its estimate.
    pub fn send(&self, request: TransactionRequest, extra_gas: u64) -> Result<Sent> {
        self.send_explained(request, extra_gas, |error| self.game.explain(error))
    }

    /// As [`Self::send`], to a contract whose failures `explain` puts into words.
    pub fn send_explained(
        &self,
        request: TransactionRequest,
        extra_gas: u64,
        explain: impl Fn(RpcError) -> anyhow::Error,
    ) -> Result<Sent> {
        let (game, request) = (self.game, request.from(self.address()));
        let value = request.value.unwrap_or_default();
        self.afford(value, U256::ZERO)?;
        let estimate = game.rpc.estimate_gas(&request).map_err(&explain)?;
        // The L1 part of an estimate moves with L1's prices, and the base fee can rise meanwhile.
        let gas_limit = estimate.saturating_add(estimate / 5).saturating_add(extra_gas);
        let max_fee_per_gas = game.rpc.gas_price()?.saturating_mul(2);
        self.afford(value, U256::from(gas_limit) * U256::from(max_fee_per_gas))?;

        let transaction = TxEip1559 {
            chain_id: game.deployment.chain_id,
            nonce: game.rpc.next_nonce(self.address())?,
            gas_limit,
            max_fee_per_gas,
            to: request.to.unwrap_or_default(),
            value,
            input: request.input.input().cloned().unwrap_or_default(),
            // Arbitrum's sequencer takes no tips.
            ..TxEip1559::default()
        };
        let signature = self.signer.sign_hash_sync(&transaction.signature_hash())?;
        let signed = TxEnvelope::from(transaction.into_signed(signature));
        let hash = *signed.tx_hash();
        let receipt = self.deliver(hash, &signed.encoded_2718().into(), &explain)?;
        if !receipt.status() {
            // A receipt gives no reason, but the same call made now most likely fails the same way.
            return Err(match game.rpc.call(&request, Block::Pending) {
                Err(error @ RpcError::Reverted(_)) => explain(error),
                _ => anyhow!("it would succeed now, so try again"),
            }
            .context(Reverted(hash)));
        }
        let block = receipt.block_number.unwrap_or_default();
        Ok(Sent { transaction: hash, block, gas_used: receipt.gas_used, receipt })
    }

    /// Sends `raw` until it has a receipt, or is known not to have been taken.
    fn deliver(
        &self,
        hash: B256,
        raw: &Bytes,
        explain: impl Fn(RpcError) -> anyhow::Error,
    ) -> Result<TransactionReceipt> {
        let mut refusal = self.offer(hash, raw);
        let (rpc, start) = (&self.game.rpc, Instant::now());
        let mut resend_at = start + RESEND_INTERVAL;
        loop {
            match rpc.receipt(hash) {
                Ok(Some(receipt)) => return Ok(receipt),
                Ok(None) if start.elapsed() >= RECEIPT_LAG.min(self.timeout) => {
                    if let Some(refusal) = refusal.take() {
                        let error = explain(refusal);
                        return Err(error.context(format!("transaction {hash} was not taken")));
                    }
                }
                Ok(None) | Err(_) => {}
            }
            ensure!(
                start.elapsed() < self.timeout,
                "transaction {hash} has no receipt after {}. It may still have gone through: \
                 check with `cast receipt {hash}` before you try again",
                words::duration(self.timeout.as_secs_f64()),
            );
            thread::sleep(POLL_INTERVAL);
            if refusal.is_none() && Instant::now() >= resend_at {
                // A refusal now may only mean that an earlier copy got through.
                let _ = rpc.send_raw(raw);
                resend_at = Instant::now() + RESEND_INTERVAL;
            }
        }
    }

    /// Sends `raw` for the first time. Returns the node's reason, if it said no.
    fn offer(&self, hash: B256, raw: &Bytes) -> Option<RpcError> {
        match self.game.rpc.send_raw(raw).err()? {
            RpcError::NoAnswer { .. } | RpcError::Garbled { .. } => {
                output::warn(format_args!("no answer to transaction {hash}; looking for it"));
                None
            }
            RpcError::Refused(why) if why.contains("already known") => None,
            refusal => Some(refusal),
        }
    }
}
