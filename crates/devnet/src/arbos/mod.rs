//! ArbOS's precompiles, beside Ethereum's.

mod arb_sys;
mod arb_wasm;
mod arb_wasm_cache;
mod call;
mod programs;

use std::sync::LazyLock;

use alloy_primitives::{Address, map::AddressSet};
use alloy_sol_types::{SolCall, SolValue};
use dungeon_miners_chain::{
    ARB_OWNER_PUBLIC, ARB_SYS, ARB_WASM, ArbOwnerPublic::getMaxStylusContractFragmentsCall,
    cache::ARB_WASM_CACHE, code::MAX_FRAGMENTS,
};
use revm::{
    handler::{EthPrecompiles, PrecompileProvider},
    interpreter::{CallInputs, Gas, InstructionResult, InterpreterResult},
    primitives::hardfork::SpecId,
};

use self::call::{Call, Failure, READ_GAS, Reply};
pub(crate) use self::programs::{active_program, is_cached};
use crate::{
    context::{Ctx, halt},
    settings::SPEC,
};

pub(crate) const PRECOMPILES: [Address; 4] = [ARB_SYS, ARB_OWNER_PUBLIC, ARB_WASM, ARB_WASM_CACHE];

fn dispatch(call: &mut Call<'_, '_>) -> Reply {
    let address = call.inputs.bytecode_address;
    if call.inputs.target_address != address || call.data.len() < 4 {
        return Err(Failure::BadCall);
    }
    call.burn_copy(call.data.len() - 4)?;
    call.burn(READ_GAS)?;
    let reply = match address {
        ARB_SYS => arb_sys::run(call),
        ARB_WASM => arb_wasm::run(call),
        ARB_WASM_CACHE => arb_wasm_cache::run(call),
        _ => owner_public(call),
    };
    if let Ok(output) | Err(Failure::Error(output)) = &reply {
        call.burn_copy(output.len())?;
    }
    reply
}

fn owner_public(call: &Call<'_, '_>) -> Reply {
    call.view()?;
    getMaxStylusContractFragmentsCall::abi_decode(&call.data).map_err(|_| Failure::BadCall)?;
    Ok(u16::from(MAX_FRAGMENTS).abi_encode())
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
        if ctx.journaled_state.database.world.removed_precompiles.contains(&inputs.bytecode_address)
        {
            return Ok(None);
        }
        if !PRECOMPILES.contains(&inputs.bytecode_address) {
            return self.0.run(ctx, inputs);
        }
        let data = inputs.input.bytes(ctx);
        let mut call = Call { ctx, inputs, data, gas: Gas::new(inputs.gas_limit) };
        let (result, output) = match dispatch(&mut call) {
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
