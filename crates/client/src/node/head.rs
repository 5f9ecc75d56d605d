//! The newest block and the present time, as `decisions::endpoint` has them from the answers.

use std::time::Duration;

use alloy_provider::{Provider, RootProvider};
use alloy_transport::TransportResult;
use dungeon_miners_chain::dev;
use dungeon_miners_decisions::endpoint::height::{LAG_TRIES, lag_pause_ms};
use tokio::time::sleep;

use crate::{Block, Error, Node, Result, locked, unix_time, uptime_ms};

/// The pause after this many answers from nodes that lag.
pub(crate) fn lag_pause(tries: u32) -> Duration {
    Duration::from_millis(lag_pause_ms(tries))
}

impl Node {
    /// How many seconds old the newest block is, by this computer's clock. If that is over `limit`,
    /// it asks each of the other endpoints first.
    pub async fn newest_block_age(&self, limit: u64) -> Result<u64> {
        let age = async || -> Result<u64> {
            Ok(unix_time().saturating_sub(self.time_of(self.block_number().await?).await?))
        };
        match age().await? {
            old if old > limit && self.turn_to_furthest().await => age().await,
            age => Ok(age),
        }
    }

    /// The number of the newest block.
    pub async fn block_number(&self) -> Result<u64> {
        self.check_still_head().await;
        let answer = self.ask(self.patient.get_block_number()).await?;
        self.witness(answer, Block::Latest);
        Ok(self.highest_seen())
    }

    pub(crate) fn highest_seen(&self) -> u64 {
        locked(&self.height).block()
    }

    /// Whether the endpoint runs `pending` at the time of the newest block, however old that is.
    pub(crate) fn clock_stands_still(&self) -> bool {
        locked(&self.clock).stands_still
    }

    /// That time, if it does.
    pub(crate) fn tried_at(&self) -> Option<u64> {
        locked(&self.clock).tried_at()
    }

    /// Notes that a time has come, and gives the present.
    pub(crate) fn witness_time(&self, time: u64) -> u64 {
        locked(&self.clock).witness(time, uptime_ms())
    }

    /// For a caller that has just made a block.
    pub(crate) fn restart_clock(&self) {
        locked(&self.clock).start_over();
    }

    /// The present, given the block and the time of a read at `pending`.
    pub(super) async fn present(&self, block: u64, time: u64) -> Result<u64> {
        if locked(&self.clock).doubts(time, uptime_ms()) {
            self.block_number().await?;
        }
        let stands_still = block <= self.highest_seen();
        let local_time = (self.pool.chain_id.get() != Some(&dev::CHAIN_ID)).then(unix_time);
        Ok(locked(&self.clock).read(time, stands_still, local_time, uptime_ms()))
    }

    /// The time of a block that is known to exist.
    pub(super) async fn time_of(&self, block: u64) -> Result<u64> {
        Ok(self.known_header(block).await?.timestamp.to())
    }

    /// Takes the block in which a node has read at `tag`, and turns from a node that is behind.
    pub(super) fn witness(&self, block: u64, tag: Block) -> bool {
        let keeps_up = locked(&self.height).witness(block, tag.is_pending(), uptime_ms());
        if !keeps_up {
            self.turn_to_next();
        }
        keeps_up
    }

    /// Notes that a block exists.
    pub(super) fn note_block(&self, block: u64) {
        locked(&self.height).note(block);
    }

    /// Leaves an endpoint that has stopped following the chain.
    pub(crate) async fn check_still_head(&self) {
        if self.pool.len() > 1 && locked(&self.height).take_check(uptime_ms()) {
            self.turn_to_furthest().await;
        }
    }

    async fn turn_to_furthest(&self) -> bool {
        self.pool.turn_to_furthest().await.inspect(|&head| self.note_block(head)).is_some()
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
            // A node that lags has some block for which it answers.
            let any_block = if block.is_number() { Block::Latest } else { block };
            if let Err(Error::NodeRefused(_)) = self.ask(request(&self.brief, any_block)).await {
                return Err(refusal);
            }
            sleep(lag_pause(3 * tries)).await;
        }
        self.ask(request(provider, block)).await
    }
}
