//! Reading the logs, a range at a time.

use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use alloy_primitives::Address;
use alloy_provider::Provider;
use alloy_rpc_types_eth::{Filter, Log};
use alloy_sol_types::SolEvent;
use dungeon_miners_decisions::endpoint::request_size::{LOG_RANGES, RequestSize};

use crate::{Error, Node, Notice, Result};

/// A search that takes longer stops, with `SearchUnfinished`.
const SEARCH_TIME: Duration = Duration::from_secs(30);

/// Picks a contract's events of one kind.
pub(crate) fn events_of<E: SolEvent>(contract: Address) -> Filter {
    Filter::new().address(contract).event_signature(E::SIGNATURE_HASH)
}

pub(crate) fn decoded<E: SolEvent>(log: &Log) -> Option<E> {
    E::decode_log_data(log.data()).ok()
}

/// Each step reads as many blocks as the endpoint allows. A node that lags may leave out the newest.
pub(crate) struct LogSearch<'a> {
    node: &'a Node,
    filter: Filter,
    range: RequestSize,
    end: Option<Instant>,
    steps: u32,
    max_steps: u32,
}

impl<'a> LogSearch<'a> {
    pub fn new(node: &'a Node, filter: Filter) -> Self {
        Self {
            node,
            filter,
            range: RequestSize::new(LOG_RANGES),
            end: Some(Instant::now() + SEARCH_TIME),
            steps: 0,
            max_steps: u32::MAX,
        }
    }

    /// Stops after this many steps too.
    pub fn within(self, max_steps: u32) -> Self {
        Self { max_steps, ..self }
    }

    /// Takes as long as it needs, for a caller that has no use for a part.
    pub fn unhurried(self) -> Self {
        Self { end: None, ..self }
    }

    /// The logs of the first of `blocks`, and the last block that it covered.
    pub async fn first_of(&mut self, blocks: RangeInclusive<u64>) -> Result<(Vec<Log>, u64)> {
        let (first, last) = blocks.into_inner();
        let (logs, count) = self.step(last - first + 1, |count| first..=first + count - 1).await?;
        Ok((logs, first + count - 1))
    }

    /// The logs of the last of `blocks`, and the first block that it covered.
    pub async fn last_of(&mut self, blocks: RangeInclusive<u64>) -> Result<(Vec<Log>, u64)> {
        let (first, last) = blocks.into_inner();
        let (logs, count) = self.step(last - first + 1, |count| last + 1 - count..=last).await?;
        Ok((logs, last + 1 - count))
    }

    /// Whether it took more than one step, so that its result is worth keeping.
    pub fn was_long(&self) -> bool {
        self.steps > 1
    }

    async fn step(
        &mut self,
        blocks_left: u64,
        pick: impl Fn(u64) -> RangeInclusive<u64>,
    ) -> Result<(Vec<Log>, u64)> {
        let node = self.node;
        if self.end.is_some_and(|end| Instant::now() > end) || self.steps == self.max_steps {
            return Err(Error::SearchUnfinished { blocks_left, range: self.range.size() });
        } else if self.was_long() {
            node.notify(Notice::SearchingLogs { blocks_left });
        }
        self.steps += 1;
        loop {
            let count = blocks_left.min(self.range.size());
            let filter = self.filter.clone().select(pick(count));
            let provider = if count > 1 { &node.brief } else { &node.patient };
            match node.ask(provider.get_logs(&filter)).await {
                Ok(logs) => {
                    self.range.succeed(count);
                    return Ok((logs, count));
                }
                Err(error)
                    if node.may_be_too_much(&error).await && self.range.shrink_below(count) => {}
                Err(error) => return Err(error),
            }
        }
    }
}
