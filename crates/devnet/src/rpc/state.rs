//! All that the server keeps between requests.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use super::{filters::Filters, node::Node};
use crate::chain::Chain;

pub(super) struct State {
    pub node: Node,
    pub filters: Filters,
    pub snapshots: BTreeMap<u64, Node>,
    pub snapshots_taken: u64,
    /// Real time up to here has been added to the chain's clock.
    clock_read: Instant,
}

impl State {
    pub fn new(chain: Chain) -> Self {
        Self {
            node: Node::new(chain),
            filters: Filters::default(),
            snapshots: BTreeMap::new(),
            snapshots_taken: 0,
            clock_read: Instant::now(),
        }
    }

    /// Adds the real time that has passed to the chain's clock.
    pub fn catch_up(&mut self) {
        let seconds = self.clock_read.elapsed().as_secs();
        self.clock_read += Duration::from_secs(seconds);
        self.node.chain.advance_time(seconds);
    }
}
