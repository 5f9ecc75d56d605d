//! Signing a call again with the same nonce, so that at most one of its versions can run.

use alloy_consensus::{Transaction, TxEnvelope};
use alloy_eips::Decodable2718;
use dungeon_miners_decisions::fees::Offer;

use crate::node::request_with;
use crate::receipts::Record;
use crate::{Notice, Result, Sender};

impl Sender {
    /// The other signings of this very call and nonce whose outcome is open, in this run or another.
    pub(super) fn other_versions(&self, record: &Record) -> Result<Vec<Record>> {
        self.journal
            .open(|other| other.transaction != record.transaction && is_version(other, record))
    }

    /// The highest offer among the open transactions that a new one with this nonce must replace.
    pub(super) fn rival_offer(&self, nonce: u64) -> Result<Option<Offer>> {
        let rivals = self.journal.open(|record| record.nonce == nonce)?;
        Ok(rivals.iter().filter_map(offer_in).max_by_key(|offer| (offer.max_fee, offer.gas_limit)))
    }

    /// A new version, signed and recorded, if the chain now asks more than `record` offers, or if that
    /// `is_dropped`. Whatever stands in the way of one leaves the old to be followed.
    pub(super) async fn renewed(
        &self,
        record: &Record,
        extra_gas: u64,
        is_dropped: bool,
    ) -> Option<Record> {
        let (node, old) = (&self.node, offer_in(record)?);
        let request = request_with(record.to, record.input.to_vec());
        let request = request.from(self.address()).value(record.value);
        let (estimate, gas_price) = tokio::join!(node.estimate_gas(&request), node.gas_price());
        let (estimate, gas_price) = (estimate.ok()?, gas_price.ok()?);
        let offer = self.fees.offer(estimate, extra_gas, gas_price, Some(old));
        let is_needed = is_dropped || old.is_outrun(estimate, gas_price);
        if !is_needed || offer.is_outrun(estimate, gas_price) {
            return None;
        }
        let balance = self.balance().await.ok()?;
        self.reserve(record.nonce, record.value, offer, balance).await.ok()?;
        let new = self.sign_offer(&request, record.nonce, offer).await.ok()?;
        let new = Record { block: record.block, is_inherited: record.is_inherited, ..new };
        if new.transaction == record.transaction {
            return None;
        } else if self.record(&new).is_err() {
            // That has given back the nonce's part of the cap, though the old version may yet run.
            self.reserve(record.nonce, record.value, old, balance).await.ok();
            return None;
        }
        node.notify(Notice::SignedAgain { earlier: record.transaction });
        node.notify(Notice::Sending { transaction: new.transaction, nonce: new.nonce });
        Some(new)
    }
}

pub(super) fn is_version(one: &Record, other: &Record) -> bool {
    (one.nonce, one.to, one.value, &one.input) == (other.nonce, other.to, other.value, &other.input)
}

fn offer_in(record: &Record) -> Option<Offer> {
    let signed = TxEnvelope::decode_2718_exact(&record.raw).ok()?;
    let (gas_limit, max_fee) = (signed.gas_limit(), signed.max_fee_per_gas());
    Some(Offer { gas_limit, max_fee, tip: signed.max_priority_fee_per_gas().unwrap_or(0) })
}
