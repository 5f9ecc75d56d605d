//! Times each kernel beside `keccak-asm`, and two threads beside one.
//! Run it with `scripts/bench-mining.sh`.

use std::{
    hint::black_box,
    io,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use dungeon_miners_engine::mining::Window;
use dungeon_miners_pow::{Job, Kernel, bench};
use keccak_asm::Keccak256;

/// The contenders take turns, and each keeps its best sample: the one least disturbed.
const SAMPLES: usize = 100;
const HASHES_PER_SAMPLE: u64 = 1 << 14;
const THREAD_SAMPLES: usize = 5;
const THREAD_SAMPLE_TIME: Duration = Duration::from_secs(1);

fn main() -> io::Result<()> {
    compare_kernels();
    compare_threads()
}

fn compare_kernels() {
    let job = Job::new([1; 20], [2; 32], Window { low: [0; 32], high: [0; 32] }, 3);
    let mut kernels: Vec<_> = Kernel::available().map(|kernel| (kernel, 0.0_f64)).collect();
    let mut rival = 0.0_f64;
    for _ in 0..SAMPLES {
        rival = rival.max(rate(hash_with_keccak_asm));
        for (kernel, best) in &mut kernels {
            *best = best.max(rate(|| assert_eq!(job.search(*kernel, 0..HASHES_PER_SAMPLE), None)));
        }
    }
    println!("Native, one thread");
    print_row("keccak-asm", rival, rival, None);
    for (kernel, best) in kernels {
        print_row(kernel.name(), best, rival, (kernel.name() == "avx2").then_some(1.45));
    }
}

fn hash_with_keccak_asm() {
    let mut message = [1; 84];
    for counter in 0..HASHES_PER_SAMPLE {
        message[76..].copy_from_slice(&counter.to_be_bytes());
        black_box(Keccak256::digest(black_box(&message)));
    }
}

fn rate(sample: impl FnOnce()) -> f64 {
    let began = Instant::now();
    sample();
    HASHES_PER_SAMPLE as f64 / began.elapsed().as_secs_f64()
}

fn compare_threads() -> io::Result<()> {
    let kernel = Kernel::best();
    let mut best = [0.0_f64; 2];
    for _ in 0..THREAD_SAMPLES {
        for (extra, best) in best.iter_mut().enumerate() {
            let threads = NonZeroUsize::MIN.saturating_add(extra);
            *best = best.max(bench(kernel, threads, THREAD_SAMPLE_TIME)?.hashes_per_second());
        }
    }
    println!("Threads, with {kernel}");
    print_row("one", best[0], best[0], None);
    print_row("two", best[1], best[0], Some(1.9));
    Ok(())
}

fn print_row(name: &str, rate: f64, baseline: f64, target: Option<f64>) {
    let ratio = rate / baseline;
    let verdict = target.map_or(String::new(), |target| {
        format!("  target {target}×: {}", if ratio >= target { "met" } else { "MISSED" })
    });
    println!("  {name:<12}{:>7.2} MH/s{ratio:>7.2}×{verdict}", rate / 1e6);
}
