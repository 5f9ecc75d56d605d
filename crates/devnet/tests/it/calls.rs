//! Programs and EVM contracts calling each other.

use alloy_primitives::{Address, U256, hex};
use dungeon_miners_devnet::{Chain, Figures, Part, Status, Tx};

use crate::support::*;

const ALL_GAS: u64 = u64::MAX;
pub const FAILED: u8 = 2;

/// A program that takes 20 bytes of address and 32 of value, and passes on the rest through the
/// hostio `call`. It returns the call's status as one byte, then the return data.
pub fn relay(call: &str, gas: u64) -> Vec<u8> {
    let value = if call == "call_contract" { "(i32.const 20)" } else { "" };
    program(&format!(
        "(i32.store8 (i32.const 1024) (call ${call} (i32.const 0) (i32.const 52)
            (i32.sub (local.get $len) (i32.const 52)) {value} (i64.const {gas}) (i32.const 1000)))
         (drop (call $read_return_data (i32.const 1025) (i32.const 0) (i32.load (i32.const 1000))))
         (call $write_result (i32.const 1024) (i32.add (call $return_data_size) (i32.const 1)))"
    ))
}

pub fn via(to: Address, value: u64, data: &[u8]) -> Vec<u8> {
    [to.as_slice(), word(value).as_slice(), data].concat()
}

/// A chain with a relay and a program for it to call.
fn pair(call: &str, callee: &str) -> (Chain, Address, Address) {
    let (mut chain, relay) = deployed(&relay(call, ALL_GAS));
    let callee = chain.deploy(ME, &program(callee), None).unwrap();
    (chain, relay, callee)
}

/// EVM code that passes its calldata and value to `to`, and returns what that returns.
fn evm_forwarder(to: Address) -> Vec<u8> {
    [&hex!("365f5f37 5f5f365f34 73")[..], to.as_slice(), &hex!("5af1 3d5f5f3e 3d5ff3")].concat()
}

#[test]
fn a_program_calls_the_evm_which_calls_a_program() {
    let context = [hostio("msg_sender", &[64]), hostio("msg_value", &[84]), output(64, 52)];
    let (mut chain, relay, callee) = pair("call_contract", &(store() + &context.concat()));
    chain.set_code(STRANGER, evm_forwarder(callee));
    let receipt =
        chain.send(Tx::call(ME, relay, via(STRANGER, 3, &words(&[1, 7]))).value(U256::from(5)));
    assert_eq!(receipt.output, [&[0], &via(STRANGER, 3, &[])[..]].concat());
    assert_eq!(chain.storage(callee, U256::ONE), U256::from(7));
    assert_eq!([relay, STRANGER, callee].map(|a| chain.balance(a).to::<u64>()), [2, 0, 3]);
}

#[test]
fn a_callee_that_reverts_loses_its_writes_logs_and_eth() {
    let body =
        [store(), hostio("emit_log", &[0, 0, 0]), output(63, 1), "(return (i32.const 1))".into()];
    let (mut chain, relay, callee) = pair("call_contract", &body.concat());
    let receipt =
        chain.send(Tx::call(ME, relay, via(callee, 5, &words(&[1, 7]))).value(U256::from(5)));
    assert_eq!(
        (receipt.status, &receipt.output[..], receipt.logs),
        (Status::Success, &[FAILED, 7][..], vec![])
    );
    assert_eq!(
        (chain.storage(callee, U256::ONE), chain.balance(relay)),
        (U256::ZERO, U256::from(5))
    );
}

#[test]
fn a_static_callee_may_read_but_not_change_anything() {
    let transient = hostio("transient_store_bytes32", &[0, 32]);
    let create = hostio("create1", &[0, 0, 100, 200, 300]);
    let read = hostio("storage_load_bytes32", &[0, 64]) + &hostio("storage_flush_cache", &[0]);
    let log = hostio("emit_log", &[0, 0, 0]);
    for (body, status) in
        [(read, 0), (store(), FAILED), (log, FAILED), (transient, FAILED), (create, FAILED)]
    {
        let (chain, relay, callee) = pair("static_call_contract", &body);
        let receipt = chain.call(Tx::call(ME, relay, via(callee, 0, &words(&[1, 7]))));
        assert_eq!(receipt.output[..], [status], "{body}");
    }
}

#[test]
fn a_static_callee_cannot_send_eth() {
    let (mut chain, outer) = deployed(&relay("static_call_contract", ALL_GAS));
    let inner = chain.deploy(ME, &relay("call_contract", ALL_GAS), None).unwrap();
    chain.set_balance(inner, U256::from(5));
    let receipt = chain.send(Tx::call(ME, outer, via(inner, 0, &via(STRANGER, 5, &[]))));
    assert_eq!((&receipt.output[..], chain.balance(STRANGER)), (&[0, FAILED][..], U256::ZERO));
}

#[test]
fn a_delegate_call_acts_as_its_caller() {
    let context = [hostio("msg_sender", &[64]), hostio("contract_address", &[84]), output(64, 40)];
    let (mut chain, relay, callee) = pair("delegate_call_contract", &(store() + &context.concat()));
    let receipt = chain.send(Tx::call(ME, relay, via(callee, 0, &words(&[1, 7]))));
    assert_eq!(receipt.output, [&[0], ME.as_slice(), relay.as_slice()].concat());
    assert_eq!([relay, callee].map(|a| chain.storage(a, U256::ONE).to::<u64>()), [7, 0]);
}

