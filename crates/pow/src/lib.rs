//! The Dungeon Miners nonce search.
//!
//! A mint needs a nonce for which `keccak(sender ‖ prev ‖ nonce)` lies in a window. A [`Job`]
//! numbers its nonces with a counter. A [`Kernel`] hashes up to eight counters at once, and works
//! out only the first eight bytes of each hash. Any counter that passes on those is then judged by
//! the functions that the contract itself calls, so a kernel cannot yield a false [`Solution`].
//!
//! [`Job::search`] runs on the calling thread, which suits a Web Worker. `mine` runs on many, and
//! is left out of WebAssembly builds. Those get the SIMD kernel with `-C target-feature=+simd128`.
//!
//! ```
//! use dungeon_miners_engine::mining::Window;
//! use dungeon_miners_pow::{Job, Kernel};
//!
//! let (sender, prev) = ([0xaa; 20], [0x42; 32]);
//! let window = Window::new(&prev, 1000.try_into()?);
//! let job = Job::new(sender, prev, window, 7);
//!
//! let solution = job.search(Kernel::best(), 0..1_000_000).ok_or("no luck")?;
//! assert!(window.contains(&solution.work));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod job;
mod keccak;
mod kernel;
mod sieve;
#[cfg(not(target_family = "wasm"))]
mod threads;

pub use job::{Job, Solution};
pub use kernel::{Kernel, UnavailableKernel};
#[cfg(not(target_family = "wasm"))]
pub use threads::{Outcome, Progress, bench, mine};
