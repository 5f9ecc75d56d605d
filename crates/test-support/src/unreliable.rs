//! An endpoint on loopback that stands before a devnet, and fails as public ones do.
//!
//! Rust tests start an [`Unreliable`]. Browser tests run the `unreliable-endpoint` command, and
//! steer it with these methods:
//!
//! | Method | Parameter | Effect |
//! |---|---|---|
//! | `unreliable_set` | [`Faults`], in camel case | Replaces the faults |
//! | `unreliable_all` | A seed | Sets [`Faults::all`] |
//! | `unreliable_calls` | | Counts the calls by method, and the answers' `bytes`, since it was last asked |
//!
//! Neither they nor a dev chain's own methods are failed or counted.

mod faults;
mod gateway;
mod lag;
mod reorg;
mod server;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use self::faults::Faults;
use self::gateway::Gateway;
pub use self::server::{Reply, post, serve};

/// Serves HTTP and WebSocket until the process ends.
pub struct Unreliable {
    /// Its HTTP URL.
    pub url: String,
    gateway: Arc<Gateway>,
}

impl Unreliable {
    /// Stands before the devnet at `upstream`.
    pub fn start(upstream: &str, faults: Faults) -> Self {
        let gateway = Arc::new(Gateway::new(upstream, faults));
        let served = Arc::clone(&gateway);
        Self { url: serve(move |request| served.answer(request)), gateway }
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
