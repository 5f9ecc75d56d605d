//! The times and hashes of past blocks, which every node keeps.

use std::collections::{BTreeMap, BTreeSet};

use alloy_primitives::{B256, U64};
use alloy_provider::Provider;
use alloy_rpc_client::BatchRequest;
use alloy_rpc_types_eth::Log;
use dungeon_miners_decisions::endpoint::request_size::RequestSize;

use super::Header;
use crate::{Node, Result};

const BATCHES: &[u64] = &[100, 10, 3, 1];

/// Some nodes give a log no time, and some a time of 0.
pub(crate) fn logged_time(log: &Log) -> Option<u64> {
    log.block_timestamp.filter(|&time| time != 0)
}

/// Asks for as many blocks at once as the endpoint allows.
pub(crate) struct BlockTimes<'a> {
    node: &'a Node,
    batch: RequestSize,
}

impl<'a> BlockTimes<'a> {
    pub fn new(node: &'a Node) -> Self {
        Self { node, batch: RequestSize::new(BATCHES) }
    }

    /// Sets each time that is 0 to that of the block beside it.
    pub async fn fill(&mut self, times: impl Iterator<Item = (u64, &mut u64)>) -> Result<()> {
        let missing = Vec::from_iter(times.filter(|(_, time)| **time == 0));
        let blocks = Vec::from_iter(BTreeSet::from_iter(missing.iter().map(|&(block, _)| block)));
        let mut found = BTreeMap::new();
        while let left @ [_, ..] = &blocks[found.len()..] {
            let asked = &left[..left.len().min(self.batch.size() as usize)];
            let headers = match *asked {
                [block] => vec![self.node.known_header(block).await?],
                _ => self.try_batch(asked).await,
            };
            if headers.len() == asked.len() {
                self.batch.succeed(asked.len() as u64);
            } else {
                self.batch.shrink_below(asked.len() as u64);
            }
            found.extend(asked.iter().zip(headers).map(|(&at, it)| (at, it.timestamp.to::<u64>())));
        }
        missing.into_iter().for_each(|(block, time)| *time = found[&block]);
        Ok(())
    }

    /// The headers up to the first that it does not get.
    async fn try_batch(&self, blocks: &[u64]) -> Vec<Header> {
        let mut batch = BatchRequest::new(self.node.brief.client());
        let add = |&block| batch.add_call("eth_getBlockByNumber", &(U64::from(block), false)).ok();
        let answers = Vec::from_iter(blocks.iter().map_while(add));
        let mut headers = Vec::new();
        if batch.send().await.is_ok() {
            for answer in answers {
                let Ok(Some(header)) = answer.await else { break };
                headers.push(header);
            }
        }
        headers
    }
}

impl Node {
    /// For a block that the endpoint has shown to exist.
    pub(crate) async fn known_header(&self, block: u64) -> Result<Header> {
        self.header(block).await?.ok_or_else(|| self.garbled(format!("it has no block {block}")))
    }

    /// Whether the chain still has this block, and so all before it.
    pub(crate) async fn has_block(&self, block: u64, hash: B256) -> Result<bool> {
        Ok(self.header(block).await?.is_some_and(|header| header.hash == hash))
    }
}
