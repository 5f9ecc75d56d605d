//! A server on a loopback port, with threads of its own.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::Arc,
    thread::{self, JoinHandle},
    time::Duration,
};

use tokio::{
    net::TcpListener,
    runtime,
    task::{self, AbortHandle},
    time::{self, MissedTickBehavior},
};

use super::{api::Api, http, relay};
use crate::chain::Chain;

/// How many requests are worked on at once. The rest wait.
const WORKERS: usize = 16;

const HEADER_TIME: Duration = Duration::from_secs(120);

/// A server's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Config {
    /// The port on 127.0.0.1: 8547 by default, or 0 for any that is free.
    pub port: u16,
    /// The time between blocks. Without one, or with zero, each transaction gets a block at once.
    pub block_time: Option<Duration>,
}

impl Default for Config {
    fn default() -> Self {
        Self { port: 8547, block_time: None }
    }
}

/// A running server. Dropping it stops it and frees its port.
pub struct Server {
    api: Arc<Api>,
    address: SocketAddr,
    listening: AbortHandle,
    thread: Option<JoinHandle<()>>,
}

impl Server {
    /// Starts to serve `chain`. The port accepts requests by the time that this returns.
    ///
    /// # Errors
    ///
    /// If the port can't be bound.
    pub fn start(chain: Chain, config: Config) -> io::Result<Self> {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, config.port))?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let mut builder = runtime::Builder::new_current_thread();
        let runtime = builder.enable_all().max_blocking_threads(WORKERS).build()?;
        let listener = {
            let _context = runtime.enter();
            TcpListener::from_std(listener)?
        };

        let api = Arc::new(Api::new(chain));
        if let Some(period) = config.block_time.filter(|period| !period.is_zero()) {
            api.state().node.automine = false;
            runtime.spawn(make_blocks(Arc::clone(&api), period));
        }
        let routes = http::routes(Arc::clone(&api));
        let accepting = runtime.spawn(http::serve(listener, routes, HEADER_TIME));
        let listening = accepting.abort_handle();
        let thread = thread::Builder::new().name("devnet".into()).spawn(move || {
            runtime.block_on(accepting).ok();
            runtime.shutdown_background();
        })?;
        Ok(Self { api, address, listening, thread: Some(thread) })
    }

    /// Its address, such as `http://127.0.0.1:8547`.
    pub fn url(&self) -> String {
        format!("http://{}", self.address)
    }

    /// Where it serves the rounds of its own drand network, as a relay does.
    pub fn beacon_url(&self) -> String {
        relay::url(&self.url())
    }

    /// Reads or changes the chain between requests. Clients see its transactions like any others.
    pub fn with_chain<T>(&self, change: impl FnOnce(&mut Chain) -> T) -> T {
        self.api.with_chain(change)
    }

    /// Serves until the process ends.
    pub fn wait(&self) -> ! {
        loop {
            thread::park();
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listening.abort();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

async fn make_blocks(api: Arc<Api>, period: Duration) {
    let mut ticks = time::interval(period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    // The first tick is immediate.
    ticks.tick().await;
    loop {
        ticks.tick().await;
        let api = Arc::clone(&api);
        task::spawn_blocking(move || api.state().node.mine_block()).await.ok();
    }
}
