//! ArbWasm: activation, keepalive, and Stylus's settings.

use std::sync::Arc;

use alloy_primitives::{Address, B256, Bytes, Log, U256, address};
use alloy_sol_types::{SolEvent, SolInterface, SolValue};
use dungeon_miners_chain::{
    ARB_WASM,
    ArbWasm::{self, ArbWasmCalls as Method},
    ProgramError,
    code::{self, MAX_FRAGMENTS, Packed},
};
use revm::{context::JournalTr, interpreter::Host};

use super::{
    call::{Call, Failure, READ_GAS, Reply},
    programs::{self, Active, DAY, EXPIRY_DAYS},
};
use crate::{
    gas::{INK_PER_GAS, log_gas, touch_gas},
    wasm::{self, Pages, Program, RecentPrograms},
};

/// Receives data fees.
const FEE_ACCOUNT: Address = address!("0xA4b0000000000000000000000000000000000Fee");
const KEEPALIVE_DAYS: u64 = 31;
const FIXED_ACTIVATION_GAS: u64 = 1_659_168;
const SETTINGS_GAS: u64 = 100;
/// An estimate of ArbOS's own storage work: it reads five words and writes three.
const BOOKKEEPING_GAS: u64 = 5 * READ_GAS + 3 * 20_000;

pub(super) fn run(call: &mut Call<'_, '_>) -> Reply {
    let method = Method::abi_decode(&call.data).map_err(|_| Failure::BadCall)?;
    let writes = matches!(method, Method::activateProgram(_) | Method::codehashKeepalive(_));
    if !writes {
        call.view()?;
    } else if call.inputs.is_static {
        return Err(Failure::BadCall);
    }
    call.burn(SETTINGS_GAS)?;
    let version = programs::stylus_version(call.ctx).into();
    let number: u64 = match method {
        Method::activateProgram(args) => return activate(call, args.program),
        Method::codehashKeepalive(args) => return keep_alive(call, args.codehash),
        Method::programInitGas(args) => {
            let costs = active_at(call, args.program)?.program.costs;
            return Ok((costs.entry_gas(false), costs.entry_gas(true)).abi_encode());
        }
        Method::minInitGas(_) => {
            return Ok((wasm::MIN_INIT_GAS, wasm::MIN_CACHED_GAS).abi_encode());
        }
        Method::codehashVersion(args) => active(call, args.codehash).map(|_| version)?,
        Method::codehashAsmSize(args) => asm_size(&active(call, args.codehash)?.program),
        Method::programVersion(args) => active_at(call, args.program).map(|_| version)?,
        Method::programMemoryFootprint(args) => active_at(call, args.program)?.program.costs.pages,
        Method::programTimeLeft(args) => EXPIRY_DAYS * DAY - active_at(call, args.program)?.age,
        Method::stylusVersion(_) => version,
        Method::activationGas(_) => activation_gas(call),
        Method::inkPrice(_) => INK_PER_GAS,
        Method::maxStackDepth(_) => wasm::STACK_WORDS.into(),
        Method::freePages(_) => Pages::FREE,
        Method::pageGas(_) => Pages::GAS,
        Method::pageLimit(_) => Pages::LIMIT,
        Method::expiryDays(_) => EXPIRY_DAYS,
        Method::keepaliveDays(_) => KEEPALIVE_DAYS,
        Method::blockCacheSize(_) => RecentPrograms::CAPACITY as u64,
    };
    Ok(number.abi_encode())
}

