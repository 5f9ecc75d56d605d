//! Finds a Dungeon Miners game, reads it, mines, sends and follows it.
//!
//! A [`Locator`] opens a [`Game`], which reads. A [`Player`] is a game and a key, and sends. Every
//! failure is an [`Error`] with its values, and nothing is printed: a caller that wants to show
//! progress listens for [`Notice`]s. It runs on Tokio, over alloy's provider.
//! Give the locator a [data folder](Locator::data_folder), and a payment outlives the process.
//!
//! ```no_run
//! use dungeon_miners_client::{Locator, Player, PrivateKeySigner, Rig};
//!
//! # async fn play(key: PrivateKeySigner) -> dungeon_miners_client::Result<()> {
//! let game = Locator::new().deployment_file("deployment.json").open().await?;
//! let mint = Player::new(game.clone(), key).mint(Default::default(), Rig::default()).await?;
//!
//! let (token, tokens) = game.token(&game.snapshot().await?, mint.id).await?;
//! println!("Miner #{} has {} HP", mint.id, tokens.miner(&token).hp);
//! # Ok(())
//! # }
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Set fees, a spending cap or a wallet elsewhere | [`Sender`] |
//! | Follow the game | [`Feed`] |
//! | Claim and seal unattended | [`Keeper`] |
//! | Read a beacon game's rounds | [`Beacon`] |
//! | Play expeditions and hero training | [`expansions`] |
//! | Check and renew the programs | [`health`] |
//! | Deploy a game | [`deploy`] |
#![forbid(unsafe_code)]

mod beacon;
mod contract;
pub mod deploy;
mod error;
pub mod expansions;
mod feed;
mod game;
pub mod health;
mod history;
mod keeper;
mod locator;
mod mining;
mod node;
mod notice;
mod player;
mod prizes;
mod programs;
mod sender;
mod store;
mod tokens;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{SystemTime, UNIX_EPOCH};

pub use alloy_eips::BlockNumberOrTag as Block;
pub use alloy_primitives::{Address, B256, U256};
pub use alloy_signer_local::PrivateKeySigner;
pub use dungeon_miners_abi as abi;
pub use dungeon_miners_chain::deployment::Deployment;
pub use dungeon_miners_drand as drand;
pub use dungeon_miners_engine as engine;

pub use self::beacon::{Beacon, Round};
pub use self::contract::Contract;
pub use self::error::{Error, Refusal, Result};
pub use self::feed::{Event, Feed};
pub use self::game::{Game, Snapshot};
pub use self::history::Payout;
pub use self::keeper::{Chore, Keeper, Shift};
pub use self::locator::{Locator, read_deployment};
pub use self::mining::{Challenge, Found, Rig};
pub use self::node::{Endpoint, InvalidEndpoint, Node};
pub use self::notice::Notice;
pub use self::player::{Claim, Mint, Player, RoundSeal, TokenSeal, Withdrawal, mint_calldata};
pub use self::prizes::Prizes;
pub use self::sender::{Earlier, Fate, Fees, Sender, Sent, Unsigned};
pub use self::tokens::{Step, Token, Tokens};

/// No lock here is held across anything that could leave its value half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
