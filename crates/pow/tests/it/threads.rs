use std::{num::NonZeroUsize, ops::ControlFlow, thread, time::Duration};

use dungeon_miners_engine::mining::Window;
use dungeon_miners_pow::{Job, Kernel, Progress, bench, mine};

use crate::{PREV, SENDER, plain_work};

const THREE: NonZeroUsize = NonZeroUsize::new(3).unwrap();

fn job(difficulty: u64) -> Job {
    Job::new(SENDER, PREV, Window::new(&PREV, difficulty.try_into().unwrap()), 7)
}

fn hopeless_job() -> Job {
    job(u64::MAX)
}

#[test]
fn threads_find_a_nonce_in_the_window() {
    let window = Window::new(&PREV, 100_000.try_into().unwrap());
    for kernel in Kernel::available() {
        let outcome = mine(&job(100_000), kernel, THREE, |_| ControlFlow::Continue(())).unwrap();
        let solution = outcome.solution.unwrap();
        assert_eq!(solution.work, plain_work(&SENDER, &PREV, &solution.nonce));
        assert!(window.contains(&solution.work));
    }
}

#[test]
fn one_thread_counts_exactly_the_nonces_that_it_tried() {
    let (job, kernel) = (job(100_000), Kernel::best());
    let outcome = mine(&job, kernel, NonZeroUsize::MIN, |_| ControlFlow::Continue(())).unwrap();
    let first = job.search(kernel, 0..u64::MAX).unwrap();
    assert_eq!(outcome.solution, Some(first));
    assert_eq!(outcome.progress.hashes, first.counter + 1);
}

#[test]
fn progress_grows_until_the_caller_breaks_off() {
    let mut reports: Vec<Progress> = Vec::new();
    let outcome = mine(&hopeless_job(), Kernel::best(), THREE, |progress| {
        reports.push(progress);
        if progress.hashes > reports[0].hashes {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
    .unwrap();
    assert_eq!(outcome.solution, None);
    reports.push(outcome.progress);
    assert!(reports.is_sorted_by_key(|progress| progress.hashes));
    assert!(reports.is_sorted_by_key(|progress| progress.elapsed));
}

#[test]
fn a_panic_in_the_callback_ends_the_search() {
    let caller = thread::spawn(|| mine(&hopeless_job(), Kernel::best(), THREE, |_| panic!("bug")));
    assert_eq!(caller.join().unwrap_err().downcast_ref(), Some(&"bug"));
}

#[test]
fn a_bench_lasts_at_least_as_long_as_asked() {
    let duration = Duration::from_millis(250);
    assert!(bench(Kernel::best(), THREE, duration).unwrap().elapsed >= duration);
}

#[test]
fn the_rate_is_hashes_over_time_and_never_infinite() {
    let rate = |elapsed| Progress { hashes: 500, elapsed }.hashes_per_second();
    assert_eq!(rate(Duration::from_millis(250)), 2000.0);
    assert_eq!(rate(Duration::ZERO), 0.0);
}
