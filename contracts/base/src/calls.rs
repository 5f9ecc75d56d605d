//! Calls from an expansion to another contract.
//!
//! A failed call always reverts: with the callee's own error if it gave one, else `CallFailed`.

use alloc::vec::Vec;

use alloy_primitives::{Address, B256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IExpansion::CallFailed;
use stylus_sdk::call::static_call;
use stylus_sdk::prelude::*;

use crate::{Result, Revert};

/// Calls a view of `target`.
pub fn view<C: SolCall>(vm: &impl Host, target: Address, call: &C) -> Result<C::Return> {
    let answer = bytes(vm, target, &call.abi_encode())?;
    C::abi_decode_returns(&answer).map_err(|_| call_failed(target))
}

/// Calls a view that returns one word. One copy of this serves them all, which keeps a program small.
pub(crate) fn word(vm: &impl Host, target: Address, calldata: &[u8]) -> Result<B256> {
    B256::try_from(bytes(vm, target, calldata)?.as_slice()).map_err(|_| call_failed(target))
}

/// Calls a view, and leaves its answer encoded.
pub(crate) fn bytes(vm: &impl Host, target: Address, calldata: &[u8]) -> Result<Vec<u8>> {
    static_call(vm, Call::new(), target, calldata).map_err(|failure| relay(target, failure.into()))
}

/// The revert that passes on a failed call's return data.
pub fn relay(target: Address, reason: Vec<u8>) -> Revert {
    if reason.is_empty() { call_failed(target) } else { Revert::from_return_data(reason) }
}

#[inline(never)]
pub(crate) fn call_failed(target: Address) -> Revert {
    CallFailed { target }.into()
}
