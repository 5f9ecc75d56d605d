//! One slice of a nonce search.

use dungeon_miners_engine::mining::Window;
use dungeon_miners_pow::{Job, Kernel};

/// The first nonce that solves `sender ‖ prev ‖ low ‖ high ‖ prefix ‖ start ‖ end`, if any does.
///
/// The last three are 8 big-endian bytes each, and the counters tried are `start..end`.
///
/// # Panics
///
/// If `job` is too short: a worker that finds nothing would otherwise search for ever.
pub fn search(mut job: &[u8]) -> Option<[u8; 32]> {
    let (sender, prev) = (take(&mut job), take(&mut job));
    let window = Window { low: take(&mut job), high: take(&mut job) };
    let [prefix, start, end] = [(); 3].map(|()| u64::from_be_bytes(take(&mut job)));
    let solution = Job::new(sender, prev, window, prefix).search(Kernel::best(), start..end)?;
    Some(solution.nonce)
}

fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
    let (field, rest) = bytes.split_first_chunk().expect("a job is 140 bytes");
    *bytes = rest;
    *field
}
