//! Ink and gas, against what Nitro's own runtime charged.

use alloy_primitives::Bytes;
use dungeon_miners_devnet::{Figures, Part, Status, Tx};
use serde_json::{Value, json};

use crate::support::*;

#[test]
fn charges_what_nitro_charged_to_the_ink() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/meter");
    let expected: Value = serde_json::from_str(include_str!("../meter/expected.json")).unwrap();
    let programs = expected["programs"].as_object().unwrap();
    assert_eq!(programs.len(), 3);

    for (name, expected) in programs {
        let wasm = wat::parse_file(format!("{folder}/{name}")).unwrap();
        let (mut chain, address) = deployed(&wasm);
        let mut calls = Vec::new();
        for call in expected["calls"].as_array().unwrap() {
            let data: Bytes = call["data"].as_str().unwrap().parse().unwrap();
            let tx = Tx::call(STRANGER, address, data.clone());
            let profile = chain.profile(tx.clone());
            let receipt = chain.send(tx);
            assert_eq!(profile.receipt, receipt);
            let status = match receipt.status {
                Status::Success => "success",
                Status::Revert if receipt.output.is_empty() => "trap",
                Status::Revert => "revert",
                other => panic!("{other}"),
            };
            calls.push(json!({
                "data": data.to_string(),
                "status": status,
                "output": receipt.output.to_string(),
                "ink": runtime_ink(&profile),
                "gas_used": receipt.gas_used,
            }));
        }
        let figures = Figures::of(&wasm).unwrap();
        let measured = json!({
            "wasm_bytes": figures.wasm_bytes,
            "init_cost": figures.init_cost,
            "cached_cost": figures.cached_cost,
            "pages": figures.pages,
            "entry_gas": figures.entry_gas,
            "calls": calls,
        });
        assert_eq!(&measured, expected, "{name}");
    }
}

fn with_pages(pages: u64) -> Vec<u8> {
    module(&format!(
        r#"(memory (export "memory") {pages} {pages})
           (func (export "user_entrypoint") (param i32) (result i32) (i32.const 0))"#
    ))
}

#[test]
fn initial_pages_cost_what_nitros_table_says() {
    let table = [(2, 0), (3, 1000), (8, 6001), (17, 15_008), (32, 30_074), (48, 46_650)];
    for (pages, gas) in table.into_iter().chain([(64, 67_644), (96, 518_205)]) {
        let (chain, address) = deployed(&with_pages(pages));
        let profile = chain.profile(Tx::call(ME, address, []));
        assert_eq!(profile.ink(Part::Memory), gas * 10_000, "{pages} pages");
    }
}

#[test]
fn all_128_pages_fit_a_call_but_not_a_transaction() {
    let wasm = with_pages(128);
    let (mut chain, address) = deployed(&wasm);
    let entry = Figures::of(&wasm).unwrap().entry_gas;
    assert_eq!(chain.call(Tx::call(ME, address, [])).gas_used, 21_000 + entry + 31_999_998 + 1);
    assert_eq!(chain.send(Tx::call(ME, address, [])).status, Status::OutOfGas);
}

#[test]
fn growing_past_the_page_limit_runs_out_of_gas() {
    for pages in [128, 65_536, u32::MAX] {
        let receipt = run(&format!("(drop (memory.grow (i32.const {pages})))"), []);
        assert_eq!((receipt.status, receipt.gas_used), (Status::OutOfGas, 32_000_000));
    }
}

#[test]
fn an_endless_loop_uses_all_its_gas() {
    let (mut chain, address) = deployed(&program("(loop $again (br $again))"));
    let receipt = chain.send(Tx::call(ME, address, []).gas(100_000));
    assert_eq!((receipt.status, receipt.gas_used), (Status::OutOfGas, 100_000));
}

/// `wasmi` counts on the compiler to turn its dispatch into tail calls, which a profile can undo.
#[test]
fn a_long_run_does_not_grow_the_native_stack() {
    let items = "(table 1 funcref) (elem (i32.const 0) $leaf) (func $leaf)";
    let body = "(loop $again
        (memory.fill (local.get $len) (local.get $n) (local.get $len))
        (memory.copy (local.get $len) (i32.const 9) (local.get $len))
        (call $leaf)
        (call_indirect (i32.load (i32.const 100)))
        (local.set $n (select (memory.size) (i32.div_u (local.get $n) (local.get $len)) (local.get $n)))
        (br_table $again $again (local.get $n)))";
    let (chain, address) = deployed(&program_with(items, body));
    let run = move || chain.call(Tx::call(ME, address, [1]).gas(2_000_000)).status;
    let thread = std::thread::Builder::new().stack_size(512 << 10).spawn(run).unwrap();
    assert_eq!(thread.join().unwrap(), Status::OutOfGas);
}

#[test]
fn a_float_constant_activates_but_can_never_be_paid_for() {
    let body = "(if (local.get $len) (then (drop (f32.const 1))))";
    assert_eq!(run(body, []).status, Status::Success);
    assert_eq!(run(body, [1]).status, Status::OutOfGas);
}

#[test]
fn recursion_stops_at_22000_words_of_stack() {
    // Its frame is 2 operands and 4 words. The entry point's is 7.
    let dive = "(func $dive (param $n i32)
        (if (local.get $n) (then (call $dive (i32.sub (local.get $n) (i32.const 1))))))";
    let (chain, address) = deployed(&program_with(dive, "(call $dive (i32.load (i32.const 0)))"));
    let dive = |frames: u32| chain.call(Tx::call(ME, address, (frames - 1).to_le_bytes()));
    let most = (22_000 - 7) / 6;
    assert_eq!(dive(most).status, Status::Success);
    let receipt = dive(most + 1);
    assert_eq!(
        (receipt.status, receipt.gas_used),
        (Status::Halt("stack overflow".into()), 50_000_000)
    );
}

#[test]
fn a_function_gives_its_stack_back_however_it_returns() {
    let items = "(func $early (return)) (func $late)";
    let body = "(loop $again (call $early) (call $late)
        (br_if $again (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 9000))))";
    let (chain, address) = deployed(&program_with(items, body));
    assert!(chain.call(Tx::call(ME, address, [])).is_success());
}

#[test]
fn a_large_output_costs_at_least_what_evm_memory_would() {
    let receipt = run(&output(0, 65_536), []);
    assert_eq!(receipt.gas_used, 21_000 + 3 * 2048 + 2048 * 2048 / 512);
}

#[test]
fn a_program_is_cached_for_the_rest_of_its_block() {
    let wasm = program("");
    let figures = Figures::of(&wasm).unwrap();
    let (mut chain, address) = deployed(&wasm);
    let tx = Tx::call(ME, address, []);
    let uncached = chain.send(tx.clone()).gas_used;
    let saved = figures.entry_gas - figures.cached_entry_gas;
    assert_eq!(chain.append(tx.clone()).gas_used, uncached - saved);
    assert_eq!(chain.call(tx.clone()).gas_used, uncached);
    assert_eq!(chain.send(tx).gas_used, uncached);
}
