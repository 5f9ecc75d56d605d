//! The kernels, and the choice among them.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm_simd;

use std::{error::Error, fmt, ops::Range, str::FromStr};

use crate::sieve::Sieve;

/// A way of hashing that this CPU can run. All kernels find the same solutions.
#[derive(Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    is_supported: fn() -> bool,
    /// Sound to call only if `is_supported` says so.
    scan: unsafe fn(&Sieve, Range<u64>) -> Option<u64>,
}

const PORTABLE: Kernel = Kernel { name: "portable", is_supported: || true, scan: portable::scan };

/// Every kernel in this build, fastest first.
const KERNELS: &[Kernel] = &[
    #[cfg(target_arch = "x86_64")]
    Kernel {
        name: "avx512",
        is_supported: || is_x86_feature_detected!("avx512f"),
        scan: avx512::scan,
    },
    #[cfg(target_arch = "x86_64")]
    Kernel { name: "avx2", is_supported: || is_x86_feature_detected!("avx2"), scan: avx2::scan },
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Kernel {
        name: "neon-sha3",
        is_supported: || std::arch::is_aarch64_feature_detected!("sha3"),
        scan: neon::scan_with_sha3,
    },
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    Kernel {
        name: "neon",
        is_supported: || std::arch::is_aarch64_feature_detected!("neon"),
        scan: neon::scan,
    },
    // A WASM engine without SIMD refuses the whole module, so there is nothing left to detect.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Kernel { name: "wasm-simd", is_supported: || true, scan: wasm_simd::scan },
    PORTABLE,
];

impl Kernel {
    /// The kernels that this CPU can run, widest first. The last is always `portable`.
    pub fn available() -> impl Iterator<Item = Self> {
        KERNELS.iter().copied().filter(|kernel| (kernel.is_supported)())
    }

    /// The widest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(PORTABLE)
    }

    /// One of `avx512`, `avx2`, `neon-sha3`, `neon`, `wasm-simd` and `portable`.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Runs [`Sieve::first_candidate`].
    pub(crate) fn scan(self, sieve: &Sieve, counters: Range<u64>) -> Option<u64> {
        // SAFETY: only supported kernels leave this module.
        unsafe { (self.scan)(sieve, counters) }
    }
}

impl PartialEq for Kernel {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Kernel {}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Kernel").field(&self.name).finish()
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Reads a kernel's name, whatever its case and punctuation: `AVX-512` is `avx512`.
impl FromStr for Kernel {
    type Err = UnavailableKernel;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let plain = |name: &str| name.trim().replace(['-', '_', ' '], "").to_ascii_lowercase();
        Self::available()
            .find(|kernel| plain(kernel.name) == plain(name))
            .ok_or_else(|| UnavailableKernel(name.to_owned()))
    }
}

/// The name of a kernel that does not exist, or that this CPU cannot run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnavailableKernel(String);

impl fmt::Display for UnavailableKernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = Kernel::available().map(Kernel::name).collect();
        write!(f, "no kernel {:?} runs on this CPU; choose from {}", self.0, names.join(", "))
    }
}

impl Error for UnavailableKernel {}
