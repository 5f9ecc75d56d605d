//! The search on many threads, with progress and cancellation.

use std::{
    io,
    num::NonZeroUsize,
    ops::ControlFlow,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use dungeon_miners_engine::mining::Window;

use crate::{Job, Kernel, Solution};

/// Counters that a thread takes at a time: a few milliseconds' work at most, so it stops promptly.
const BATCH: u64 = 8192;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The work done so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// Nonces tried, by all threads together.
    pub hashes: u64,
    /// Wall-clock time since the search began.
    pub elapsed: Duration,
}

impl Progress {
    /// The mean rate, or 0 if no time has passed.
    pub fn hashes_per_second(&self) -> f64 {
        if self.elapsed.is_zero() { 0.0 } else { self.hashes as f64 / self.elapsed.as_secs_f64() }
    }
}

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` if the caller broke off first.
    pub solution: Option<Solution>,
    /// The work that it took.
    pub progress: Progress,
}

/// Searches on `threads` new threads until one finds a solution or `on_progress` breaks.
///
/// `on_progress` runs on the calling thread, ten times a second, while the search goes on. Every
/// call starts from counter 0, so search again with a new prefix.
///
/// # Errors
///
/// If the system cannot start a thread.
pub fn mine(
    job: &Job,
    kernel: Kernel,
    threads: NonZeroUsize,
    mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> io::Result<Outcome> {
    let tally = Tally::new();
    let (found, solutions) = mpsc::channel();
    let solution = thread::scope(|scope| {
        let _stop = StopOnDrop(&tally.stop);
        for _ in 0..threads.get() {
            let (tally, found) = (&tally, found.clone());
            thread::Builder::new().name("miner".into()).spawn_scoped(scope, move || {
                tally.work(job, kernel).map(|solution| found.send(solution))
            })?;
        }
        loop {
            let solution = solutions.recv_timeout(REPORT_INTERVAL).ok();
            if solution.is_some() || on_progress(tally.progress()).is_break() {
                return io::Result::Ok(solution);
            }
        }
    })?;
    // A thread may have succeeded while the caller was breaking off.
    let solution = solution.or_else(|| solutions.try_recv().ok());
    Ok(Outcome { solution, progress: tally.progress() })
}

/// Measures [`mine`] on a job with no solution, for `duration` rounded up to a tenth of a second.
///
/// # Errors
///
/// If the system cannot start a thread.
pub fn bench(kernel: Kernel, threads: NonZeroUsize, duration: Duration) -> io::Result<Progress> {
    let job = Job::new([1; 20], [2; 32], Window { low: [0; 32], high: [0; 32] }, 3);
    let outcome = mine(&job, kernel, threads, |progress| {
        if progress.elapsed < duration { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(outcome.progress)
}

/// What the threads of one search share.
struct Tally {
    began: Instant,
    next_counter: AtomicU64,
    hashes: AtomicU64,
    stop: AtomicBool,
}

impl Tally {
    fn new() -> Self {
        Self { began: Instant::now(), next_counter: 0.into(), hashes: 0.into(), stop: false.into() }
    }

    fn progress(&self) -> Progress {
        Progress { hashes: self.hashes.load(Relaxed), elapsed: self.began.elapsed() }
    }

    fn work(&self, job: &Job, kernel: Kernel) -> Option<Solution> {
        while !self.stop.load(Relaxed) {
            // The counter would take centuries to overflow, even at a billion hashes a second.
            let start = self.next_counter.fetch_add(BATCH, Relaxed);
            let solution = job.search(kernel, start..start + BATCH);
            let tried = solution.map_or(BATCH, |solution| solution.counter - start + 1);
            self.hashes.fetch_add(tried, Relaxed);
            if solution.is_some() {
                self.stop.store(true, Relaxed);
                return solution;
            }
        }
        None
    }
}

/// Ends the threads on every way out of their scope, a panic in the caller's closure included.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
