//! Gas sums that programs, precompiles and profiles share.

use revm::handler::FrameResult;

/// Stylus meters in ink, which is this much finer than gas.
pub const INK_PER_GAS: u64 = 10_000;

pub(crate) fn touch_gas(is_cold: bool) -> u64 {
    if is_cold { 2600 } else { 100 }
}

pub(crate) fn log_gas(topics: u64, data_bytes: u64) -> u64 {
    375 * (1 + topics) + 8 * data_bytes
}

/// The gas that a frame took from its caller, its own callees' included.
pub(crate) fn gas_used(end: &FrameResult) -> u64 {
    let keeps_gas = end.instruction_result().is_ok_or_revert();
    end.gas().limit() - if keeps_gas { end.gas().remaining() } else { 0 }
}
