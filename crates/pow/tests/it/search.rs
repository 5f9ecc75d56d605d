use std::{num::NonZeroU64, ops::Range};

use dungeon_miners_engine::mining::Window;
use dungeon_miners_pow::{Job, Kernel, Solution};
use proptest::prelude::*;

use crate::{PREV, SENDER, plain_work};

const EVERYTHING: Window = Window { low: [0; 32], high: [0xff; 32] };

/// The nonce that a counter stands for. Pinned, since clients rely on prefixes never colliding.
fn nonce(prefix: u64, counter: u64) -> [u8; 32] {
    let parts = [&[0; 12][..], &prefix.to_be_bytes(), &counter.to_le_bytes(), &[0; 4]];
    parts.concat().try_into().unwrap()
}

fn plain_solution(sender: &[u8; 20], prev: &[u8; 32], prefix: u64, counter: u64) -> Solution {
    let nonce = nonce(prefix, counter);
    Solution { counter, nonce, work: plain_work(sender, prev, &nonce) }
}

/// `word + offset`, for a hash that is nowhere near 0 or 2^256.
fn shifted(mut word: [u8; 32], offset: i32) -> [u8; 32] {
    let mut carry = offset;
    for byte in word.iter_mut().rev() {
        carry += i32::from(*byte);
        *byte = carry as u8;
        carry >>= 8;
    }
    word
}

fn all_solutions(job: &Job, kernel: Kernel, mut counters: Range<u64>) -> Vec<Solution> {
    let mut solutions = Vec::new();
    while let Some(solution) = job.search(kernel, counters.clone()) {
        counters.start = solution.counter + 1;
        solutions.push(solution);
    }
    solutions
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_kernel_finds_a_plain_keccak_hash_in_a_window_of_one(
        sender: [u8; 20],
        prev: [u8; 32],
        prefix: u64,
        start in 0..u64::MAX - 16,
        position in 0..16_u64,
    ) {
        let expected = plain_solution(&sender, &prev, prefix, start + position);
        let window = Window { low: expected.work, high: shifted(expected.work, 1) };
        let job = Job::new(sender, prev, window, prefix);
        for kernel in Kernel::available() {
            prop_assert_eq!(job.search(kernel, start..start + 16), Some(expected), "{}", kernel);
        }
    }

    #[test]
    fn every_kernel_finds_the_solutions_that_a_plain_search_does(
        sender: [u8; 20],
        prev: [u8; 32],
        prefix: u64,
        difficulty in 1..20_u64,
        start in 0..u64::MAX - 40,
        length in 0..40_u64,
    ) {
        let window = Window::new(&prev, NonZeroU64::new(difficulty).unwrap());
        let expected: Vec<_> = (start..start + length)
            .map(|counter| plain_solution(&sender, &prev, prefix, counter))
            .filter(|solution| (window.low..window.high).contains(&solution.work))
            .collect();
        let job = Job::new(sender, prev, window, prefix);
        for kernel in Kernel::available() {
            let found = all_solutions(&job, kernel, start..start + length);
            prop_assert_eq!(&found, &expected, "{}", kernel);
        }
    }
}

#[test]
fn a_window_holds_its_low_end_but_not_its_high_end() {
    for counter in 0..8 {
        let solution = plain_solution(&SENDER, &PREV, 7, counter);
        let work = solution.work;
        for (edge, low, high, accepted) in [
            ("low - 1", shifted(work, 1), EVERYTHING.high, false),
            ("low", work, EVERYTHING.high, true),
            ("high - 1", EVERYTHING.low, shifted(work, 1), true),
            ("high", EVERYTHING.low, work, false),
        ] {
            let job = Job::new(SENDER, PREV, Window { low, high }, 7);
            for kernel in Kernel::available() {
                let found = all_solutions(&job, kernel, 0..8).contains(&solution);
                assert_eq!(found, accepted, "{kernel}, counter {counter} at {edge}");
            }
        }
    }
}

#[test]
fn the_search_goes_on_after_a_near_miss() {
    let near_miss = plain_solution(&SENDER, &PREV, 7, 0).work;
    let window = Window { low: shifted(near_miss, 1), ..EVERYTHING };
    let mut later = (1..100).map(|counter| plain_solution(&SENDER, &PREV, 7, counter));
    let expected = later.find(|solution| solution.work > near_miss).unwrap();
    for kernel in Kernel::available() {
        assert_eq!(Job::new(SENDER, PREV, window, 7).search(kernel, 0..100), Some(expected));
    }
}

#[test]
fn a_long_search_skips_no_counter() {
    for counter in [4095, 4096, 4097, 8191, 8192] {
        let expected = plain_solution(&SENDER, &PREV, 7, counter);
        let window = Window { low: expected.work, high: shifted(expected.work, 1) };
        let job = Job::new(SENDER, PREV, window, 7);
        for kernel in Kernel::available() {
            assert_eq!(job.search(kernel, 0..10_000), Some(expected), "{kernel}");
            assert_eq!(job.search(kernel, 0..counter), None, "{kernel}");
        }
    }
}

#[test]
fn the_highest_counters_do_not_overflow() {
    let job = Job::new(SENDER, PREV, EVERYTHING, 7);
    for kernel in Kernel::available() {
        let found = all_solutions(&job, kernel, u64::MAX - 3..u64::MAX);
        let counters: Vec<_> = found.iter().map(|solution| solution.counter).collect();
        assert_eq!(counters, [u64::MAX - 3, u64::MAX - 2, u64::MAX - 1], "{kernel}");
    }
}

#[test]
fn an_empty_range_or_a_reversed_window_has_no_solution() {
    let reversed = Window { low: EVERYTHING.high, high: EVERYTHING.low };
    for kernel in Kernel::available() {
        assert_eq!(Job::new(SENDER, PREV, EVERYTHING, 7).search(kernel, 5..5), None);
        assert_eq!(Job::new(SENDER, PREV, reversed, 7).search(kernel, 0..100), None);
    }
}
