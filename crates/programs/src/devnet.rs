//! The programs, deployed on a devnet by ordinary transactions.
//!
//! ```
//! use dungeon_miners_chain::dev::DEV_ACCOUNTS;
//! use dungeon_miners_devnet::Chain;
//! use dungeon_miners_programs::{Settings, devnet::deploy};
//!
//! let operator = DEV_ACCOUNTS[0].address;
//! let mut chain = Chain::new();
//! let contracts = deploy(&mut chain, operator, &Settings::dev(operator))?;
//! assert!(!chain.code(contracts.game).is_empty());
//! # Ok::<(), dungeon_miners_devnet::DeployError>(())
//! ```

use alloy_primitives::Address;
use alloy_sol_types::SolValue;
use dungeon_miners_devnet::{Chain, DeployError};
use dungeon_miners_drand::DEV;

use crate::{
    BEACON, EXPEDITIONS, GAME, PORTRAITS, RENDERER, Settings, TRAINING, beacon_constructor_args,
};

/// The addresses of a game, and of the programs that it calls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contracts {
    /// The [`GAME`].
    pub game: Address,
    /// The [`RENDERER`].
    pub renderer: Address,
    /// The [`PORTRAITS`].
    pub portraits: Address,
    /// The [`BEACON`], which verifies the rounds of the [`DEV`] network.
    pub beacon: Address,
}

/// Deploys, activates and constructs a game and the programs that it calls.
///
/// # Errors
///
/// If `from` can't pay the activation fees, or a constructor refuses the settings.
pub fn deploy(
    chain: &mut Chain,
    from: Address,
    settings: &Settings,
) -> Result<Contracts, DeployError> {
    let portraits = chain.deploy(from, PORTRAITS.wasm, None)?;
    let renderer = chain.deploy(from, RENDERER.wasm, Some(&portraits.abi_encode()))?;
    let beacon = chain.deploy(from, BEACON.wasm, Some(&beacon_constructor_args(&DEV)))?;
    let game = chain.deploy(from, GAME.wasm, Some(&settings.constructor_args(renderer, beacon)))?;
    Ok(Contracts { game, renderer, portraits, beacon })
}

/// The addresses of the two games that import a game's Miners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
