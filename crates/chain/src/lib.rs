//! How an Arbitrum chain stores, deploys and activates Stylus programs, and the [`deployment`] file
//! that says where a game is.
//!
//! The client reads real chains with these items, and the devnet builds its own with them. Nothing
//! here runs WASM or makes a request.
#![forbid(unsafe_code)]

pub mod cache;
mod chains;
pub mod code;
pub mod deployer;
pub mod deployment;
pub mod dev;
mod system;
pub mod text;

pub use chains::{KNOWN_CHAINS, KnownChain, chain_name};
pub use code::ProgramError;
pub use deployer::{CREATE2_FACTORY, STYLUS_DEPLOYER, StylusDeployer};
pub use system::{
    ARB_OWNER_PUBLIC, ARB_SYS, ARB_WASM, ArbOwnerPublic, ArbSys, ArbWasm, HISTORY,
    PAYABLE_ACTIVATION_GAS, SEQUENCER,
};
