//! The search as a bare WASM module, for `wasm.mjs` to time.

use dungeon_miners_engine::mining::Window;
use dungeon_miners_pow::{Job, Kernel};

/// Tries `count` nonces of a job with no solution, and traps unless that is done with WASM SIMD.
#[unsafe(no_mangle)]
pub extern "C" fn search(count: u32) {
    let job = Job::new([1; 20], [2; 32], Window { low: [0; 32], high: [0; 32] }, 3);
    let kernel = "wasm-simd".parse::<Kernel>().expect("built with simd128");
    assert_eq!(job.search(kernel, 0..count.into()), None);
}