fn activate(call: &mut Call<'_, '_>, address: Address) -> Reply {
    call.burn(activation_gas(call))?;
    call.burn(FIXED_ACTIVATION_GAS + BOOKKEEPING_GAS)?;
    let (codehash, code, _) = call.account(address);
    if programs::active_program(call.ctx, codehash).is_ok() {
        return Err(ArbWasm::ProgramUpToDate {}.into());
    }
    let mut fragments = Vec::new();
    for fragment in code::fragment_addresses(&code).into_iter().take(MAX_FRAGMENTS.into()) {
        let (_, code, is_cold) = call.account(fragment);
        call.burn(touch_gas(is_cold))?;
        call.burn_copy(code.len())?;
        fragments.push(code);
    }
    let pages_left = Pages::LIMIT.saturating_sub(call.ctx.chain.pages.open);
    let program = compile(&code, &fragments, pages_left).map_err(|error| match error {
        ProgramError::NotStylus => ArbWasm::ProgramNotWasm {}.into(),
        other => Failure::Halt(format!("program activation failed: {other}")),
    })?;
    call.burn(program.costs.activation_gas)?;

    let fee = pay_data_fee(call, program.costs.asm_bytes)?;
    let (module, version) = (program.id, programs::stylus_version(call.ctx));
    programs::record(call.ctx, codehash, program);
    let event = ArbWasm::ProgramActivated {
        codehash,
        moduleHash: module,
        program: address,
        dataFee: fee,
        version,
    };
    emit(call, &event)?;
    Ok((version, fee).abi_encode())
}

fn compile(
    code: &[u8],
    fragments: &[Bytes],
    pages_left: u64,
) -> Result<Arc<Program>, ProgramError> {
    let packed = Packed::read(code, fragments)?;
    let program = Program::load(&packed.stream)?;
    packed.check_length(program.wasm.len())?;
    ProgramError::limit("pages of memory", program.costs.pages, pages_left)?;
    Ok(program)
}

fn keep_alive(call: &mut Call<'_, '_>, codehash: B256) -> Reply {
    let Active { program, age } = active(call, codehash)?;
    if age < KEEPALIVE_DAYS * DAY {
        return Err(ArbWasm::ProgramKeepaliveTooSoon { ageInSeconds: age }.into());
    }
    call.burn(BOOKKEEPING_GAS)?;
    let fee = pay_data_fee(call, asm_size(&program))?;
    programs::record(call.ctx, codehash, program);
    emit(call, &ArbWasm::ProgramLifetimeExtended { codehash, dataFee: fee })?;
    Ok(Vec::new())
}

/// Takes the fee from the call's value, and gives the rest back without calling anyone.
fn pay_data_fee(call: &mut Call<'_, '_>, bytes: u64) -> Result<U256, Failure> {
    let (have, want) = (call.inputs.call_value(), programs::data_fee(call.ctx, bytes));
    let change = have.checked_sub(want).ok_or(ArbWasm::ProgramInsufficientValue { have, want })?;
    for (to, amount) in [(FEE_ACCOUNT, want), (call.inputs.caller, change)] {
        let Ok(None) = call.ctx.journaled_state.transfer(ARB_WASM, to, amount) else {
            return Err(Failure::Halt("the data fee overflows a balance".into()));
        };
    }
    Ok(want)
}

fn emit(call: &mut Call<'_, '_>, event: &impl SolEvent) -> Result<(), Failure> {
    let data = event.encode_log_data();
    call.burn(log_gas(data.topics().len() as u64, data.data.len() as u64))?;
    Host::log(call.ctx, Log { address: ARB_WASM, data });
    Ok(())
}

fn activation_gas(call: &Call<'_, '_>) -> u64 {
    call.ctx.journaled_state.database.world.activation_gas
}

/// ArbOS keeps a program's size in whole kibibytes.
fn asm_size(program: &Program) -> u64 {
    program.costs.asm_bytes.next_multiple_of(1024)
}

fn active(call: &mut Call<'_, '_>, code_hash: B256) -> Result<Active, Failure> {
    call.burn(READ_GAS)?;
    Ok(programs::active_program(call.ctx, code_hash)?)
}

fn active_at(call: &mut Call<'_, '_>, program: Address) -> Result<Active, Failure> {
    call.burn(touch_gas(true))?;
    let (code_hash, ..) = call.account(program);
    active(call, code_hash)
}
