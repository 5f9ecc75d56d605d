//! ArbOS's precompiles, beside Ethereum's.

mod arb_sys;
mod arb_wasm;
mod programs;

use std::sync::LazyLock;

use alloy_primitives::{Address, Bytes, map::AddressSet};
use alloy_sol_types::{SolCall, SolError, SolValue};
use dungeon_miners_arbitrum::{
    ARB_OWNER_PUBLIC, ARB_SYS, ARB_WASM, ArbOwnerPublic::getMaxStylusContractFragmentsCall,
    code::MAX_FRAGMENTS,
};
use revm::{
    context::JournalTr,
    handler::{EthPrecompiles, PrecompileProvider},
    interpreter::{CallInputs, Gas, InstructionResult, InterpreterResult},
    primitives::hardfork::SpecId,
};

pub(crate) use self::programs::active_program;
use crate::vm::{Ctx, SPEC};

pub(crate) const PRECOMPILES: [Address; 3] = [ARB_SYS, ARB_OWNER_PUBLIC, ARB_WASM];

/// ArbOS's price for reading a word of its own state. Every precompile call reads one.
const READ_GAS: u64 = 800;
const COPY_WORD_GAS: u64 = 3;

/// Why a precompile gave no result.
enum Failure {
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

type Reply = Result<Vec<u8>, Failure>;

/// A call to a precompile, under way.
struct Call<'c, 'a> {
    ctx: &'c mut Ctx<'a>,
    inputs: &'c CallInputs,
    data: Bytes,
    gas: Gas,
}

impl Call<'_, '_> {
    fn burn(&mut self, gas: u64) -> Result<(), Failure> {
        if self.gas.record_regular_cost(gas) { Ok(()) } else { Err(Failure::OutOfGas) }
    }

    fn burn_copy(&mut self, bytes: usize) -> Result<(), Failure> {
        self.burn(COPY_WORD_GAS * bytes.div_ceil(32) as u64)
    }

    /// Refuses value, for a method that only reads.
    fn view(&self) -> Result<(), Failure> {
        if self.inputs.call_value().is_zero() { Ok(()) } else { Err(Failure::BadCall) }
    }

    fn dispatch(&mut self) -> Reply {
        let address = self.inputs.bytecode_address;
        if self.inputs.target_address != address || self.data.len() < 4 {
            return Err(Failure::BadCall);
        }
        self.burn_copy(self.data.len() - 4)?;
        self.burn(READ_GAS)?;
        let reply = match address {
            ARB_SYS => arb_sys::run(self),
            ARB_WASM => arb_wasm::run(self),
            _ => self.owner_public(),
        };
        if let Ok(output) | Err(Failure::Error(output)) = &reply {
            self.burn_copy(output.len())?;
        }
        reply
    }

    fn owner_public(&self) -> Reply {
        self.view()?;
        getMaxStylusContractFragmentsCall::abi_decode(&self.data).map_err(|_| Failure::BadCall)?;
        Ok(u16::from(MAX_FRAGMENTS).abi_encode())
    }
}

pub(crate) struct Precompiles(EthPrecompiles);

impl Precompiles {
    pub fn new() -> Self {
        Self(EthPrecompiles::new(SPEC))
    }
}

impl<'a> PrecompileProvider<Ctx<'a>> for Precompiles {
    type Output = InterpreterResult;

    fn set_spec(&mut self, _: SpecId) -> bool {
        false
    }

    fn run(
        &mut self,
        ctx: &mut Ctx<'a>,
        inputs: &CallInputs,
    ) -> Result<Option<InterpreterResult>, String> {
        if !PRECOMPILES.contains(&inputs.bytecode_address) {
            return self.0.run(ctx, inputs);
        }
        let data = inputs.input.bytes(ctx);
        let mut call = Call { ctx, inputs, data, gas: Gas::new(inputs.gas_limit) };
        let (result, output) = match call.dispatch() {
            Ok(output) => (InstructionResult::Return, output),
            Err(Failure::Error(output)) => (InstructionResult::Revert, output),
            Err(Failure::BadCall) => {
                call.gas.spend_all();
                (InstructionResult::Revert, Vec::new())
            }
            Err(Failure::OutOfGas) => (InstructionResult::PrecompileOOG, Vec::new()),
            Err(Failure::Halt(reason)) => (halt(call.ctx, reason), Vec::new()),
        };
        Ok(Some(InterpreterResult::new(result, output.into(), call.gas)))
    }

    fn warm_addresses(&self) -> &AddressSet {
        static ALL: LazyLock<AddressSet> = LazyLock::new(|| {
            let ethereum = EthPrecompiles::new(SPEC);
            ethereum.warm_addresses().iter().copied().chain(PRECOMPILES).collect()
        });
        &ALL
    }
}

/// Ends the current frame with all its gas. The reason reaches the receipt if it is the outermost.
pub(crate) fn halt(ctx: &mut Ctx<'_>, reason: String) -> InstructionResult {
    if ctx.journaled_state.depth() == 1 {
        ctx.chain.fault = Some(reason);
    }
    InstructionResult::PrecompileError
}
