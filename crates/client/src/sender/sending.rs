//! The one way in which a transaction is sent: try it, sign it, record it, and follow it.
//!
//! A nonce always comes from the chain's count. So a transaction that was given up on shares its
//! nonce with the next, and at most one of the two can run.

use std::time::{Duration, Instant};

use alloy_consensus::{SignableTransaction, TxEip1559, TxEnvelope, TxLegacy};
use alloy_eips::eip2718::Encodable2718;
use alloy_primitives::U256;
use alloy_rpc_types_eth::TransactionRequest;
use dungeon_miners_abi::gas_limit;

use super::journal::Payment;
use crate::receipts::Record;
use crate::{Block, Contract, Error, Fate, Notice, Result, Sender, Sent, Unsigned, unix_time};

/// How often one call is signed, if other transactions take its nonce or the fee outruns it.
const MAX_SIGNINGS: u32 = 8;

/// How long an endpoint's count gets to catch up with a nonce that is known to be spent.
const COUNT_LAG: Duration = Duration::from_secs(6);

/// What to offer for gas. Amounts are in wei.
#[derive(Clone, Copy, Debug, Default)]
pub struct Fees {
    /// In place of the estimate and its margins.
    pub gas_limit: Option<u64>,
    /// The most for each unit of gas, in place of twice the gas price and the tip.
    pub max_fee: Option<u128>,
    /// For each unit of gas, on a chain that orders transactions by it.
    pub tip: u128,
    /// Sends the type of transaction from before EIP-1559, whose whole `max_fee` is on offer.
    pub is_legacy: bool,
}

/// What the chain says just before a signing.
struct Quote {
    estimate: Result<u64>,
    gas_price: u128,
    balance: U256,
    nonce: u64,
}

impl Sender {
    /// Checks that the account holds `value` wei, and something for gas.
    ///
    /// # Errors
    ///
    /// `TooLittleEth`, or the endpoint's failure.
    pub async fn afford(&self, value: U256) -> Result<()> {
        self.afford_with_fee(U256::ZERO, value, U256::ZERO).await
    }

    /// `balance` may be from a node that lags, so it is believed only if it is enough.
    pub(crate) async fn afford_with_fee(
        &self,
        mut balance: U256,
        value: U256,
        fee: U256,
    ) -> Result<()> {
        let (account, chain_id) = (self.address(), self.chain_id);
        let is_short = |balance: U256| balance < value.saturating_add(fee) || balance.is_zero();
        if is_short(balance) {
            balance = self.node.balance(account, Block::Latest).await?;
        }
        match is_short(balance) {
            true => Err(Error::TooLittleEth { account, chain_id, balance, value, fee }),
            false => Ok(()),
        }
    }

    /// A `subject` explains its failures. For a mint or a gift, an earlier one that has landed is the result.
    pub(crate) async fn submit(
        &self,
        subject: Option<&Contract>,
        request: TransactionRequest,
        extra_gas: u64,
    ) -> Result<Sent> {
        let (node, request) = (&self.node, request.from(self.address()));
        let payment = request.input.input().and_then(|calldata| Payment::of(calldata));
        let to = request.to.and_then(|to| to.into_to()).unwrap_or_default();
        let mut signings = 0;
        loop {
            let _turn = self.journal.take_turn().await;
            let quote = self.quote(&request).await?;
            if let Some(kind) = payment
                && let Some(sent) = self.earlier_payment(to, kind, quote.nonce).await?
            {
                return Ok(sent);
            }
            let max_fee = self.max_fee(quote.gas_price);
            let record = self.sign(subject, &request, extra_gas, quote).await?;
            self.record(&record)?;
            let Record { transaction, nonce, .. } = record;
            node.notify(Notice::Sending { transaction, nonce });
            signings += 1;
            let may_sign_again = signings < MAX_SIGNINGS;
            return match self.follow(&record).await {
                // With a stale count, a call can come out as the very transaction that made it before.
                Ok(Fate::Succeeded(sent))
                    if payment.is_none() && sent.block <= record.block && may_sign_again =>
                {
                    continue;
                }
                Ok(Fate::Succeeded(sent)) => Ok(sent),
                Ok(Fate::Displaced) if may_sign_again => continue,
                Ok(Fate::Displaced) => Err(Error::Displaced { transaction }),
                Ok(Fate::Cancelled(by)) => Err(Error::Cancelled { transaction, by }),
                Ok(Fate::Reverted(transaction)) => {
                    // A receipt gives no reason, but the same call made now most likely fails the same way.
                    let reason = match node.estimate_gas(&request).await {
                        Err(error @ Error::Reverted(_)) => {
                            Some(Box::new(explain(subject, error).await))
                        }
                        _ => None,
                    };
                    Err(Error::TransactionReverted { transaction, reason })
                }
                Err(Error::Unconfirmed { transaction, reason }) => {
                    let is_outrun = node.gas_price().await.is_ok_and(|price| price > max_fee);
                    if is_outrun && self.fees.max_fee.is_none() && may_sign_again {
                        continue;
                    }
                    Err(Error::Unconfirmed {
                        transaction,
                        reason: Box::new(explain(subject, *reason).await),
                    })
                }
                Err(error) => Err(error),
            };
        }
    }

