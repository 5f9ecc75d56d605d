//! Builders for test programs.

use alloy_primitives::{Address, B256, Bytes, U256, keccak256};
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, Part, Profile, Receipt, Tx};

pub const ME: Address = DEV_ACCOUNTS[0].address;
pub const STRANGER: Address = Address::repeat_byte(0x22);
pub const DAY: u64 = 24 * 3600;

/// Each hostio's name and type.
const HOSTIOS: &str = include_str!("../hostios.txt");

/// A one-page program whose entry point copies its calldata to address 0, then runs `body`.
/// `body` calls hostios by name, as in `(call $msg_sender (i32.const 0))`.
pub fn program(body: &str) -> Vec<u8> {
    program_with("", body)
}

/// The same, with more functions or data.
pub fn program_with(items: &str, body: &str) -> Vec<u8> {
    let mut imports = String::new();
    for (name, ty) in HOSTIOS.lines().filter_map(|line| line.split_once(' ')) {
        imports += &format!(r#"(import "vm_hooks" "{name}" (func ${name} {ty}))"#);
    }
    module(&format!(
        r#"{imports} (memory (export "memory") 1) {items}
           (func $entry (export "user_entrypoint") (param $len i32) (result i32) (local $n i32)
             (call $read_args (i32.const 0)) {body} (i32.const 0))"#
    ))
}

pub fn module(items: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {items})")).unwrap()
}

/// WAT that calls a hostio with constant `i32` arguments.
pub fn hostio(name: &str, args: &[u32]) -> String {
    let args: String = args.iter().map(|arg| format!(" (i32.const {arg})")).collect();
    format!("(call ${name}{args})")
}

/// WAT that returns `length` bytes from `pointer`.
pub fn output(pointer: u32, length: u32) -> String {
    hostio("write_result", &[pointer, length])
}

/// WAT that stores the calldata's second word under its first.
pub fn store() -> String {
    hostio("storage_cache_bytes32", &[0, 32]) + &hostio("storage_flush_cache", &[0])
}

/// A program that brotli can't shrink below `bytes`, and that returns 4 of them.
pub fn bulky(bytes: usize) -> Vec<u8> {
    let noise = (0..bytes.div_ceil(32)).flat_map(|index| keccak256(index.to_string()).0);
    let noise: String = noise.map(|byte| format!("\\{byte:02x}")).collect();
    program_with(&format!(r#"(data (i32.const 0) "{noise}")"#), &output(0, 4))
}

/// A new chain with one program on it.
pub fn deployed(wasm: &[u8]) -> (Chain, Address) {
    let mut chain = Chain::new();
    let address = chain.deploy(ME, wasm, None).unwrap();
    (chain, address)
}

/// Deploys `body` on a new chain, and sends it `data`.
pub fn run(body: &str, data: impl Into<Bytes>) -> Receipt {
    let (mut chain, address) = deployed(&program(body));
    chain.send(Tx::call(ME, address, data))
}

pub fn word(value: u64) -> B256 {
    U256::from(value).into()
}

pub fn words(values: &[u64]) -> Vec<u8> {
    values.iter().flat_map(|&value| word(value)).collect()
}

/// The ink of one line, over all frames.
pub fn charged(profile: &Profile, name: &str) -> u64 {
    let charges = profile.frames.iter().flat_map(|frame| &frame.charges);
    charges.filter(|charge| charge.name == name).map(|charge| charge.ink).sum()
}

/// The ink that programs used once entered, which is what Nitro's runtime reports.
pub fn runtime_ink(profile: &Profile) -> u64 {
    let parts = [Part::Memory, Part::Storage, Part::Hostios, Part::Functions];
    parts.map(|part| profile.ink(part)).iter().sum::<u64>() - charged(profile, "initial pages")
}
