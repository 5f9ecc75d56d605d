//! The keeper's figures, for Prometheus.

use std::sync::atomic::AtomicU64;

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::{Metric, Registry};

/// Each has no sample until it is first set, so that an alert takes no unknown balance for 0.
type Reading<T> = Family<[(&'static str, String); 0], Gauge<T, AtomicU64>>;
type Labelled = Family<[(&'static str, String); 1], Gauge<u64, AtomicU64>>;

pub struct Metrics {
    pub seals: Counter,
    pub closes: Counter,
    pub prizes: Counter,
    pub renewals: Counter,
    pub rounds_saved: Counter,
    pub healthy: Gauge,
    pub trouble: Labelled,
    pub balance_wei: Reading<f64>,
    pub spent_wei: Reading<f64>,
    pub program_seconds_left: Labelled,
    pub supply: Reading<u64>,
    pub arriving_tokens: Reading<u64>,
    pub pot_wei: Reading<f64>,
    pub treasury_wei: Reading<f64>,
    pub seconds_since_mint: Reading<u64>,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("dungeon_miners");
        let to = &mut registry;
        Self {
            seals: add(to, "seals", "Seals sent"),
            closes: add(to, "closes", "Seasons closed"),
            prizes: add(to, "prizes", "Prizes paid"),
            renewals: add(to, "renewals", "Programs kept alive or restarted"),
            rounds_saved: add(to, "rounds_saved", "Beacon rounds saved"),
            healthy: add(to, "healthy", "1 while /health gives 200"),
            trouble: add(to, "trouble", "1 while there is trouble of this kind"),
            balance_wei: add(to, "balance_wei", "What the keeper's account holds"),
            spent_wei: add(to, "spent_wei", "What it has spent in the last 24 hours"),
            program_seconds_left: add(to, "program_seconds_left", "The time until it expires"),
            supply: add(to, "supply", "Miners minted"),
            arriving_tokens: add(to, "arriving_tokens", "Miners that are still arriving"),
            pot_wei: add(to, "pot_wei", "What is still to be won, or to be claimed"),
            treasury_wei: add(to, "treasury_wei", "What the game holds for its treasury"),
            seconds_since_mint: add(to, "seconds_since_mint", "The age of the newest Miner"),
            registry,
        }
    }

    pub fn text(&self) -> String {
        let mut all = String::new();
        prometheus_text::encode(&mut all, &self.registry).expect("a string takes any text");
        all
    }
}

fn add<M: Metric + Clone + Default>(to: &mut Registry, name: &str, help: &str) -> M {
    let metric = M::default();
    to.register(name, help, metric.clone());
    metric
}
