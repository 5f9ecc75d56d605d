//! The requests that sending and following a transaction take.

use alloy_primitives::{Address, B256, Bytes, U64};
use alloy_provider::Provider;
use alloy_rpc_types_eth::state::StateOverride;
use alloy_rpc_types_eth::{TransactionReceipt, TransactionRequest};
use dungeon_miners_decisions::endpoint::height::LAG_TRIES;
use tokio::time::sleep;

use super::Transaction;
use super::head::lag_pause;
use crate::{Block, Error, Node, Result};

/// What spent a nonce.
pub(crate) enum Spender {
    /// This transaction, in this block.
    Transaction(Transaction, u64),
    /// No transaction of the account's. An EIP-7702 authorization takes a nonce too.
    Other,
}

impl Node {
    pub(crate) async fn gas_price(&self) -> Result<u128> {
        self.ask(self.patient.get_gas_price()).await
    }

    /// How many transactions `account` has sent, as whichever node answers has it.
    pub(crate) async fn nonce(&self, account: Address, block: Block) -> Result<u64> {
        self.ask(self.patient.get_transaction_count(account).block_id(block.into())).await
    }

    /// A failure is checked at the newest block, since a node that lags gives false ones.
    pub(crate) async fn estimate_gas(&self, request: &TransactionRequest) -> Result<u64> {
        let mut tries = 0;
        loop {
            let estimate = self.patient.estimate_gas(request.clone()).block(Block::Pending.into());
            let estimate = self.ask(estimate).await;
            let error = match self.with_revert_data(estimate, request, Block::Pending).await {
                Err(error) if !error.is_unanswered() && tries < LAG_TRIES / 2 => error,
                outcome => return outcome,
            };
            match (self.call(request.clone(), Block::Latest).await, &error) {
                (Err(Error::Reverted(newest)), Error::Reverted(data)) if newest != *data => {}
                (Err(newest @ Error::Reverted(_)), Error::Unexplained) => return Err(newest),
                (Err(_), _) => return Err(error),
                (Ok(_), _) => {}
            }
            tries += 1;
            sleep(lag_pause(tries) / 4).await;
        }
    }

    /// What a call would return, and its gas, if some accounts were as given.
    pub(crate) async fn suppose(
        &self,
        request: TransactionRequest,
        state: StateOverride,
    ) -> Result<(Bytes, u64)> {
        let output = self.read_at(&self.patient, Block::Latest, |node, block| {
            node.call(request.clone()).block(block.into()).overrides(state.clone())
        });
        let output = output.await?;
        let gas = self.read_at(&self.patient, Block::Latest, |node, block| {
            node.estimate_gas(request.clone()).block(block.into()).overrides(state.clone())
        });
        Ok((output, gas.await?))
    }

    /// Makes exactly one attempt.
    pub(crate) async fn send_raw(&self, transaction: &[u8]) -> Result<()> {
        self.ask(self.single_try.send_raw_transaction(transaction)).await.map(drop)
    }

    /// Makes exactly one attempt, for a caller that polls.
    pub(crate) async fn poll_receipt(&self, hash: B256) -> Result<Option<TransactionReceipt>> {
        let receipt = self.ask(self.single_try.get_transaction_receipt(hash)).await?;
        self.note_block(receipt.as_ref().and_then(|receipt| receipt.block_number).unwrap_or(0));
        Ok(receipt)
    }

    pub(crate) async fn receipt(&self, hash: B256) -> Result<Option<TransactionReceipt>> {
        self.ask(self.patient.get_transaction_receipt(hash)).await
    }

    pub(crate) async fn transaction(&self, hash: B256) -> Result<Option<Transaction>> {
        self.ask(self.patient.client().request("eth_getTransactionByHash", (hash,))).await
    }

    /// What spent a nonce, if that can be told. It needs the state of that block's time.
    pub(crate) async fn spender(&self, account: Address, nonce: u64) -> Result<Option<Spender>> {
        let head = self.block_number().await?;
        if self.nonce(account, head.into()).await? <= nonce {
            return Ok(None);
        }
        // It is most likely recent, so the search strides back before it halves.
        let (mut spent, mut unspent, mut stride) = (head, 0, 1);
        while spent - unspent > 1 {
            let block = spent.saturating_sub(stride).max(unspent.midpoint(spent));
            match self.nonce(account, block.into()).await? > nonce {
                true => (spent, stride) = (block, 2 * stride),
                false => unspent = block,
            }
        }
        let is_it = |sent: &Transaction| sent.from == account && sent.nonce == U64::from(nonce);
        let Some(body) = self.body(spent).await? else { return Ok(None) };
        if let Some(sent) = body.transactions.into_iter().find(is_it) {
            return Ok(Some(Spender::Transaction(sent, spent)));
        }
        // A reorg during the search would also leave the block without it.
        let counts =
            (self.nonce(account, unspent.into()).await?, self.nonce(account, spent.into()).await?);
        let is_same_block =
            self.header(spent).await?.is_some_and(|header| header.hash == body.hash);
        Ok((is_same_block && (counts.0..counts.1).contains(&nonce)).then_some(Spender::Other))
    }
}
