//! Deploying a game and its expansions.
//!
//! A [`Plan`] says what is wanted. It is carried out as a [`Launch`] of the programs that this crate
//! carries, or by [`CargoStylus`] from a checkout. Either way nothing is spent until the chain and
//! every program are known to be fit, and each program is read back from the chain.

mod cargo_stylus;
mod checks;
mod launch;
mod pause;
mod plan;
mod quote;
mod treasury;

use alloy_primitives::Address;
use dungeon_miners_chain::{CREATE2_FACTORY, STYLUS_DEPLOYER, chain_name};
pub use dungeon_miners_programs::Settings;

pub use self::cargo_stylus::CargoStylus;
pub(crate) use self::launch::MAX_SALT;
pub use self::launch::{Launch, Step};
pub use self::pause::{InactiveCode, Pause};
pub use self::plan::Plan;
pub use self::quote::{Cost, Quote};
pub use self::treasury::TreasuryFlaw;
use crate::Error;

/// Why a deployment stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message explains its variant and its fields")]
pub enum DeployError {
    #[error(transparent)]
    Client(#[from] Error),
    #[error("the {given} program is given without the {needed} program that it uses")]
    MissingBase { given: &'static str, needed: &'static str },
    #[error("the game is on {}, but the endpoint is on {}", chain_name(*wanted), chain_name(*found))]
    WrongChain { found: u64, wanted: u64 },
    #[error("Stylus activations are paused on this chain, and this code is not active")]
    ActivationsPaused,
    #[error("the treasury {address} {flaw}. It can never be changed, so choose another")]
    UnfitTreasury { address: Address, flaw: TreasuryFlaw },
    #[error("this chain does not take programs over 24 KB: it needs ArbOS 60")]
    NoFragments,
    #[error("this chain has no StylusDeployer at {STYLUS_DEPLOYER}")]
    NoDeployer,
    #[error("this chain has no CREATE2 factory at {CREATE2_FACTORY}")]
    NoFactory,
    #[error("the {program} program would not activate on this chain: {cause}")]
    WouldNotActivate { program: &'static str, cause: Error },
    #[error("this chain already has {MAX_SALT} games with just these settings")]
    NoSaltLeft,
    #[error(
        "the game at {game} is an earlier release's instant or sealed game. It has no beacon, and \
         this release's expansions roll only from one"
    )]
    GameHasNoBeacon { game: Address },
    #[error("the game at {game} is from before seasons, so it has no lull")]
    GameHasNoLull { game: Address },
    #[error(
        "the {program} program at {address} is release {release}'s, and a new game can draw only \
         with its own release's"
    )]
    EarlierArt { program: &'static str, address: Address, release: &'static str },
    #[error("off a dev chain the beacon must be quicknet's, or its rounds could be foreseen")]
    UnsafeBeacon,
    #[error("cargo-stylus takes only an http:// or https:// endpoint")]
    NeedsHttp,
    #[error("cargo stylus {command} failed for the {program} program:\n{output}")]
    CargoStylus { command: &'static str, program: &'static str, output: String },
    #[error("the {program} program at {address} is not active")]
    Inactive { program: &'static str, address: Address },
    #[error("{view} on {address} gave {found}, not {wanted}")]
    Mismatch { address: Address, view: &'static str, found: String, wanted: String },
}

type Result<T> = std::result::Result<T, DeployError>;
