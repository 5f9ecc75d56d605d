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
//! | Read it whole, and know how fresh that is | [`GameView`] |
//! | Follow the game | [`Feed`] |
//! | Claim, seal and close seasons unattended | [`Keeper`] |
//! | Read the beacon's rounds | [`Beacon`] |
//! | Play expeditions and hero training | [`expansions`] |
//! | Check and renew the programs | [`health`] |
//! | List every movement of its ETH | [`statement`] |
//! | Deploy a game | [`deploy`] |
//! | Seal what waits in an earlier release's contracts | [`earlier`] |
//!
//! Each module uses only those to its left and those in the rows above it:
//!
//! | Layer | Modules |
//! |---|---|
//! | Values | `rules`, `life`, `tokens`, `endpoint`, `files`, `store`, `error`, `receipts`, `notice` |
//! | A chain | `node`, `kept`, `programs`, `contract`, `sender`, `earlier`, `beacon` |
//! | Reading a game | `snapshot`, `prizes`, `history`, `mining`, `game`, `locator`, `feed` |
//! | Playing it | `player`, `expansions`, `keeper` |
//! | Running it | `deploy`, `health`, `statement` |
#![forbid(unsafe_code)]

mod beacon;
mod contract;
pub mod deploy;
pub mod earlier;
mod endpoint;
mod error;
pub mod expansions;
mod feed;
pub mod files;
mod game;
pub mod health;
mod history;
mod keeper;
mod kept;
mod life;
mod locator;
mod mining;
mod node;
mod notice;
mod player;
mod prizes;
mod programs;
mod receipts;
mod rules;
mod sender;
mod snapshot;
pub mod statement;
mod store;
mod tokens;

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use dungeon_miners_decisions::endpoint::CALLS_AT_ONCE;
use futures_util::{StreamExt, TryStreamExt, stream};

pub use alloy_eips::BlockNumberOrTag as Block;
pub use alloy_primitives::{Address, B256, U256};
pub use alloy_signer_local::PrivateKeySigner;
pub use dungeon_miners_abi as abi;
pub use dungeon_miners_chain::deployment::Deployment;
pub use dungeon_miners_decisions::fairness::Fairness;
pub use dungeon_miners_decisions::job;
pub use dungeon_miners_decisions::stakes::Win;
pub use dungeon_miners_drand as drand;
pub use dungeon_miners_engine as engine;

pub use self::beacon::{Beacon, RelayOutage, Round, ServedRounds};
pub use self::contract::Contract;
pub use self::endpoint::{Endpoint, InvalidEndpoint};
pub use self::error::{Error, Refusal, Result, Unsigned};
pub use self::feed::{Event, Feed};
pub use self::game::{Game, GameView};
pub use self::history::PastPayout;
pub use self::keeper::{DutyOutcome, Keeper, KeeperPoll};
pub use self::locator::{Locator, read_deployment};
pub use self::mining::{Challenge, Found, Rig};
pub use self::node::Node;
pub use self::notice::Notice;
pub use self::player::{ClosedSeason, FoundClaim, Gift, Mint, Player, Withdrawal, mint_calldata};
pub use self::prizes::{Prizes, Stake};
pub use self::receipts::{Claim, EarlierTransaction, Fate, Payout, RoundSeal, Sent};
pub use self::rules::Rules;
pub use self::sender::{Fees, Sender};
pub use self::snapshot::{Books, Snapshot};
pub use self::tokens::{OutOfDate, Reach, Step, Token, Tokens};

/// No lock here is held across anything that could leave its value half changed.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The results of these reads, in order, of which a few are under way at a time.
async fn side_by_side<T>(reads: Vec<impl Future<Output = Result<T>>>) -> Result<Vec<T>> {
    stream::iter(reads).buffered(CALLS_AT_ONCE).try_collect().await
}

/// Milliseconds on a clock that never goes back, from 1.
fn uptime_ms() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    1 + START.elapsed().as_millis() as u64
}

fn unix_time() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs()
}
