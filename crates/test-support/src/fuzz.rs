//! What each fuzz target starts from, and what it checks.
//!
//! libFuzzer drives these from `fuzz/`, and this crate's own tests run each for a moment.

mod beacon;
mod calldata;
mod expansions;
mod game;
mod programs;
mod rpc;

use std::{fs, path::Path};

/// One thing to fuzz.
pub struct Target {
    /// Its name for `cargo fuzz run`.
    pub name: &'static str,
    /// Inputs that are well formed, and so reach deep.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Runs any input, and panics if it finds a fault.
    pub check: fn(&[u8]),
}

impl Target {
    /// Puts the seeds in this target's corpus, under the fuzz package at `root`.
    ///
    /// # Panics
    ///
    /// If they can't be written.
    pub fn write_seeds(&self, root: &str) {
        let corpus = Path::new(root).join("corpus").join(self.name);
        fs::create_dir_all(&corpus).expect("the corpus folder can be made");
        for (index, seed) in (self.seeds)().iter().enumerate() {
            fs::write(corpus.join(format!("seed-{index}")), seed).expect("a seed can be written");
        }
    }
}

/// A module, or packed code, for the devnet to activate and run.
pub const WASM: Target =
    Target { name: "wasm", seeds: programs::wasm_seeds, check: programs::check_wasm };

/// A list of hostios to call, with any arguments.
pub const HOSTIOS: Target =
    Target { name: "hostios", seeds: programs::hostio_seeds, check: programs::check_hostios };

/// A JSON-RPC request body.
pub const RPC: Target = Target { name: "rpc", seeds: rpc::seeds, check: rpc::check };

/// A sender, a payment and calldata for a game of either kind in which Miners have escaped, for one
/// that can be closed or shut down, or for one that has been.
pub const GAME: Target = Target { name: "game", seeds: game::seeds, check: game::check };

/// Calldata for the beacon.
pub const BEACON: Target = Target { name: "beacon", seeds: beacon::seeds, check: beacon::check };

/// Calldata for the renderer.
pub const RENDERER: Target =
    Target { name: "renderer", seeds: calldata::renderer_seeds, check: calldata::check_renderer };

/// Calldata for the portraits.
pub const PORTRAITS: Target =
    Target { name: "portraits", seeds: calldata::portrait_seeds, check: calldata::check_portraits };

/// A sender and calldata for the expeditions, with a task to collect and riches to spend.
pub const EXPEDITIONS: Target = Target {
    name: "expeditions",
    seeds: expansions::expedition_seeds,
    check: expansions::check_expeditions,
};

/// A sender and calldata for hero training, with a training to collect.
pub const TRAINING: Target = Target {
    name: "training",
    seeds: expansions::training_seeds,
    check: expansions::check_training,
};
