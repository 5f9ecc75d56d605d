//! ArbWasm: a program's year, its fees, and what stops it.

use alloy_primitives::{Address, U256, keccak256};
use alloy_sol_types::{SolCall, SolError, SolEvent};
use dungeon_miners_chain::{ARB_WASM, ArbWasm};
use dungeon_miners_devnet::{Chain, DeployError, Figures, Receipt, Status, Tx};

use crate::{
    calls::{FAILED, relay, via},
    support::*,
};

const ONE_ETH: U256 = U256::from_limbs([10_u64.pow(18), 0, 0, 0]);

fn ask<C: SolCall>(chain: &Chain, call: C) -> Result<C::Return, Vec<u8>> {
    let receipt = chain.call_pending(Tx::call(ME, ARB_WASM, call.abi_encode()));
    if !receipt.is_success() {
        return Err(receipt.output.to_vec());
    }
    Ok(C::abi_decode_returns(&receipt.output).unwrap())
}

fn time_left(chain: &Chain, program: Address) -> Result<u64, Vec<u8>> {
    ask(chain, ArbWasm::programTimeLeftCall { program })
}

fn keep_alive(chain: &mut Chain, program: Address, value: U256) -> Receipt {
    let call = ArbWasm::codehashKeepaliveCall { codehash: keccak256(chain.code(program)) };
    chain.send(Tx::call(ME, ARB_WASM, call.abi_encode()).value(value))
}

#[test]
fn a_program_expires_after_365_days_and_is_revived_with_its_storage() {
    let (mut chain, program) = deployed(&program(&store()));
    let tx = Tx::call(ME, program, words(&[1, 7]));
    chain.advance_time(365 * DAY);
    assert_eq!(time_left(&chain, program), Ok(0));
    assert!(chain.send(tx.clone()).is_success());

    chain.advance_time(1);
    let expired = ArbWasm::ProgramExpired { ageInSeconds: 365 * DAY + 1 }.abi_encode();
    assert_eq!(time_left(&chain, program), Err(expired.clone()));
    assert_eq!(keep_alive(&mut chain, program, ONE_ETH).output, expired);
    let stopped = chain.send(tx.clone().gas(90_000));
    assert!(stopped.status.to_string().starts_with("ProgramExpired"), "{}", stopped.status);
    assert_eq!(stopped.gas_used, 90_000);

    assert!(chain.activate(ME, program).is_success());
    assert_eq!(chain.storage(program, U256::ONE), U256::from(7));
    assert!(chain.send(tx).is_success());
}

#[test]
fn a_keepalive_restarts_the_year_once_31_days_have_passed() {
    let (mut chain, program) = deployed(&program(""));
    chain.advance_time(31 * DAY - 1);
    let too_soon = ArbWasm::ProgramKeepaliveTooSoon { ageInSeconds: 31 * DAY - 1 };
    assert_eq!(keep_alive(&mut chain, program, ONE_ETH).output, too_soon.abi_encode());

    chain.advance_time(1);
    let unpaid = keep_alive(&mut chain, program, U256::ONE);
    let fee = ArbWasm::ProgramInsufficientValue::abi_decode(&unpaid.output).unwrap().want;
    assert_eq!(time_left(&chain, program), Ok(334 * DAY));

    let before = chain.balance(ME);
    let paid = keep_alive(&mut chain, program, ONE_ETH);
    assert_eq!(ArbWasm::ProgramLifetimeExtended::decode_log(&paid.logs[0]).unwrap().dataFee, fee);
    assert_eq!((before - chain.balance(ME), chain.balance(ARB_WASM)), (fee, U256::ZERO));
    assert_eq!(time_left(&chain, program), Ok(365 * DAY));
}

#[test]
fn the_data_fee_follows_the_size_estimate_and_recent_demand() {
    let wasm = program("");
    let bytes = 512_000.0 + 996.0 + 22.0 + (6.2628 * wasm.len() as f64).floor();
    let (chain, _) = deployed(&wasm);
    let paid = f64::from(Chain::new().balance(ME) - chain.balance(ME));
    let expected = bytes * 82_928_201.0 * (bytes / 21_360_419.0).exp();
    assert!((paid / expected - 1.0).abs() < 1e-9, "{paid} against {expected}");
}

#[test]
fn a_new_stylus_version_stops_a_program_until_it_is_activated_again() {
    let (mut chain, program) = deployed(&program(""));
    assert_eq!(chain.activate(ME, program).output, ArbWasm::ProgramUpToDate {}.abi_encode());
    chain.upgrade_stylus();
    let outdated = ArbWasm::ProgramNeedsUpgrade { version: 3, stylusVersion: 4 };
    assert_eq!(time_left(&chain, program), Err(outdated.abi_encode()));
    assert!(matches!(chain.call(Tx::call(ME, program, [])).status, Status::Halt(_)));

    let receipt = chain.activate(ME, program);
    assert_eq!(ArbWasm::ProgramActivated::decode_log(&receipt.logs[0]).unwrap().version, 4);
    assert!(chain.call(Tx::call(ME, program, [])).is_success());
}

#[test]
fn a_paused_chain_activates_nothing_but_runs_and_keeps_what_it_has() {
    let (mut chain, running) = deployed(&program(""));
    chain.set_activation_gas(u64::MAX);
    assert_eq!(ask(&chain, ArbWasm::activationGasCall {}), Ok(u64::MAX));
    assert!(matches!(chain.deploy(ME, &program("nop"), None), Err(DeployError::Failed(_))));
    assert!(chain.send(Tx::call(ME, running, [])).is_success());
    chain.advance_time(40 * DAY);
    assert!(keep_alive(&mut chain, running, ONE_ETH).is_success());
}

#[test]
fn activation_belongs_to_the_code_hash() {
    let wasm = program("");
    let (mut chain, first) = deployed(&wasm);
    assert_eq!(time_left(&chain, STRANGER), Err(ArbWasm::ProgramNotActivated {}.abi_encode()));
    assert_eq!(chain.activate(ME, STRANGER).output, ArbWasm::ProgramNotWasm {}.abi_encode());

    chain.set_code(STRANGER, chain.code(first));
    let gas = ask(&chain, ArbWasm::programInitGasCall { program: STRANGER }).unwrap();
    let figures = Figures::of(&wasm).unwrap();
    assert_eq!((gas.gas, gas.gasWhenCached), (figures.entry_gas, figures.cached_entry_gas));
}

#[test]
fn a_precompile_refuses_calls_that_do_not_fit_its_methods() {
    let (mut chain, program) = deployed(&program(""));
    let view = ArbWasm::stylusVersionCall {}.abi_encode();
    for tx in [
        Tx::call(ME, ARB_WASM, []),
        Tx::call(ME, ARB_WASM, [1, 2, 3, 4]),
        Tx::call(ME, ARB_WASM, view.clone()).value(U256::ONE),
    ] {
        let receipt = chain.call(tx.gas(50_000));
        assert_eq!((receipt.status, receipt.gas_used), (Status::Revert, 50_000));
    }
    let write = ArbWasm::activateProgramCall { program }.abi_encode();
    for (call, data) in [("static_call_contract", write), ("delegate_call_contract", view)] {
        let relay = chain.deploy(ME, &relay(call, 5_000_000), None).unwrap();
        assert_eq!(chain.call(Tx::call(ME, relay, via(ARB_WASM, 0, &data))).output[..], [FAILED]);
    }
}
