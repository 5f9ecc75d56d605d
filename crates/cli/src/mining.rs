//! The search for a nonce against a live game.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use alloy_eips::BlockNumberOrTag as Block;
use alloy_primitives::{Address, B256, U256};
use anyhow::{Context, Result};
use dungeon_miners_abi::IDungeonMiners::{challengeCall, challengeReturn, mineCall};
use dungeon_miners_engine::mining::Window;
use dungeon_miners_engine::{Choices, Class, Gender, Item};
use dungeon_miners_pow::{self as pow, Job, Kernel, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use crate::game::{Game, Refusal};
use crate::output::Output;
use crate::{input, words};

/// How often the game is asked whether somebody else has minted.
const CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// How many of those to wait for a challenge, on a node that runs `pending` as `latest`.
const ARRIVAL_CHECKS: u32 = 10;

const MAX_THREADS: usize = 1_024;

pub const OVERTAKEN: &str = "Someone else minted first. Starting over.";
pub const NO_THREADS: &str = "cannot start the mining threads; try fewer --threads";

/// The flags that describe a new Miner.
#[derive(clap::Args)]
#[command(next_help_heading = "The Miner")]
pub struct Recruit {
    /// Sets its stats and skills
    #[arg(long, default_value = "warrior", value_parser = input::Named(&Class::ALL))]
    class: Class,

    /// Changes only its picture
    #[arg(long, default_value = "male", value_parser = input::Named(&Gender::ALL))]
    gender: Gender,

    /// A head start, for up to an eighth more ETH
    #[arg(long, default_value = "none", value_parser = input::Named(&Item::ALL))]
    item: Item,
}

impl Recruit {
    pub fn choices(&self) -> Choices {
        Choices { class: self.class, gender: self.gender, item: self.item }
    }
}

/// The call that mints.
pub fn mine_call(nonce: U256, choices: Choices) -> mineCall {
    let Choices { class, gender, item } = choices;
    mineCall { nonce, classId: class.id(), gender: gender.id(), item: item.id() }
}

/// The job that a game's `challenge` sets for `sender`. Different prefixes share no nonce.
pub fn job(sender: Address, challenge: &challengeReturn, prefix: u64) -> Job {
    let window = Window { low: challenge.low.to_be_bytes(), high: challenge.high.to_be_bytes() };
    Job::new(sender.into(), challenge.prev.0, window, prefix)
}

/// The flags that say how to mine.
#[derive(clap::Args)]
#[command(next_help_heading = "Mining")]
pub struct Rig {
    /// How many threads to mine on [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = threads)]
    threads: Option<NonZeroUsize>,

    /// The Keccak code to use: avx512, avx2, neon-sha3, neon or portable [default: the fastest]
    #[arg(long)]
    kernel: Option<Kernel>,
}

fn threads(text: &str) -> Result<NonZeroUsize> {
    let count = usize::try_from(input::whole(text)?).ok().filter(|&count| count <= MAX_THREADS);
    count.and_then(NonZeroUsize::new).with_context(|| format!("expected 1 to {MAX_THREADS}"))
}

/// A nonce, and what it took.
pub struct Found {
    pub nonce: U256,
    /// The newest token's hash. The nonce is good until that changes.
    pub prev: B256,
    pub progress: Progress,
}

impl Rig {
    pub fn threads(&self) -> NonZeroUsize {
        self.threads.or(thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel.unwrap_or_else(Kernel::best)
    }

    /// Mines until it has a nonce for `sender`, starting over whenever somebody else mints.
    pub fn solve(
        &self,
        game: &Game,
        sender: Address,
        difficulty: u64,
        out: Output,
    ) -> Result<Found> {
        let (start, mut hashes) = (Instant::now(), 0);
        loop {
            let challenge = challenge(game)?;
            let outcome = self.race(game, sender, &challenge, difficulty, out)?;
            hashes += outcome.progress.hashes;
            if let Some(solution) = outcome.solution {
                let progress = Progress { hashes, elapsed: start.elapsed() };
                out.say(format_args!(
                    "Found a nonce after {}, in {}.",
                    words::hashes(hashes),
                    words::duration(progress.elapsed.as_secs_f64()),
                ));
                let nonce = U256::from_be_bytes(solution.nonce);
                return Ok(Found { nonce, prev: challenge.prev, progress });
            }
            out.say(OVERTAKEN);
        }
    }

    /// Mines one challenge, while another thread watches for its end.
    fn race(
        &self,
        game: &Game,
        sender: Address,
        challenge: &challengeReturn,
        difficulty: u64,
        out: Output,
    ) -> Result<pow::Outcome> {
        let bar = if out.is_json() { ProgressBar::hidden() } else { progress_bar()? };
        let outcome = thread::scope(|scope| {
            let (_still_mining, ended) = mpsc::channel::<()>();
            let lookout = scope.spawn(move || {
                while ended.recv_timeout(CHECK_INTERVAL) == Err(RecvTimeoutError::Timeout)
                    && !has_moved_on(game, challenge.prev)
                {}
            });
            let job = job(sender, challenge, fastrand::u64(..));
            pow::mine(&job, self.kernel(), self.threads(), |progress| {
                draw(&bar, progress, difficulty);
                if lookout.is_finished() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })
        });
        bar.finish_and_clear();
        outcome.context(NO_THREADS)
    }
}

/// Whether somebody is known to have minted since `prev`. A silent endpoint is no reason to stop.
pub fn has_moved_on(game: &Game, prev: B256) -> bool {
    match game.view(&challengeCall, Block::Pending) {
        Ok(challenge) => challenge.prev != prev,
        Err(error) => Refusal::is_stale(&error),
    }
}

fn challenge(game: &Game) -> Result<challengeReturn> {
    for _ in 0..ARRIVAL_CHECKS {
        match game.view(&challengeCall, Block::Pending) {
            Err(error) if Refusal::is_stale(&error) => thread::sleep(CHECK_INTERVAL),
            outcome => return outcome,
        }
    }
    game.view(&challengeCall, Block::Pending)
}

fn progress_bar() -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{spinner:.yellow} {bar:20.yellow/dim} {wide_msg}")?;
    Ok(ProgressBar::new(1_000).with_style(style.progress_chars("━╸─")))
}

/// Mining has no finish line, so the bar shows the share of searches that would have ended by now.
fn draw(bar: &ProgressBar, progress: Progress, difficulty: u64) {
    let (rate, difficulty) = (progress.hashes_per_second(), difficulty as f64);
    if rate > 0.0 {
        bar.set_position((1e3 * (1.0 - (-(progress.hashes as f64) / difficulty).exp())) as u64);
        bar.set_message(format!(
            "{}, {} so far, {} expected",
            words::hash_rate(rate),
            words::duration(progress.elapsed.as_secs_f64()),
            words::duration(difficulty / rate),
        ));
    }
}