#[test]
fn a_program_knows_when_it_is_re_entered() {
    // With calldata it calls that address. Either way it adds its own flag to the output.
    let body = "(if (local.get $len) (then
            (drop (call $call_contract (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 32)
                (i64.const -1) (i32.const 64)))
            (drop (call $read_return_data (i32.const 101) (i32.const 0) (i32.const 1)))))
        (i32.store8 (i32.const 100) (call $msg_reentrant))";
    let (mut chain, address) = deployed(&program(&(body.to_owned() + &output(100, 2))));
    chain.set_code(STRANGER, evm_forwarder(address));
    assert_eq!(chain.call(Tx::call(ME, address, STRANGER.to_vec())).output[..], [0, 1]);
}

#[test]
fn a_callee_gets_the_gas_asked_for_and_a_stipend_with_value() {
    let (mut chain, relay) = deployed(&relay("call_contract", 10_000));
    chain.set_balance(relay, U256::ONE);
    chain.set_code(STRANGER, hex!("5a 5f52 60205ff3"));
    for (value, gas) in [(0, 10_000), (1, 12_300)] {
        let receipt = chain.call(Tx::call(ME, relay, via(STRANGER, value, &[])));
        assert_eq!(receipt.output[1..], word(gas - 2));
    }
}

#[test]
fn a_caller_keeps_a_64th_when_its_callee_burns_everything() {
    let (chain, relay, callee) = pair("call_contract", "(loop $again (br $again))");
    let receipt = chain.call(Tx::call(ME, relay, via(callee, 0, &[])).gas(675_000));
    assert_eq!((receipt.status, &receipt.output[..]), (Status::Success, &[FAILED][..]));
    assert!((9900..10_050).contains(&(675_000 - receipt.gas_used)), "{}", receipt.gas_used);
}

#[test]
fn a_transfer_costs_more_to_a_cold_or_new_account() {
    let (mut chain, relay) = deployed(&relay("call_contract", 0));
    chain.set_balance(relay, U256::ONE);
    for (to, value, gas) in
        [(ME, 0, 100), (ME, 1, 9100), (STRANGER, 0, 2600), (STRANGER, 1, 36_600)]
    {
        let profile = chain.profile(Tx::call(ME, relay, via(to, value, &[])));
        assert_eq!(charged(&profile, "call_contract"), 83_193 + 2 * 16_381 + gas * 10_000);
    }
    assert_eq!(
        chain.call(Tx::call(ME, relay, via(ME, 2, &[]))).output[..],
        [FAILED],
        "it has 1 wei"
    );
}

#[test]
fn pages_are_counted_across_open_frames_and_freed_on_return() {
    let grow = "(drop (memory.grow (i32.const 1)))";
    let call = "(drop (call $static_call_contract (i32.const 0) (i32.const 0) (i32.const 0)
        (i64.const -1) (i32.const 64)))";
    let (mut chain, caller) = deployed(&program(&call.repeat(2)));
    let callee = chain.deploy(ME, &program(grow), None).unwrap();
    let profile = chain.profile(Tx::call(ME, caller, callee.to_vec()));
    assert_eq!(profile.ink(Part::Memory), 2 * 1000 * 10_000);
    let cached = Figures::of(&program(grow)).unwrap().cached_entry_gas;
    assert_eq!(charged(&profile, "cached"), cached * 10_000, "its second entry");
}

#[test]
fn a_program_creates_contracts() {
    let returns_ab = hex!("60ab5f53 60015ff3");
    let reverts = hex!("60ab5f53 60015ffd");
    let create1 = hostio("create1", &[0, 8, 32, 100, 120]) + &output(100, 24);
    let create2 = hostio("create2", &[0, 8, 32, 64, 100, 120]) + &output(100, 24);
    for (body, is_salted) in [(create1, false), (create2, true)] {
        let (mut chain, factory) = deployed(&program(&body));
        let failed = chain.call(Tx::call(ME, factory, reverts));
        assert_eq!(failed.output, [Address::ZERO.as_slice(), &[1, 0, 0, 0]].concat());

        let made = Address::from_slice(&chain.send(Tx::call(ME, factory, returns_ab)).output[..20]);
        let salted = factory.create2_from_code(word(0), returns_ab);
        assert_eq!(made, if is_salted { salted } else { factory.create(1) });
        assert_eq!(chain.code(made)[..], [0xAB]);
    }
}

#[test]
fn a_program_that_calls_itself_for_ever_ends_cleanly() {
    let body = hostio("contract_address", &[0])
        + "(drop (call $call_contract (i32.const 0) (i32.const 0) (i32.const 0) (i32.const 32)
            (i64.const -1) (i32.const 64)))";
    let (chain, address) = deployed(&program(&body));
    let profile = chain.profile(Tx::call(ME, address, []));
    assert!(profile.receipt.is_success());
    assert!((100..=129).contains(&profile.frames.len()), "{}", profile.frames.len());
}
