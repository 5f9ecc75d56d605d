//! All that the server keeps between requests.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::{Duration, Instant},
};

use alloy_primitives::Address;
use dungeon_miners_chain::dev::DEV_ACCOUNTS;

use super::{filters::Filters, node::Node};
use crate::chain::Chain;

pub(super) struct State {
    pub node: Node,
    pub filters: Filters,
    pub unlocked: Unlocked,
    pub snapshots: BTreeMap<u64, Node>,
    pub snapshots_taken: u64,
    /// Whether the chain's clock moves only when it is told to.
    pub is_clock_stopped: bool,
    /// Real time up to here has been added to the chain's clock.
    clock_read: Instant,
}

/// The accounts that may send without a signature, besides the dev accounts.
#[derive(Default)]
pub(super) struct Unlocked {
    pub impersonated: BTreeSet<Address>,
    pub is_everybody: bool,
}

impl Unlocked {
    pub fn has(&self, address: Address) -> bool {
        let is_dev_account = DEV_ACCOUNTS.iter().any(|account| account.address == address);
        self.is_everybody || is_dev_account || self.impersonated.contains(&address)
    }
}

impl State {
    pub fn new(chain: Chain) -> Self {
        Self {
            node: Node::new(chain),
            filters: Filters::default(),
            unlocked: Unlocked::default(),
            snapshots: BTreeMap::new(),
            snapshots_taken: 0,
            is_clock_stopped: false,
            clock_read: Instant::now(),
        }
    }

    /// Adds the real time that has passed to the chain's clock.
    pub fn catch_up(&mut self) {
        let seconds = self.clock_read.elapsed().as_secs();
        self.clock_read += Duration::from_secs(seconds);
        if !self.is_clock_stopped {
            self.node.chain.advance_time(seconds);
        }
    }
}
