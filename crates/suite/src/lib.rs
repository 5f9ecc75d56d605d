//! The compiled Dungeon Miners programs, and their deployment on the devnet.
//!
//! The WASM is committed, so that an installed command carries it and needs no wasm32 toolchain.
//! `scripts/build-programs.sh` writes it, and the test command checks it against the source.
//!
//! ```
//! use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS};
//! use dungeon_miners_suite::{Settings, deploy};
//!
//! let operator = DEV_ACCOUNTS[0].address;
//! let mut chain = Chain::new();
//! let suite = deploy(&mut chain, operator, &Settings::dev(operator))?;
//! assert!(!chain.code(suite.game).is_empty());
//! # Ok::<(), dungeon_miners_devnet::DeployError>(())
//! ```
#![forbid(unsafe_code)]

use std::num::NonZeroU64;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolValue;
use dungeon_miners_devnet::{Chain, DeployError};
use dungeon_miners_engine::prize::Price;
use dungeon_miners_engine::{Curve, Entropy};

/// A deployable program of this release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Program {
    /// Its folder in `contracts/`, and its key in a deployment file.
    pub name: &'static str,
    /// What `cargo stylus` deploys, decompressed and less the `project_hash` section.
    pub wasm: &'static [u8],
}

/// The tokens, the mint and the pot.
pub const GAME: Program = Program { name: "game", wasm: include_bytes!("../programs/game.wasm") };

/// The metadata and the map.
pub const RENDERER: Program =
    Program { name: "renderer", wasm: include_bytes!("../programs/renderer.wasm") };

/// The portraits of Miners whose run is over.
pub const PORTRAITS: Program =
    Program { name: "portraits", wasm: include_bytes!("../programs/portraits.wasm") };

/// Timed tasks for finished Miners, and the resources that they bring back.
pub const EXPEDITIONS: Program =
    Program { name: "expeditions", wasm: include_bytes!("../programs/expeditions.wasm") };

/// Hero training.
pub const TRAINING: Program =
    Program { name: "training", wasm: include_bytes!("../programs/training.wasm") };

/// Every program.
pub const PROGRAMS: &[Program] = &[GAME, RENDERER, PORTRAITS, EXPEDITIONS, TRAINING];

/// What a game's constructor fixes, besides its renderer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Receives what the pot does not.
    pub treasury: Address,
    /// The price of a mint without an item.
    pub price: Price,
    /// The expected number of hashes for one mint.
    pub difficulty: NonZeroU64,
    /// How fast monsters grow.
    pub curve: Curve,
    /// Where chance comes from.
    pub entropy: Entropy,
}

impl Settings {
    /// The defaults for a dev chain: the standard price and curve, easy mining, instant hashes.
    pub const fn dev(treasury: Address) -> Self {
        Self {
            treasury,
            price: Price::STANDARD,
            difficulty: NonZeroU64::new(100_000).unwrap(),
            curve: Curve::Standard,
            entropy: Entropy::Instant,
        }
    }

    /// The ABI-encoded arguments of the game's constructor.
    pub fn constructor_args(&self, renderer: Address) -> Vec<u8> {
        let (price, difficulty) = (U256::from(self.price.wei()), self.difficulty.get());
        // `SolValue` has no `uint8`, and every unsigned width encodes alike.
        let (curve, entropy) = (u16::from(self.curve.id()), u16::from(self.entropy.id()));
        (self.treasury, renderer, price, difficulty, curve, entropy).abi_encode_params()
    }
}

/// The addresses of a game and its renderers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suite {
    /// The [`GAME`].
    pub game: Address,
    /// The [`RENDERER`].
    pub renderer: Address,
    /// The [`PORTRAITS`].
    pub portraits: Address,
}

/// Deploys, activates and constructs a game and its renderers, by ordinary transactions from `from`.
///
/// # Errors
///
/// If `from` can't pay the activation fees, or a constructor refuses the settings.
pub fn deploy(chain: &mut Chain, from: Address, settings: &Settings) -> Result<Suite, DeployError> {
    let portraits = chain.deploy(from, PORTRAITS.wasm, None)?;
    let renderer = chain.deploy(from, RENDERER.wasm, Some(&portraits.abi_encode()))?;
    let game = chain.deploy(from, GAME.wasm, Some(&settings.constructor_args(renderer)))?;
    Ok(Suite { game, renderer, portraits })
}

/// The addresses of the two games that import a game's Miners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expansions {
    /// The [`EXPEDITIONS`].
    pub expeditions: Address,
    /// The [`TRAINING`].
    pub training: Address,
}

/// Deploys the expansions beside `game`, which anyone may do at any time.
///
/// # Errors
///
/// If `from` can't pay the activation fees, or `game` is not one.
pub fn deploy_expansions(
    chain: &mut Chain,
    from: Address,
    game: Address,
) -> Result<Expansions, DeployError> {
    let expeditions = chain.deploy(from, EXPEDITIONS.wasm, Some(&game.abi_encode()))?;
    let training = chain.deploy(from, TRAINING.wasm, Some(&expeditions.abi_encode()))?;
    Ok(Expansions { expeditions, training })
}
