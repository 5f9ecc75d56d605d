//! An endpoint and a drand relay on one loopback port, which stand before a devnet and fail as
//! public ones do.
//!
//! Rust tests start an [`Unreliable`]. Browser tests run the `unreliable-endpoint` command, and
//! steer it with these methods:
//!
//! | Method | Parameter | Effect |
//! |---|---|---|
//! | `unreliable_set` | [`Faults`], in camel case | Replaces the faults |
//! | `unreliable_all` | A seed | Sets [`Faults::all`] |
//! | `unreliable_worst` | A seed | Sets [`Faults::worst`] and [`RelayFaults::all`] |
//! | `unreliable_relay` | [`RelayFaults`], in camel case | Replaces the relay's faults |
//! | `unreliable_strikes` | | Counts how often each fault has struck |
//! | `unreliable_calls` | | Counts the calls by method, and the answers' `bytes`, since it was last asked |
//!
//! Neither they nor a dev chain's own methods are failed or counted.

mod dialect;
mod faults;
mod gateway;
mod lag;
mod limits;
mod luck;
mod relay;
mod reorg;
mod sequencer;
mod server;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::faults::{Faults, Reverts};
use self::gateway::Gateway;
pub use self::relay::{RelayFault, RelayFaults};
pub use self::server::{Reply, post, serve};

/// Serves HTTP and WebSocket until the process ends.
pub struct Unreliable {
    /// Its HTTP URL.
    pub url: String,
    /// The URL of its relay, which is well until it is given faults of its own.
    pub relay_url: String,
    gateway: Arc<Gateway>,
}

impl Unreliable {
    /// Stands before the devnet at `upstream`.
    pub fn start(upstream: &str, faults: Faults) -> Self {
        let gateway = Arc::new(Gateway::new(upstream, faults));
        let (node, relay) = (Arc::clone(&gateway), Arc::clone(&gateway));
        let url = server::serve_with_pages(
            move |request| node.answer(request),
            move |path| relay.relay.answer(path),
        );
        Self { relay_url: format!("{url}/relay"), url, gateway }
    }

    /// Replaces the relay's faults.
    pub fn set_relay(&self, faults: RelayFaults) {
        self.gateway.relay.set(faults);
    }

    /// Replaces the faults. A reorg that is under way happens first.
    pub fn set(&self, faults: Faults) {
        self.gateway.set(faults);
    }

    /// The calls by method, and the answers' `bytes`, since this was last asked.
    pub fn take_counts(&self) -> BTreeMap<String, u64> {
        self.gateway.take_counts()
    }

    /// How often each fault has struck.
    pub fn strikes(&self) -> BTreeMap<&'static str, u64> {
        self.gateway.strikes()
    }
}
