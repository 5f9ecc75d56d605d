//! Sending a transaction at most once.
//!
//! A transaction is signed once. When an answer is lost, the same bytes are sent again and their
//! receipt is looked for, so no retry can become a second payment.

use std::time::{Duration, Instant};

use alloy_consensus::{SignableTransaction, TxEip1559, TxEnvelope};
use alloy_eips::eip2718::Encodable2718;
use alloy_primitives::{Address, B256, Log, U256};
use alloy_rpc_types_eth::{TransactionReceipt, TransactionRequest};
use alloy_sol_types::{SolCall, SolEvent};
use dungeon_miners_abi::GAS_HEADROOM_PERCENT;

use crate::{Block, Contract, Error, Notice, Player, Result};

const POLL_INTERVAL: Duration = Duration::from_millis(200);
const RESEND_INTERVAL: Duration = Duration::from_secs(2);

/// How long a refused transaction is still looked for: a gateway may have sent it twice, and
/// passed on only the second answer.
const RECEIPT_LAG: Duration = Duration::from_secs(4);

/// A transaction that succeeded.
#[derive(Clone, Debug)]
pub struct Sent {
    /// Its hash.
    pub transaction: B256,
    /// The block that it is in.
    pub block: u64,
    /// The gas that it was charged.
    pub gas_used: u64,
    logs: Vec<Log>,
}

impl Sent {
    /// The events of one kind that `contract` logged.
    pub fn events<E: SolEvent>(&self, contract: Address) -> impl Iterator<Item = E> {
        let logs = self.logs.iter().filter(move |log| log.address == contract);
        logs.filter_map(|log| E::decode_log_data(log).ok())
    }

    /// The event that such a transaction always logs.
    pub(crate) fn event<E: SolEvent>(&self, contract: Address) -> Result<E> {
        let missing = Error::MissingEvent { transaction: self.transaction, event: E::SIGNATURE };
        self.events(contract).next().ok_or(missing)
    }
}

impl Player {
    /// Sends any call that takes no ETH. `extra_gas` is added to its estimate.
    ///
    /// # Errors
    ///
    /// Before anything is spent: `TooLittleEth`, `Signer`, or as [`Contract::view`]. Afterwards:
    /// `NotTaken`, `TransactionReverted` or `NoReceipt`.
    pub async fn send(&self, to: &Contract, call: impl SolCall, extra_gas: u64) -> Result<Sent> {
        self.submit(to, to.request(&call), extra_gas).await
    }

    /// Checks that the account holds `value` wei, and something for gas.
    ///
    /// # Errors
    ///
    /// `TooLittleEth`, or the endpoint's failure.
    pub async fn afford(&self, value: U256) -> Result<()> {
        self.afford_with_fee(value, U256::ZERO).await
    }

    async fn afford_with_fee(&self, value: U256, fee: U256) -> Result<()> {
        let (account, chain_id) = (self.address(), self.game.chain_id());
        let balance = self.game.node().balance(account, Block::Latest).await?;
        if balance < value.saturating_add(fee) || balance.is_zero() {
            return Err(Error::TooLittleEth { account, chain_id, balance, value, fee });
        }
        Ok(())
    }

    /// Tries `request`, then signs it, sends it and waits. `subject` explains its failures.
    pub(crate) async fn submit(
        &self,
        subject: &Contract,
        request: TransactionRequest,
        extra_gas: u64,
    ) -> Result<Sent> {
        let (node, request) = (self.game.node(), request.from(self.address()));
        let signed = self.sign(subject, &request, extra_gas).await?;
        let (transaction, receipt) = (*signed.tx_hash(), self.deliver(subject, &signed).await?);
        if !receipt.status() {
            // A receipt gives no reason, but the same call made now most likely fails the same way.
            let reason = match node.call(request, Block::Pending).await {
                Err(error @ Error::Reverted(_)) => Some(Box::new(subject.explain(error).await)),
                _ => None,
            };
            return Err(Error::TransactionReverted { transaction, reason });
        }
        Ok(Sent {
            transaction,
            block: receipt.block_number.unwrap_or_default(),
            gas_used: receipt.gas_used,
            logs: receipt.logs().iter().map(|log| log.inner.clone()).collect(),
        })
    }

    async fn sign(
        &self,
        subject: &Contract,
        request: &TransactionRequest,
        extra_gas: u64,
    ) -> Result<TxEnvelope> {
        let (node, value) = (self.game.node(), request.value.unwrap_or_default());
        self.afford(value).await?;
        let estimate = subject.explained(node.estimate_gas(request.clone()).await).await?;
        let headroom = estimate.saturating_mul(GAS_HEADROOM_PERCENT) / 100;
        let gas_limit = estimate.saturating_add(headroom).saturating_add(extra_gas);
        // The base fee can rise meanwhile.
        let max_fee_per_gas = node.gas_price().await?.saturating_mul(2);
        self.afford_with_fee(value, U256::from(gas_limit) * U256::from(max_fee_per_gas)).await?;

        let mut transaction = TxEip1559 {
            chain_id: self.game.chain_id(),
            nonce: node.next_nonce(self.address()).await?,
            gas_limit,
            max_fee_per_gas,
            to: request.to.unwrap_or_default(),
            value,
            input: request.input.input().cloned().unwrap_or_default(),
            ..TxEip1559::default()
        };
        let signature = self.signer.sign_transaction(&mut transaction).await;
        Ok(transaction.into_signed(signature.map_err(Error::Signer)?).into())
    }

    /// Sends a transaction until it has a receipt, or is known not to have been taken.
    async fn deliver(&self, subject: &Contract, signed: &TxEnvelope) -> Result<TransactionReceipt> {
        let (node, transaction, raw) = (self.game.node(), *signed.tx_hash(), signed.encoded_2718());
        let mut refusal = match node.send_raw(&raw).await {
            Ok(()) => None,
            Err(Error::NoAnswer { .. } | Error::Garbled { .. }) => {
                node.notify(Notice::AnswerLost { transaction });
                None
            }
            Err(Error::NodeRefused(why)) if why.contains("already known") => None,
            Err(refusal) => Some(refusal),
        };
        let (start, waited) = (Instant::now(), self.receipt_timeout);
        let mut resend_at = start + RESEND_INTERVAL;
        loop {
            match node.poll_receipt(transaction).await {
                Ok(Some(receipt)) => return Ok(receipt),
                Ok(None) if start.elapsed() >= RECEIPT_LAG.min(waited) => {
                    if let Some(refusal) = refusal.take() {
                        let reason = Box::new(subject.explain(refusal).await);
                        return Err(Error::NotTaken { transaction, reason });
                    }
                }
                Ok(None) | Err(_) => {}
            }
            if start.elapsed() >= waited {
                return Err(Error::NoReceipt { transaction, waited });
            }
            tokio::time::sleep(POLL_INTERVAL).await;
            if refusal.is_none() && Instant::now() >= resend_at {
                // A refusal now may only mean that an earlier copy got through.
                let _ = node.send_raw(&raw).await;
                resend_at = Instant::now() + RESEND_INTERVAL;
            }
        }
    }
}
