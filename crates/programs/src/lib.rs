//! The compiled Dungeon Miners programs, and the settings that a game is constructed with.
//!
//! The WASM is committed, so that an installed command carries it and needs no wasm32 toolchain.
//! `scripts/build-programs.sh` writes it, and the test command checks it against the source.
#![forbid(unsafe_code)]

#[cfg(feature = "devnet")]
pub mod devnet;
mod releases;
mod settings;

pub use releases::THIS_RELEASE;
pub use settings::{Settings, beacon_constructor_args};

/// A deployable program of this release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program {
    /// Its folder in `contracts/`, and its key in a deployment file.
    pub name: &'static str,
    /// What `cargo stylus` deploys, decompressed and less the `project_hash` section.
    pub wasm: &'static [u8],
}

/// The tokens, the mint and the pot.
pub const GAME: Program = Program { name: "game", wasm: include_bytes!("../wasm/game.wasm") };

/// The metadata and the map.
pub const RENDERER: Program =
    Program { name: "renderer", wasm: include_bytes!("../wasm/renderer.wasm") };

/// The portraits of Miners whose run is over.
pub const PORTRAITS: Program =
    Program { name: "portraits", wasm: include_bytes!("../wasm/portraits.wasm") };

/// Timed tasks for finished Miners, and the resources that they bring back.
pub const EXPEDITIONS: Program =
    Program { name: "expeditions", wasm: include_bytes!("../wasm/expeditions.wasm") };

/// Hero training.
pub const TRAINING: Program =
    Program { name: "training", wasm: include_bytes!("../wasm/training.wasm") };

/// Verifies a drand network's signatures.
pub const BEACON: Program = Program { name: "beacon", wasm: include_bytes!("../wasm/beacon.wasm") };

/// Every program.
pub const PROGRAMS: &[Program] = &[GAME, RENDERER, PORTRAITS, BEACON, EXPEDITIONS, TRAINING];
