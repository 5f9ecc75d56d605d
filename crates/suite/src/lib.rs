//! The compiled Dungeon Miners programs, deployed on the devnet.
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

use alloy_primitives::Address;
use alloy_sol_types::SolValue;
use dungeon_miners_devnet::{Chain, DeployError};
pub use dungeon_miners_programs::{
    EXPEDITIONS, GAME, PORTRAITS, PROGRAMS, Program, RENDERER, Settings, TRAINING,
};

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
