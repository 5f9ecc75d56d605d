//! The one way in which a transaction is sent: try it, sign it, record it, and follow it.
//!
//! A nonce always comes from the chain's count. So a transaction that was given up on shares its
//! nonce with the next, and at most one of the two can run.

use std::time::{Duration, Instant};

use alloy_consensus::{SignableTransaction, TxEip1559, TxEnvelope, TxLegacy};
use alloy_eips::eip2718::Encodable2718;
use alloy_primitives::U256;
use alloy_rpc_types_eth::TransactionRequest;
use dungeon_miners_decisions::fees::{MAX_SIGNINGS, Offer};

use super::journal::Payment;
use crate::receipts::Record;
use crate::{Block, Contract, Error, Fate, Notice, Result, Sender, Sent, Unsigned, unix_time};

/// How long an endpoint's count gets to catch up with a nonce that is known to be spent.
const COUNT_LAG: Duration = Duration::from_secs(6);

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
        match self.submit_as_tried(subject, request.clone(), extra_gas).await {
            Err(error) if self.lacks_only_a_block(&error) => drop(self.make_block().await?),
            outcome => return outcome,
        }
        self.submit_as_tried(subject, request, extra_gas).await
    }

    /// Its state is on the heap. Otherwise each caller's future would hold it, and an unoptimised
    /// build would overflow a task's stack.
    pub(super) fn submit_as_tried(
        &self,
        subject: Option<&Contract>,
        request: TransactionRequest,
        extra_gas: u64,
    ) -> impl Future<Output = Result<Sent>> {
        Box::pin(self.send_and_follow(subject, request, extra_gas))
    }

    async fn send_and_follow(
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
            let record = self.sign(subject, &request, extra_gas, quote).await?;
            self.record(&record)?;
            let Record { transaction, nonce, .. } = record;
            node.notify(Notice::Sending { transaction, nonce });
            signings += 1;
            let may_sign_again = signings < MAX_SIGNINGS;
            return match self.follow_with_margin(&record, extra_gas).await {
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
                        Err(error @ (Error::Reverted(_) | Error::Unexplained)) => {
                            Some(Box::new(explain(subject, error).await))
                        }
                        _ => None,
                    };
                    Err(Error::TransactionReverted { transaction, reason })
                }
                Err(Error::Unconfirmed { transaction, reason }) => Err(Error::Unconfirmed {
                    transaction,
                    reason: Box::new(explain(subject, *reason).await),
                }),
                Err(error) => Err(error),
            };
        }
    }

    /// It takes one round trip, for a claim's sake.
    async fn quote(&self, request: &TransactionRequest) -> Result<Quote> {
        let node = &self.node;
        node.check_still_head().await;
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

    async fn sign(
        &self,
        subject: Option<&Contract>,
        request: &TransactionRequest,
        extra_gas: u64,
        quote: Quote,
    ) -> Result<Record> {
        let Quote { estimate, gas_price, balance, nonce } = quote;
        let value = request.value.unwrap_or_default();
        self.afford_with_fee(balance, value, U256::ZERO).await?;
        let estimate = match estimate {
            Ok(estimate) => estimate,
            Err(error) => return Err(explain(subject, error).await),
        };
        let offer = self.fees.offer(estimate, extra_gas, gas_price, self.rival_offer(nonce)?);
        let Offer { gas_limit, max_fee, .. } = offer;
        if gas_limit < estimate {
            return Err(Error::GasLimitTooLow { limit: gas_limit, estimate });
        } else if max_fee < gas_price {
            return Err(Error::FeeCapTooLow { cap: max_fee, gas_price });
        }
        self.reserve(nonce, value, offer, balance).await?;
        if self.signer.is_some() {
            return self.sign_offer(request, nonce, offer).await;
        }
        Err(Error::Unsigned(Box::new(Unsigned {
            from: self.address(),
            to: request.to.and_then(|to| to.into_to()).unwrap_or_default(),
            value,
            input: request.input.input().cloned().unwrap_or_default(),
            gas_limit,
            likely_fee: U256::from(estimate) * U256::from(gas_price),
        })))
    }

    /// Checks the most that a transaction could cost against the balance, and counts it against the cap.
    pub(super) async fn reserve(
        &self,
        nonce: u64,
        value: U256,
        offer: Offer,
        balance: U256,
    ) -> Result<()> {
        let most_for_gas = U256::from(offer.gas_limit) * U256::from(offer.max_fee);
        self.afford_with_fee(balance, value, most_for_gas).await?;
        self.budget.as_ref().map_or(Ok(()), |budget| budget.reserve(nonce, value + most_for_gas))
    }

    pub(super) async fn sign_offer(
        &self,
        request: &TransactionRequest,
        nonce: u64,
        Offer { gas_limit, max_fee, tip }: Offer,
    ) -> Result<Record> {
        let no_key = || Error::Signer(alloy_signer::Error::other("the sender has no key"));
        let signer = self.signer.as_ref().ok_or_else(no_key)?;
        let to = request.to.and_then(|to| to.into_to()).unwrap_or_default();
        let input = request.input.input().cloned().unwrap_or_default();
        let value = request.value.unwrap_or_default();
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
                max_priority_fee_per_gas: tip,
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
            block: self.node.highest_seen(),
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
