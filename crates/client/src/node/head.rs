//! Never reading backwards.
//!
//! Behind one URL, any request may reach a node that lags. So `latest` is never asked for as such,
//! but as the highest block that any answer has shown, which a lagging node must refuse.

use std::time::Duration;

use alloy_provider::{Provider, RootProvider};
use alloy_transport::TransportResult;
use tokio::time::sleep;

use crate::{Block, Error, Node, Result, locked, unix_time};

/// After this many lower answers in a row, it is the chain that has gone back, as a devnet can.
pub(super) const LAG_TRIES: u32 = 24;

#[derive(Default)]
pub(super) struct HighestBlock {
    block: u64,
    answers_behind: u32,
}

/// The pause after this many answers from nodes that lag. All of them come to about 9 seconds.
pub(crate) fn lag_pause(tries: u32) -> Duration {
    Duration::from_millis((10 * u64::from(tries).pow(2)).min(500))
}

impl Node {
    /// How many seconds old the newest block is, by this computer's clock. If that is over `limit`,
    /// it asks each of the other endpoints first.
    pub async fn newest_block_age(&self, limit: u64) -> Result<u64> {
        let mut age = 0;
        for _ in 0..self.pool.len() {
            let header = self.header(self.block_number().await?).await?;
            age = header.map_or(0, |header| unix_time().saturating_sub(header.timestamp.to()));
            if age <= limit {
                break;
            }
            self.turn_to_next();
        }
        Ok(age)
    }

    /// The number of the newest block.
    pub async fn block_number(&self) -> Result<u64> {
        let answer = self.ask(self.patient.get_block_number()).await?;
        self.witness(answer);
        Ok(self.highest_seen())
    }

    pub(crate) fn highest_seen(&self) -> u64 {
        locked(&self.highest).block
    }

    /// Takes the head of a node that has answered, and says whether that node keeps up.
    pub(super) fn witness(&self, block: u64) -> bool {
        let mut head = locked(&self.highest);
        head.answers_behind += 1;
        let keeps_up = block >= head.block || head.answers_behind >= LAG_TRIES;
        if keeps_up {
            *head = HighestBlock { block, answers_behind: 0 };
        }
        keeps_up
    }

    /// Notes that a block exists.
    pub(super) fn note_block(&self, block: u64) {
        let mut head = locked(&self.highest);
        head.block = head.block.max(block);
    }

    /// Reads the state at a block, from a node that has it.
    pub(super) async fn read_at<T, R: IntoFuture<Output = TransportResult<T>>>(
        &self,
        provider: &RootProvider,
        block: Block,
        request: impl Fn(&RootProvider, Block) -> R,
    ) -> Result<T> {
        let block = if block.is_latest() { self.block_number().await?.into() } else { block };
        for tries in 1..LAG_TRIES / 3 {
            let refusal = match self.ask(request(&self.brief, block)).await {
                Err(error @ Error::NodeRefused(_)) => error,
                outcome => return outcome,
            };
            // A node that lags has some block for which it answers. One that is overloaded refuses
            // even the smallest request.
            let any_block = if block.is_number() { Block::Latest } else { block };
            if let Err(Error::NodeRefused(_)) = self.ask(request(&self.brief, any_block)).await
                && self.ask(self.single_try.get_block_number()).await.is_ok()
            {
                return Err(refusal);
            }
            sleep(lag_pause(3 * tries)).await;
        }
        self.ask(request(provider, block)).await
    }
}
