//! A call to a precompile: its gas, and the ways in which it fails.

use alloy_primitives::{Address, B256, Bytes};
use alloy_sol_types::SolError;
use revm::{
    context::JournalTr,
    interpreter::{CallInputs, Gas},
};

use crate::context::Ctx;

/// ArbOS's price for reading a word of its own state. Every precompile call reads one.
pub(super) const READ_GAS: u64 = 800;
const COPY_WORD_GAS: u64 = 3;

/// Why a precompile gave no result.
pub(super) enum Failure {
    /// A Solidity error. Unused gas is returned.
    Error(Vec<u8>),
    /// A call that fits no method. It reverts with no data, and uses all its gas.
    BadCall,
    OutOfGas,
    Halt(String),
}

impl<E: SolError> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Error(error.abi_encode())
    }
}

pub(super) type Reply = Result<Vec<u8>, Failure>;

/// A call to a precompile, under way.
pub(super) struct Call<'c, 'a> {
    pub ctx: &'c mut Ctx<'a>,
    pub inputs: &'c CallInputs,
    pub data: Bytes,
    pub gas: Gas,
}

impl Call<'_, '_> {
    pub fn burn(&mut self, gas: u64) -> Result<(), Failure> {
        if self.gas.record_regular_cost(gas) { Ok(()) } else { Err(Failure::OutOfGas) }
    }

    pub fn burn_copy(&mut self, bytes: usize) -> Result<(), Failure> {
        self.burn(COPY_WORD_GAS * bytes.div_ceil(32) as u64)
    }

    /// An account's code hash and code, and whether it was cold.
    pub fn account(&mut self, address: Address) -> (B256, Bytes, bool) {
        let Ok(account) = self.ctx.journaled_state.load_account_with_code(address);
        let code = account.info.code.as_ref().map(|code| code.original_bytes());
        (account.info.code_hash, code.unwrap_or_default(), account.is_cold)
    }

    /// Refuses value, for a method that only reads.
    pub fn view(&self) -> Result<(), Failure> {
        if self.inputs.call_value().is_zero() { Ok(()) } else { Err(Failure::BadCall) }
    }
}
