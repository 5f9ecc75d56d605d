//! What became of a transaction.
//!
//! No error settles that: a gateway may pass a transaction on and report a failure. Only the
//! spending of its nonce does, by the transaction itself or by another.

use std::time::{Duration, Instant};

use alloy_primitives::{Address, U256};
use tokio::time::sleep;

use super::journal::{Payment, Stage};
use crate::receipts::{Record, fate_of};
use crate::{Block, EarlierTransaction, Error, Fate, Notice, Result, Sender, Sent, unix_time};

const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(1);
const RESEND_INTERVAL: Duration = Duration::from_secs(2);

/// How many refusals in a row end the wait for a transaction that no node has.
const MAX_REFUSALS: u32 = 5;

/// Likewise, if a contract is said to revert. The caller's next try takes the same nonce.
const MAX_REVERTS: u32 = 2;

/// No endpoint is this many seconds late with a receipt.
const RECEIPT_LAG: u64 = 600;

enum Standing {
    Unspent,
    /// By a transaction that the endpoint does not show yet.
    Spent,
    Settled(Fate),
}

impl Sender {
    /// Finds out what became of the transactions that earlier runs left open, and sends nothing.
    /// Mints are left to [`Player::earlier_mint`](crate::Player::earlier_mint), so that whatever mints next counts them.
    /// Gifts are likewise left to the next gift.
    ///
    /// # Errors
    ///
    /// `Journal`, or the endpoint's failure.
    pub async fn recover(&self) -> Result<Vec<EarlierTransaction>> {
        let mut all = Vec::new();
        for record in self.journal.open(|record| Payment::of(&record.input).is_none())? {
            let fate = match self.look(&record).await? {
                Standing::Settled(fate) => Some(self.settle(&record, fate)),
                Standing::Spent => self.follow(&record).await.ok(),
                Standing::Unspent => None,
            };
            all.push(EarlierTransaction::new(record, fate));
        }
        Ok(all)
    }

    /// Settles the open payments to `game` below the account's `count`, up to the first that has gone
    /// through.
    pub(crate) async fn earlier_payment(
        &self,
        game: Address,
        kind: Payment,
        count: u64,
    ) -> Result<Option<Sent>> {
        for record in
            self.open_payments(game, kind)?.into_iter().filter(|record| record.nonce < count)
        {
            match self.follow(&record).await? {
                Fate::Succeeded(sent) => return Ok(Some(sent)),
                fate => self
                    .node
                    .notify(Notice::EarlierMint(&EarlierTransaction::new(record, Some(fate)))),
            }
        }
        Ok(None)
    }

    pub(crate) fn open_payments(&self, game: Address, kind: Payment) -> Result<Vec<Record>> {
        self.journal.open(|record| Payment::of(&record.input) == Some(kind) && record.to == game)
    }

    /// Sends the same bytes until their nonce is spent.
    pub(crate) async fn follow(&self, record: &Record) -> Result<Fate> {
        /// Leaves it open however the wait ends, a dropped future included.
        struct Wait<'a>(&'a Sender, &'a Record);
        impl Drop for Wait<'_> {
            fn drop(&mut self) {
                self.0.journal.mark(self.1, Stage::Open);
            }
        }
        self.journal.mark(record, Stage::Followed);
        let (wait, waited) = (Wait(self, record), self.receipt_timeout);
        let fate = tokio::time::timeout(waited, self.resend_until_spent(record)).await;
        drop(wait);
        let fate =
            fate.unwrap_or(Err(Error::NoReceipt { transaction: record.transaction, waited }))?;
        Ok(self.settle(record, fate))
    }

    fn settle(&self, record: &Record, fate: Fate) -> Fate {
        self.journal.mark(record, Stage::Settled);
        self.journal.note_spent(record.nonce);
        match (&self.budget, &fate) {
            (Some(budget), Fate::Succeeded(sent)) => budget.settle(record.nonce, sent.cost),
            (Some(budget), Fate::Cancelled(_) | Fate::Displaced) => {
                budget.settle(record.nonce, U256::ZERO);
            }
            _ => {}
        }
        fate
    }

    async fn resend_until_spent(&self, record: &Record) -> Result<Fate> {
        let (node, transaction) = (&self.node, record.transaction);
        let (mut refusals, mut pause, mut has_warned) = (0, FIRST_POLL, false);
        loop {
            let (sent_at, refusal) = (Instant::now(), node.send_raw(&record.raw).await.err());
            let is_lost = matches!(refusal, Some(Error::NoAnswer { .. } | Error::Garbled { .. }));
            if is_lost && !std::mem::replace(&mut has_warned, true) {
                node.notify(Notice::AnswerLost { transaction });
            }
            refusals = if refusal.is_none() { 0 } else { refusals + u32::from(!is_lost) };
            if refusal.is_some() {
                node.turn_to_next();
                let most = if matches!(refusal, Some(Error::Reverted(_))) {
                    MAX_REVERTS
                } else {
                    MAX_REFUSALS
                };
                match (self.look(record).await, refusal) {
                    (Ok(Standing::Settled(fate)), _) => return Ok(fate),
                    (Ok(Standing::Unspent), Some(reason)) if !is_lost && refusals >= most => {
                        if let Ok(None) = node.transaction(transaction).await {
                            return Err(Error::Unconfirmed {
                                transaction,
                                reason: Box::new(reason),
                            });
                        }
                    }
                    _ => {}
                }
            } else if pause == SLOWEST_POLL
                && let Ok(Standing::Settled(fate)) = self.look(record).await
            {
                return Ok(fate);
            }
            while sent_at.elapsed() < RESEND_INTERVAL {
                if let Ok(Some(receipt)) = node.poll_receipt(transaction).await {
                    return Ok(fate_of(record, &receipt));
                }
                sleep(pause).await;
                pause = SLOWEST_POLL.min(pause * 2);
            }
        }
    }

    async fn look(&self, record: &Record) -> Result<Standing> {
        let (node, account) = (&self.node, self.address());
        let by_receipt = async |transaction| -> Result<_> {
            let receipt = node.poll_receipt(transaction).await?;
            Ok(receipt.map(|receipt| Standing::Settled(fate_of(record, &receipt))))
        };
        let is_spent = node.nonce(account, Block::Latest).await? > record.nonce;
        let receipt = by_receipt(record.transaction).await;
        let is_overdue = matches!(receipt, Ok(None)) && unix_time() > record.time + RECEIPT_LAG;
        if let Ok(Some(standing)) = receipt {
            return Ok(standing);
        } else if !is_spent {
            return Ok(Standing::Unspent);
        }
        let Ok(Some((spender, block))) = node.spender(account, record.nonce).await else {
            return Ok(if is_overdue {
                Standing::Settled(Fate::Displaced)
            } else {
                Standing::Spent
            });
        };
        if (spender.to, spender.value, &spender.input)
            == (Some(record.to), record.value, &record.input)
        {
            return Ok(by_receipt(spender.hash).await.ok().flatten().unwrap_or(Standing::Spent));
        }
        let is_cancel = block > record.block && spender.input.is_empty() && spender.value.is_zero();
        Ok(Standing::Settled(if is_cancel {
            Fate::Cancelled(spender.hash)
        } else {
            Fate::Displaced
        }))
    }
}
