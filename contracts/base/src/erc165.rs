//! ERC-165, within the gas that its callers give.

use alloy_primitives::FixedBytes;
use stylus_sdk::prelude::*;

/// Whether `id` is one of `interfaces`. On the chain this ends the call, with that answer.
///
/// ERC-165's callers give 30,000 gas, and entering a large program takes nearly all of it. The SDK
/// would end by flushing the storage cache, which fails with under 2,300 left even if it is empty.
pub fn supports_interface(vm: &impl Host, interfaces: &[u32], id: FixedBytes<4>) -> bool {
    let is_supported = interfaces.contains(&u32::from_be_bytes(id.0));
    vm.write_result(alloy_primitives::B256::with_last_byte(is_supported.into()).as_slice());
    #[cfg(target_arch = "wasm32")]
    exit_early(0);
    is_supported
}

#[cfg(target_arch = "wasm32")]
#[allow(unsafe_code, reason = "the SDK has no function for this hostio")]
#[link(wasm_import_module = "vm_hooks")]
unsafe extern "C" {
    safe fn exit_early(status: u32);
}
