//! What became of a transaction.
//!
//! No error settles that: a gateway may pass a transaction on and report a failure. Only the
//! spending of its nonce does, by the transaction itself or by another.

use std::time::{Duration, Instant};

use alloy_primitives::{Address, U256};
use dungeon_miners_decisions::fees::{DROPPED_MS, MAX_SIGNINGS, RESEND_MS};
use tokio::time::sleep;

use super::journal::{Payment, Stage};
use super::renewal::is_version;
use crate::node::Spender;
use crate::receipts::{Record, fate_of};
use crate::{Block, EarlierTransaction, Error, Fate, Notice, Result, Sender, Sent, unix_time};

const FIRST_POLL: Duration = Duration::from_millis(100);
const SLOWEST_POLL: Duration = Duration::from_secs(1);
const RESEND_INTERVAL: Duration = Duration::from_millis(RESEND_MS);
const DROPPED_AFTER: Duration = Duration::from_millis(DROPPED_MS);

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

/// The signings of one call with one nonce, oldest first. They are left open however the wait ends, a
/// dropped future included.
struct Wait<'a> {
    sender: &'a Sender,
    versions: Vec<Record>,
    /// What was wrong with the last receipt.
    flaw: Option<Error>,
}

impl Wait<'_> {
    fn newest(&self) -> &Record {
        self.versions.last().expect("a wait is for some transaction")
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        self.versions.iter().for_each(|version| self.sender.journal.mark(version, Stage::Open));
    }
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
        let mut open = self.journal.open(|record| Payment::of(&record.input).is_none())?;
        while let Some(record) = open.first().cloned() {
            let versions = Vec::from_iter(open.extract_if(.., |other| is_version(other, &record)));
            let fate = match self.look(&versions).await? {
                Standing::Settled(fate) => Some(self.settle(&versions, fate)),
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
        // Following one settles its other versions too.
        while let Some(record) =
            self.open_payments(game, kind)?.into_iter().find(|record| record.nonce < count)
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

    /// Sends a call until its nonce is spent. If it is dropped or outrun, it is signed again.
    pub(crate) async fn follow(&self, record: &Record) -> Result<Fate> {
        self.follow_with_margin(record, 0).await
    }

    /// `extra_gas` is added to the estimate of any new signing.
    pub(super) async fn follow_with_margin(&self, record: &Record, extra_gas: u64) -> Result<Fate> {
        let versions = [self.other_versions(record)?, vec![record.clone()]].concat();
        versions.iter().for_each(|version| self.journal.mark(version, Stage::Followed));
        let mut wait = Wait { sender: self, versions, flaw: None };
        let waited = self.receipt_timeout;
        let fate =
            tokio::time::timeout(waited, self.resend_until_spent(&mut wait, extra_gas)).await;
        let transaction = wait.newest().transaction;
        let fate = fate.unwrap_or_else(|_| match wait.flaw.take() {
            Some(flaw) => Err(Error::UnreadableReceipt { transaction, reason: Box::new(flaw) }),
            None => Err(Error::NoReceipt { transaction, waited }),
        })?;
        Ok(self.settle(&std::mem::take(&mut wait.versions), fate))
    }

    fn settle(&self, versions: &[Record], fate: Fate) -> Fate {
        versions.iter().for_each(|version| self.journal.mark(version, Stage::Settled));
        let record = &versions[0];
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

    async fn resend_until_spent(&self, wait: &mut Wait<'_>, extra_gas: u64) -> Result<Fate> {
        let node = &self.node;
        let (mut refusals, mut pause, mut has_warned) = (0, FIRST_POLL, false);
        let (mut signings, mut signed_at) = (1, Instant::now());
        loop {
            let (record, sent_at) = (wait.newest().clone(), Instant::now());
            let (transaction, refusal) =
                (record.transaction, node.send_raw(&record.raw).await.err());
            let is_lost = matches!(refusal, Some(Error::NoAnswer { .. } | Error::Garbled { .. }));
            if is_lost && !std::mem::replace(&mut has_warned, true) {
                node.notify(Notice::AnswerLost { transaction });
            }
            refusals = if refusal.is_none() { 0 } else { refusals + u32::from(!is_lost) };
            if refusal.is_some() {
                node.turn_to_next();
            }
            let is_slow = refusal.is_some() || pause == SLOWEST_POLL;
            match if is_slow { self.look(&wait.versions).await.ok() } else { None } {
                Some(Standing::Settled(fate)) => return Ok(fate),
                Some(Standing::Unspent) if !is_lost => {
                    let is_unknown = matches!(node.transaction(transaction).await, Ok(None));
                    let is_dropped = is_unknown && signed_at.elapsed() >= DROPPED_AFTER;
                    let most = match refusal {
                        Some(Error::Reverted(_)) => MAX_REVERTS,
                        _ => MAX_REFUSALS,
                    };
                    if let Some(reason) = refusal.filter(|_| is_unknown && refusals >= most) {
                        return Err(Error::Unconfirmed { transaction, reason: Box::new(reason) });
                    } else if signings < MAX_SIGNINGS
                        && let Some(new) = self.renewed(&record, extra_gas, is_dropped).await
                    {
                        wait.versions.push(new);
                        (signings, signed_at, pause) = (signings + 1, Instant::now(), FIRST_POLL);
                        continue;
                    }
                }
                _ => {}
            }
            while sent_at.elapsed() < RESEND_INTERVAL {
                match node.poll_receipt(transaction).await {
                    Ok(Some(receipt)) => return Ok(fate_of(&record, &receipt)),
                    Err(flaw @ Error::Garbled { .. }) => wait.flaw = Some(flaw),
                    Ok(None) => wait.flaw = None,
                    Err(_) => {}
                }
                sleep(pause).await;
                pause = SLOWEST_POLL.min(pause * 2);
            }
            // A slow round of requests may have left no time to poll.
            pause = SLOWEST_POLL;
        }
    }

    /// How the versions of one call stand.
    async fn look(&self, versions: &[Record]) -> Result<Standing> {
        let (node, account, record) = (&self.node, self.address(), &versions[0]);
        let by_receipt = async |record: &Record, transaction| -> Result<_> {
            let receipt = node.poll_receipt(transaction).await?;
            Ok(receipt.map(|receipt| Standing::Settled(fate_of(record, &receipt))))
        };
        node.check_still_head().await;
        let is_spent = node.nonce(account, Block::Latest).await? > record.nonce;
        let mut is_overdue = true;
        // While the count stands, only a count that lags could hide one, and most likely the newest.
        for version in versions.iter().rev().take(if is_spent { usize::MAX } else { 1 }) {
            match by_receipt(version, version.transaction).await {
                Ok(Some(standing)) => return Ok(standing),
                receipt => {
                    is_overdue &= receipt.is_ok() && unix_time() > version.time + RECEIPT_LAG
                }
            }
        }
        if !is_spent {
            return Ok(Standing::Unspent);
        }
        let (spender, block) = match node.spender(account, record.nonce).await {
            Ok(Some(Spender::Transaction(spender, block))) => (spender, block),
            Ok(Some(Spender::Other)) => return Ok(Standing::Settled(Fate::Displaced)),
            _ if is_overdue => return Ok(Standing::Settled(Fate::Displaced)),
            _ => return Ok(Standing::Spent),
        };
        if (spender.to, spender.value, &spender.input)
            == (Some(record.to), record.value, &record.input)
        {
            let version = versions.iter().find(|version| version.transaction == spender.hash);
            let standing = by_receipt(version.unwrap_or(record), spender.hash).await;
            return Ok(standing.ok().flatten().unwrap_or(Standing::Spent));
        }
        let is_cancel = block > record.block && spender.input.is_empty() && spender.value.is_zero();
        Ok(Standing::Settled(if is_cancel {
            Fate::Cancelled(spender.hash)
        } else {
            Fate::Displaced
        }))
    }
}