    /// It takes one round trip, for a claim's sake.
    async fn quote(&self, request: &TransactionRequest) -> Result<Quote> {
        let node = &self.node;
        let (estimate, gas_price, balance, nonce) = tokio::join!(
            node.estimate_gas(request),
            node.gas_price(),
            node.balance(self.address(), Block::Pending),
            self.next_nonce(),
        );
        Ok(Quote { estimate, gas_price: gas_price?, balance: balance?, nonce: nonce? })
    }

    /// It never runs ahead of the chain, where a transaction could wait and run unasked.
    pub(crate) async fn next_nonce(&self) -> Result<u64> {
        let (node, least, start) = (&self.node, self.journal.least_nonce(), Instant::now());
        loop {
            let count = node.nonce(self.address(), Block::Pending).await?;
            if count >= least {
                return Ok(count);
            } else if start.elapsed() >= COUNT_LAG {
                self.journal.forget_spent();
                return Ok(count);
            }
            node.turn_to_next();
            tokio::time::sleep(Duration::from_millis(20) + start.elapsed() / 4).await;
        }
    }

    /// The base fee can rise meanwhile.
    pub(super) fn max_fee(&self, gas_price: u128) -> u128 {
        self.fees.max_fee.unwrap_or(gas_price.saturating_mul(2).saturating_add(self.fees.tip))
    }

    async fn sign(
        &self,
        subject: Option<&Contract>,
        request: &TransactionRequest,
        extra_gas: u64,
        quote: Quote,
    ) -> Result<Record> {
        let Quote { estimate, gas_price, balance, nonce } = quote;
        let (node, value, max_fee) =
            (&self.node, request.value.unwrap_or_default(), self.max_fee(gas_price));
        self.afford_with_fee(balance, value, U256::ZERO).await?;
        let estimate = match estimate {
            Ok(estimate) => estimate,
            Err(error) => return Err(explain(subject, error).await),
        };
        let gas_limit = self.fees.gas_limit.unwrap_or(gas_limit(estimate, extra_gas));
        if gas_limit < estimate {
            return Err(Error::GasLimitTooLow { limit: gas_limit, estimate });
        } else if max_fee < gas_price {
            return Err(Error::FeeCapTooLow { cap: max_fee, gas_price });
        }
        let most_for_gas = U256::from(gas_limit) * U256::from(max_fee);
        self.afford_with_fee(balance, value, most_for_gas).await?;
        if let Some(budget) = &self.budget {
            budget.reserve(nonce, value + most_for_gas)?;
        }

        let to = request.to.and_then(|to| to.into_to()).unwrap_or_default();
        let input = request.input.input().cloned().unwrap_or_default();
        let Some(signer) = &self.signer else {
            return Err(Error::Unsigned(Box::new(Unsigned {
                from: self.address(),
                to,
                value,
                input,
                gas_limit,
                likely_fee: U256::from(estimate) * U256::from(gas_price),
            })));
        };
        let (chain_id, kind) = (self.chain_id, to.into());
        let signed: TxEnvelope = if self.fees.is_legacy {
            let (chain_id, gas_price, input) = (Some(chain_id), max_fee, input.clone());
            let mut unsigned =
                TxLegacy { chain_id, nonce, gas_price, gas_limit, to: kind, value, input };
            let signature = signer.sign_transaction(&mut unsigned).await;
            unsigned.into_signed(signature.map_err(Error::Signer)?).into()
        } else {
            let mut unsigned = TxEip1559 {
                chain_id,
                nonce,
                gas_limit,
                max_fee_per_gas: max_fee,
                max_priority_fee_per_gas: self.fees.tip.min(max_fee),
                to: kind,
                value,
                input: input.clone(),
                ..TxEip1559::default()
            };
            let signature = signer.sign_transaction(&mut unsigned).await;
            unsigned.into_signed(signature.map_err(Error::Signer)?).into()
        };
        let (transaction, raw) = (*signed.tx_hash(), signed.encoded_2718().into());
        Ok(Record {
            transaction,
            nonce,
            to,
            value,
            input,
            raw,
            block: node.highest_seen(),
            time: unix_time(),
            is_inherited: false,
        })
    }
}

async fn explain(subject: Option<&Contract>, error: Error) -> Error {
    match subject {
        Some(subject) => subject.explain(error).await,
        None => error,
    }
}
