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

mod build;

use alloy_primitives::Address;
use dungeon_miners_devnet::{Chain, DeployError};
pub use dungeon_miners_programs::{
    BEACON, BEACON_GAME, EXPEDITIONS, GAME, PORTRAITS, PROGRAMS, Program, RENDERER, Settings,
    TRAINING,
};

pub use self::build::Build;

/// The addresses of a game and its renderers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Suite {
    /// The [`GAME`] or the [`BEACON_GAME`].
    pub game: Address,
    /// The [`RENDERER`].
    pub renderer: Address,
    /// The [`PORTRAITS`].
    pub portraits: Address,
    /// The [`BEACON`] of a beacon game.
    pub beacon: Option<Address>,
}

/// Deploys, activates and constructs a game and its renderers, by ordinary transactions from `from`.
///
/// # Errors
///
/// If `from` can't pay the activation fees, or a constructor refuses the settings.
pub fn deploy(chain: &mut Chain, from: Address, settings: &Settings) -> Result<Suite, DeployError> {
    Build::default().deploy(chain, from, settings)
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
    Build::default().deploy_expansions(chain, from, game)
}
