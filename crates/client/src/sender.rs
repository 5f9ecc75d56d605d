//! An account on a chain, and the one way in which its transactions are sent.

mod budget;
mod clock;
mod following;
mod journal;
mod renewal;
mod sending;

use std::fmt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use alloy_network::TxSigner;
use alloy_primitives::{Address, Signature, U256};
pub use dungeon_miners_decisions::fees::Fees;
use dungeon_miners_decisions::job::{Cost, Job, SAMPLE_RECIPIENT};

use self::budget::Budget;
use self::journal::Journal;
pub(crate) use self::journal::Payment;
use crate::error::if_answered;
use crate::node::request_with;
use crate::receipts::Record;
use crate::store::Store;
use crate::{Block, Error, Node, Notice, Result};

/// An account that sends transactions. It is cheap to clone.
///
/// Each is tried first, so a refusal costs nothing. It is then recorded, and sent until its nonce is
/// spent, so no retry can become a second payment. With a data folder that holds across runs, and
/// programs can share a key.
#[derive(Clone)]
pub struct Sender {
    node: Node,
    chain_id: u64,
    address: Address,
    signer: Option<Arc<dyn TxSigner<Signature> + Send + Sync>>,
    journal: Arc<Journal>,
    budget: Option<Arc<Budget>>,
    fees: Fees,
    receipt_timeout: Duration,
}

impl Sender {
    /// Until it is given a signer, it fails with `Unsigned` where it would sign.
    pub fn new(node: &Node, chain_id: u64, data_folder: Option<&Path>, address: Address) -> Self {
        let store = Store::new(data_folder.map(Path::to_owned)).within(chain_id.to_string());
        Self::with_store(node, chain_id, &store, address)
    }

    pub(crate) fn with_store(node: &Node, chain_id: u64, store: &Store, address: Address) -> Self {
        Self {
            node: node.clone(),
            chain_id,
            address,
            signer: None,
            journal: Arc::new(Journal::new(store, address)),
            budget: None,
            fees: Fees::default(),
            receipt_timeout: Duration::from_secs(120),
        }
    }

    /// Takes any of alloy's signers, which must be this account's.
    #[must_use]
    pub fn with_signer(self, signer: impl TxSigner<Signature> + Send + Sync + 'static) -> Self {
        assert_eq!(signer.address(), self.address, "the signer is another account's");
        Self { signer: Some(Arc::new(signer)), ..self }
    }

    /// Offers these fees.
    #[must_use]
    pub fn with_fees(self, fees: Fees) -> Self {
        Self { fees, ..self }
    }

    /// Waits this long for each receipt, and not two minutes.
    #[must_use]
    pub fn with_receipt_timeout(self, receipt_timeout: Duration) -> Self {
        Self { receipt_timeout, ..self }
    }

    /// Fails with `OverBudget` rather than risk spending over `wei` in all, gas included.
    #[must_use]
    pub fn with_cap(self, wei: U256) -> Self {
        Self { budget: Some(Arc::new(Budget::in_all(wei))), ..self }
    }

    /// Likewise for any 24 hours. With a data folder, it counts what earlier runs with such a cap spent.
    #[must_use]
    pub fn with_daily_cap(self, wei: U256) -> Self {
        Self { budget: Some(Arc::new(Budget::daily(wei, self.journal.account.clone()))), ..self }
    }

    /// The account.
    pub fn address(&self) -> Address {
        self.address
    }

    /// Its wei now.
    pub async fn balance(&self) -> Result<U256> {
        self.node.balance(self.address, Block::Latest).await
    }

    /// The wei that count against its cap.
    pub fn spent(&self) -> U256 {
        self.budget.as_ref().map_or(U256::ZERO, |budget| budget.spent())
    }

    /// What a job would cost it at the present prices of gas and of the parent chain's data.
    pub async fn cost(&self, job: &Job) -> Result<Cost> {
        let sample = request_with(SAMPLE_RECIPIENT, job.sample_calldata());
        let (gas_price, estimate) =
            tokio::join!(self.node.gas_price(), self.node.estimate_gas(&sample));
        let (gas_price, mut job) = (gas_price?, job.clone());
        // An endpoint may refuse so odd a request, and each step is still estimated for itself.
        job.add_l1_gas(if_answered(estimate)?.unwrap_or(0));
        if self.fees.gas_limit.is_some() {
            job.steps.iter_mut().for_each(|step| step.gas_margin = 0);
        }
        Ok(job.cost(U256::from(gas_price), U256::from(self.fees.max_fee(gas_price))))
    }

    /// Checks that its cap and its balance both allow for all of a job.
    pub(crate) async fn expect_funds(&self, Cost { value, needed, .. }: Cost) -> Result<()> {
        self.budget.iter().try_for_each(|budget| budget.allows(None, needed))?;
        self.afford_with_fee(U256::ZERO, value, needed.saturating_sub(value)).await
    }

    /// Checks, before any work or gas goes into a payment, that it could be recorded.
    pub(crate) fn expect_record(&self) -> Result<()> {
        let written = if self.signer.is_some() { self.journal.try_writing() } else { Ok(()) };
        written.map_err(|cause| Error::NotRecorded { folder: self.journal.folder(), cause })
    }

    /// Records a transaction that is about to be sent. One that carries no ETH may go without, as
    /// the chain shows what it did: a full disk must not keep a prize from being claimed.
    fn record(&self, record: &Record) -> Result<()> {
        let Err(cause) = self.journal.add(record) else { return Ok(()) };
        let folder = self.journal.folder();
        if record.value.is_zero() {
            self.node.notify(Notice::NotRecorded { folder: &folder, cause: &cause });
            return Ok(());
        }
        self.journal.remove(record);
        self.budget.iter().for_each(|budget| budget.settle(record.nonce, U256::ZERO));
        Err(Error::NotRecorded { folder, cause })
    }

    /// Forgets the transactions whose outcomes it has returned, so call it once those are told or
    /// stored. Dropping the last clone does the same. Until then, a later run would find them again.
    pub fn acknowledge(&self) {
        self.journal.forget_settled();
    }

    pub(crate) fn node(&self) -> &Node {
        &self.node
    }
}

impl fmt::Debug for Sender {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Sender").field(&self.address).field(&self.node).finish()
    }
}
