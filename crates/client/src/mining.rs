//! The search for a nonce against a live game.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use alloy_primitives::{Address, B256, U256};
use dungeon_miners_abi::IDungeonMiners::{
    challengeCall, challengeOfCall, challengeOfReturn, challengeReturn,
};

use dungeon_miners_engine::mining::Window;
use dungeon_miners_pow::{self as pow, Job, Kernel, Progress};
use tokio::sync::oneshot;
use tokio::time::sleep;

use crate::{Block, Contract, Error, Notice, Result, Snapshot, earlier};

/// How often the game is asked whether somebody else has minted.
const CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// How to mine. By default: on every core, with the fastest kernel.
#[derive(Clone, Copy, Debug)]
pub struct Rig {
    /// How many threads search.
    pub threads: NonZeroUsize,
    /// The Keccak code that they run.
    pub kernel: Kernel,
}

impl Default for Rig {
    fn default() -> Self {
        let threads = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self { threads, kernel: Kernel::best() }
    }
}

/// What a mint must solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Challenge {
    /// The hash that the work builds on. A nonce is good until this changes.
    pub prev: B256,
    /// Where the work must fall.
    pub window: Window,
    /// In a beacon game, how often the sender has minted. Only its own mint ends such a challenge.
    pub turn: Option<U256>,
}

impl From<challengeReturn> for Challenge {
    fn from(challengeReturn { prev, low, high }: challengeReturn) -> Self {
        Self {
            prev,
            window: Window { low: low.to_be_bytes(), high: high.to_be_bytes() },
            turn: None,
        }
    }
}

impl From<challengeOfReturn> for Challenge {
    fn from(challengeOfReturn { turn, prev, low, high }: challengeOfReturn) -> Self {
        Self { turn: Some(turn), ..challengeReturn { prev, low, high }.into() }
    }
}

impl Challenge {
    /// The search for `sender`'s nonce. Searches with different prefixes share no nonce.
    pub fn job(&self, sender: Address, prefix: u64) -> Job {
        Job::new(sender.into(), self.prev.0, self.window, prefix)
    }
}

/// A nonce, and what it took.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Found {
    /// The nonce.
    pub nonce: U256,
    /// What it solves.
    pub challenge: Challenge,
    /// The work done, searches that were overtaken included.
    pub progress: Progress,
}

/// Starts over whenever a mint voids the work.
pub(crate) async fn find_nonce(
    game: &Contract,
    at: &Snapshot,
    sender: Address,
    rig: Rig,
) -> Result<Found> {
    let (start, mut hashes) = (Instant::now(), 0);
    loop {
        let challenge = match at.rules.has_turns {
            true => game.view(challengeOfCall { sender }, Block::Latest).await?.into(),
            false => earlier::view_once_hashed(game, challengeCall).await?.into(),
        };
        let outcome = race(game, &challenge, sender, rig, at.difficulty.get()).await?;
        hashes += outcome.progress.hashes;
        if let Some(solution) = outcome.solution {
            let progress = Progress { hashes, elapsed: start.elapsed() };
            game.node.notify(Notice::NonceFound(progress));
            return Ok(Found { nonce: U256::from_be_bytes(solution.nonce), challenge, progress });
        }
        game.node.notify(Notice::Overtaken);
    }
}

pub(crate) async fn is_stale(game: &Contract, challenge: &Challenge) -> bool {
    if challenge.turn.is_some() {
        return false;
    }
    let prev = game.view_of(&challengeCall);
    let head = game.node.read_head(std::slice::from_ref(&prev), Block::Pending).await;
    head.is_ok_and(|head| head.get(&prev) != Some(challenge.prev.into()))
}

/// Mines one challenge, while watching for its end.
async fn race(
    game: &Contract,
    challenge: &Challenge,
    sender: Address,
    Rig { threads, kernel }: Rig,
    difficulty: u64,
) -> Result<pow::Outcome> {
    let (job, node) = (challenge.job(sender, fastrand::u64(..)), game.node.clone());
    let (interest, wanted) = oneshot::channel::<()>();
    let mut search = tokio::task::spawn_blocking(move || {
        pow::mine(&job, kernel, threads, |progress| {
            if interest.is_closed() {
                return ControlFlow::Break(());
            }
            node.notify(Notice::Searching { progress, difficulty });
            ControlFlow::Continue(())
        })
    });
    let overtaken = async {
        sleep(CHECK_INTERVAL).await;
        while !is_stale(game, challenge).await {
            sleep(CHECK_INTERVAL).await;
        }
    };
    let outcome = tokio::select! {
        outcome = &mut search => outcome,
        () = overtaken => {
            drop(wanted);
            search.await
        }
    };
    outcome.map_err(Into::into).flatten().map_err(Error::Threads)
}
