//! What is deployed and activated, and what is refused.

use alloy_primitives::{Address, U256, hex};
use alloy_sol_types::SolCall;
use dungeon_miners_chain::{ARB_WASM, ArbWasm, STYLUS_DEPLOYER};
use dungeon_miners_devnet::{
    Chain, DeployError, Figures, ProgramError, Status, Tx, fragment_addresses, read_wasm,
};

use crate::support::*;

const MEMORY: &str = r#"(memory (export "memory") 1 1)"#;
const ENTRY: &str = r#"(func (export "user_entrypoint") (param i32) (result i32) (i32.const 0))"#;

fn with(items: &str) -> Vec<u8> {
    module(&format!("{items} {MEMORY} {ENTRY}"))
}

fn refusal(wasm: &[u8]) -> String {
    Figures::of(wasm).expect_err("it should be refused").to_string()
}

#[test]
fn refuses_what_stylus_forbids_and_says_why() {
    for (items, reason) in [
        ("(func (drop (f32.add (f32.const 1) (f32.const 2))))", "forbids F32Add"),
        ("(func (drop (f64.convert_i32_s (i32.const 1))))", "forbids F64Convert"),
        ("(func (drop (v128.const i64x2 0 0)))", "0xfd"),
        ("(func (result i32 i32) (i32.const 0) (i32.const 0))", "multi-value"),
        ("(func (drop (ref.null func)))", "reference types"),
        ("(func $f (return_call $f))", "tail calls"),
        (r#"(data $d "x") (func (data.drop $d))"#, "data count"),
        (
            "(table 1 funcref) (func (table.copy (i32.const 0) (i32.const 0) (i32.const 0)))",
            "TableCopy",
        ),
        ("(memory 1 1)", "multiple memories"),
        ("(func $f) (start $f)", "start function"),
        (r#"(import "console" "log_i32" (func (param i32)))"#, "no hostio"),
        (r#"(import "vm_hooks" "msg_sender" (global i32))"#, "no hostio"),
        (r#"(import "vm_hooks" "msg_sender" (func (param i64)))"#, "wrong type"),
        (r#"(func (export "stylus_ink_left"))"#, "reserved"),
        (r#"(data (i32.const 65536) "x")"#, "out of bounds"),
    ] {
        let refusal = refusal(&with(items));
        assert!(refusal.contains(reason), "{items}: {refusal}");
    }
}

#[test]
fn the_import_that_pays_for_memory_is_needed_exactly_when_its_size_is_not_fixed() {
    let grows = r#"(func (export "user_entrypoint") (param i32) (result i32)
        (i32.add (memory.grow (i32.const 1)) (i32.const 1)))"#;
    let (chain, fixed) = deployed(&module(&format!("{MEMORY} {grows}")));
    assert!(chain.call(Tx::call(ME, fixed, [])).is_success(), "the growth fails, and gives -1");
    for limits in ["1", "1 2"] {
        let wasm = module(&format!(r#"(memory (export "memory") {limits}) {ENTRY}"#));
        assert!(refusal(&wasm).contains("pay_for_memory_grow"));
    }
}

#[test]
fn an_activation_from_inside_a_program_has_only_the_pages_that_are_not_open() {
    // Passes its calldata on to the address in its first 20 bytes, with its value.
    let body = "(call $msg_value (i32.const 512)) (return (call $call_contract (i32.const 0)
        (i32.const 20) (i32.const 36) (i32.const 512) (i64.const -1) (i32.const 600)))";
    let (mut chain, caller) = deployed(&program(body));
    for (pages, fits) in [(127, true), (128, false)] {
        let wasm = module(&format!(r#"(memory (export "memory") {pages} {pages}) {ENTRY}"#));
        let (elsewhere, address) = deployed(&wasm);
        chain.set_code(STRANGER, elsewhere.code(address));
        let call = ArbWasm::activateProgramCall { program: STRANGER }.abi_encode();
        let tx = Tx::call(ME, caller, [ARB_WASM.as_slice(), &call].concat());
        assert_eq!(chain.send(tx.value(U256::from(u64::MAX))).is_success(), fits);
    }
}

#[test]
fn needs_a_memory_and_an_entry_point() {
    assert!(refusal(&module(ENTRY)).contains("exports no memory"));
    assert!(refusal(&module(MEMORY)).contains("exports no user_entrypoint"));
    let untyped = module(&format!(r#"{MEMORY} (func (export "user_entrypoint"))"#));
    assert!(refusal(&untyped).contains("must take an i32"));
    assert!(refusal(b"not wasm").starts_with("invalid WASM"));
}

#[test]
fn each_limit_admits_its_value_and_refuses_one_more() {
    type Build = fn(usize) -> Vec<u8>;
    let limits: [(&str, usize, Build); 8] = [
        ("locals", 348, |n| with(&format!("(func (local {}))", "i32 ".repeat(n)))),
        ("functions", 4096, |n| with(&"(func)".repeat(n - 1))),
        ("data segments", 128, |n| with(&r#"(data (i32.const 0) "")"#.repeat(n))),
        ("table entries", 4096, |n| with(&format!("(table {n} funcref)"))),
        ("imports", 513, |n| {
            with(&r#"(import "vm_hooks" "chainid" (func (result i64)))"#.repeat(n))
        }),
        ("name", 512, |n| with(&format!(r#"(func (export "{}"))"#, "x".repeat(n)))),
        ("pages", 128, |n| module(&format!(r#"(memory (export "memory") {n} {n}) {ENTRY}"#))),
        ("stack frame", 10_236, |n| {
            with(&format!("(func {} unreachable)", "i32.const 0 ".repeat(n)))
        }),
    ];
    for (what, limit, build) in limits {
        assert_eq!(Figures::of(&build(limit)).err(), None, "{what}");
        let refusal = refusal(&build(limit + 1));
        assert!(refusal.contains(what) && refusal.contains("the limit is"), "{refusal}");
    }
}

#[test]
fn metering_adds_17_instructions_to_a_copy_or_a_fill() {
    let length = |operation: &str| {
        let body = format!("(func i32.const 0 i32.const 0 i32.const 0 {operation} unreachable)");
        Figures::of(&with(&body)).unwrap().longest_function
    };
    assert_eq!([length("memory.copy"), length("memory.fill")], [length("nop") + 17; 2]);
}

#[test]
fn static_data_of_86000_bytes_activates_and_88000_does_not() {
    let with_data = |bytes| {
        let data = "x".repeat(bytes);
        module(&format!(r#"(memory (export "memory") 2 2) (data (i32.const 0) "{data}") {ENTRY}"#))
    };
    assert!(Figures::of(&with_data(86_000)).is_ok());
    assert!(refusal(&with_data(88_000)).contains("cached cost"));
}

#[test]
fn refuses_more_than_256_kib_of_wasm() {
    assert!(refusal(&vec![0; 256 * 1024 + 1]).contains("262145 bytes of WASM"));
}

#[test]
fn a_large_program_is_deployed_in_fragments_and_read_back() {
    let wasm = bulky(50_000);
    let (chain, address) = deployed(&wasm);
    assert_eq!(Figures::of(&wasm).unwrap().fragments, 3);
    assert_eq!(chain.call(Tx::call(ME, address, [])).output[..], hex!("044852b2"));

    let root = chain.code(address);
    let mut fragments: Vec<_> =
        fragment_addresses(&root).into_iter().map(|a| chain.code(a)).collect();
    assert_eq!(read_wasm(&root, &fragments).unwrap(), wasm);

    let mut wrong_length = root.to_vec();
    wrong_length[7] ^= 1;
    assert!(read_wasm(&wrong_length, &fragments).unwrap_err().to_string().contains("declares"));
    assert!(read_wasm(&root, &fragments[..2]).unwrap_err().to_string().contains("3 fragments"));
    fragments[1].clear();
    assert!(read_wasm(&root, &fragments).unwrap_err().to_string().contains("fragment 1"));
}

#[test]
fn reading_back_says_what_is_wrong_with_other_code() {
    let (chain, address) = deployed(&program(""));
    let code = chain.code(address);
    assert_eq!(fragment_addresses(&code), [Address::ZERO; 0]);
    assert_eq!(read_wasm(&code, &[]).unwrap(), program(""));
    assert_eq!(read_wasm(&chain.code(STYLUS_DEPLOYER), &[]), Err(ProgramError::NotStylus));
    for (code, reason) in [
        (&code[..code.len() - 1], "not a whole brotli stream"),
        (&hex!("eff00001 00"), "dictionary 1"),
        (&hex!("eff00000 111e"), "not standard brotli"),
        (&hex!("eff00200 00000001"), "list of fragments"),
    ] {
        let error = read_wasm(code, &[]).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_broken_program_fails_its_activation_and_uses_all_the_gas() {
    let mut chain = Chain::new();
    chain.set_code(STRANGER, hex!("eff00000 06"));
    let receipt = chain.activate(ME, STRANGER);
    assert!(receipt.status.to_string().starts_with("program activation failed: invalid WASM"));
    assert_eq!(receipt.gas_used, 32_000_000);
}

#[test]
fn only_stylus_prefixes_are_exempt_from_the_ban_on_ef() {
    for (code, is_allowed) in
        [("eff00000", true), ("eff00100", true), ("eff00300", false), ("ef000000", false)]
    {
        let init_code = hex::decode(format!("63{code}5f52 6004601cf3").replace(' ', "")).unwrap();
        assert_eq!(Chain::new().send(Tx::create(ME, init_code)).is_success(), is_allowed, "{code}");
    }
}

#[test]
fn the_constructor_runs_with_the_deployer_as_its_sender() {
    let body = hostio("msg_sender", &[36]) + &hostio("emit_log", &[0, 56, 0]) + &store();
    let mut chain = Chain::new();
    let address = chain.deploy(ME, &program(&body), Some(&words(&[7]))).unwrap();
    let calldata =
        [&hex!("5585258d")[..], &words(&[7]), STYLUS_DEPLOYER.as_slice(), &[0; 8]].concat();
    let (slot, value) = calldata.split_at(32);
    assert_eq!(chain.storage(address, U256::from_be_slice(slot)), U256::from_be_slice(value));
    assert_eq!(chain.balance(STYLUS_DEPLOYER), U256::ZERO);
}

#[test]
fn a_reverting_constructor_undoes_the_activation_and_gives_its_reason() {
    let wasm = program(&(output(4, 2) + "(return (i32.const 1))"));
    let mut chain = Chain::new();
    let Err(DeployError::Failed(receipt)) = chain.deploy(ME, &wasm, Some(b"no")) else { panic!() };
    assert_eq!((receipt.status, &receipt.output[..]), (Status::Revert, &b"no"[..]));

    let (elsewhere, address) = deployed(&wasm);
    chain.set_code(STRANGER, elsewhere.code(address));
    assert!(chain.call(Tx::call(ME, STRANGER, [])).status.to_string().contains("NotActivated"));
}

#[test]
fn the_committed_bytecode_is_what_solc_makes_of_the_source() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/solidity");
    for name in ["CacheManager", "Deployer", "Factory", "History", "Multicall"] {
        let script = format!("{folder}/compile.sh");
        let compiled = std::process::Command::new("sh").args([&script, name]).output().unwrap();
        let errors = String::from_utf8_lossy(&compiled.stderr);
        assert!(compiled.status.success(), "this needs node and solcjs on PATH: {errors}");
        let committed = std::fs::read(format!("{folder}/{name}.hex")).unwrap();
        assert!(compiled.stdout == committed, "run solidity/compile.sh {name} > {name}.hex");
    }
}
