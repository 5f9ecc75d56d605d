//! Log queries, and the filters that clients poll.

use std::collections::BTreeMap;

use alloy_rpc_types_eth::{Filter, FilterBlockOption};
use serde_json::{Value, json};

use super::{
    error::{Answer, Error},
    node::Node,
    views::{Block, quantity},
};

const MAX_LOGS: usize = 50_000;
/// Past this many, the oldest filter is removed.
const MAX_FILTERS: usize = 256;
/// A block filter that has fallen further behind gets only the newest.
const MAX_NEW_BLOCKS: u64 = 1024;

pub(super) fn logs(node: &Node, filter: &Filter) -> Answer {
    let (from, to) = range(node, filter)?;
    logs_between(node, filter, from, to)
}

fn range(node: &Node, filter: &Filter) -> Answer<(u64, u64)> {
    match filter.block_option {
        FilterBlockOption::AtBlockHash(hash) => {
            let number = node.find(hash.into()).ok_or_else(|| Error::refused("unknown block"))?;
            Ok((number, number))
        }
        FilterBlockOption::Range { from_block, to_block } => {
            let [from, to] = [from_block, to_block].map(|tag| node.number(tag.unwrap_or_default()));
            // A poller may ask for what follows the newest block before there is any.
            if from > to && to_block.is_some_and(|tag| tag.is_number()) {
                return Err(Error::bad_params("invalid block range: fromBlock is after toBlock"));
            }
            Ok((from, to))
        }
    }
}

fn logs_between(node: &Node, filter: &Filter, from: u64, to: u64) -> Answer {
    let mut found = Vec::new();
    for span in node.chain.ledger.spans(from, to) {
        if span.txs.iter().flat_map(|tx| &tx.logs).any(|log| filter.matches(log)) {
            let block = Block::in_span(node, span, span.last);
            found.extend(block.logs().filter(|log| filter.matches(&log.inner)));
        }
        if found.len() > MAX_LOGS {
            return Err(Error::over_limit(format_args!(
                "query returned more than {MAX_LOGS} results"
            )));
        }
    }
    Ok(json!(found))
}

struct Watch {
    /// `None` watches for blocks.
    logs: Option<Filter>,
    next_block: u64,
}

#[derive(Default)]
pub(super) struct Filters {
    watches: BTreeMap<u64, Watch>,
    installed: u64,
}

impl Filters {
    pub fn watch_logs(&mut self, node: &Node, filter: Filter) -> Answer {
        range(node, &filter)?;
        Ok(self.install(node, Some(filter)))
    }

    pub fn watch_blocks(&mut self, node: &Node) -> Value {
        self.install(node, None)
    }

    /// What has been mined since the last poll.
    pub fn changes(&mut self, node: &Node, id: u64) -> Answer {
        let watch = self.watches.get_mut(&id).ok_or_else(not_found)?;
        let head = node.chain.block_number();
        let next = std::mem::replace(&mut watch.next_block, head + 1);
        let Some(filter) = &watch.logs else {
            let blocks = next.max((head + 1).saturating_sub(MAX_NEW_BLOCKS))..=head;
            return Ok(blocks.map(|number| json!(node.chain.block_hash(number))).collect());
        };
        let (from, to) = (filter.get_from_block().unwrap_or(0), range(node, filter)?.1);
        logs_between(node, filter, from.max(next), to)
    }

    pub fn logs(&self, node: &Node, id: u64) -> Answer {
        logs(
            node,
            self.watches.get(&id).and_then(|watch| watch.logs.as_ref()).ok_or_else(not_found)?,
        )
    }

    pub fn remove(&mut self, id: u64) -> bool {
        self.watches.remove(&id).is_some()
    }

    fn install(&mut self, node: &Node, logs: Option<Filter>) -> Value {
        if self.watches.len() == MAX_FILTERS {
            self.watches.pop_first();
        }
        self.installed += 1;
        self.watches
            .insert(self.installed, Watch { logs, next_block: node.chain.block_number() + 1 });
        quantity(self.installed)
    }
}

fn not_found() -> Error {
    Error::refused("filter not found")
}
