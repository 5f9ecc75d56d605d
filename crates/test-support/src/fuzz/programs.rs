//! Programs that do anything: the devnet must meter them exactly, and keep its ETH straight.

use std::{io::Read, sync::LazyLock};

use alloy_primitives::{Address, U256};
use dungeon_miners_chain::{ARB_SYS, ARB_WASM, HISTORY};
use dungeon_miners_devnet::{Chain, DEV_ACCOUNTS, INK_PER_GAS, Status, Tx, read_wasm};

const ME: Address = DEV_ACCOUNTS[0].address;
const PROGRAM: Address = Address::repeat_byte(0x11);
const WHOLE_PROGRAM: [u8; 4] = [0xEF, 0xF0, 0x00, 0x00];

const HOSTIOS: &str = include_str!("../../../devnet/tests/hostios.txt");
const MODULES: [&str; 3] = [
    include_str!("../../../devnet/tests/meter/arithmetic.wat"),
    include_str!("../../../devnet/tests/meter/dispatch.wat"),
    include_str!("../../../devnet/tests/meter/hostios.wat"),
];

/// A hostio's index, then its six arguments, as 32-bit numbers.
const STEP_BYTES: usize = 28;
/// Where a script finds the addresses of contracts, 32 bytes apart, its own first.
const ADDRESSES_AT: u32 = 60_000;

pub fn wasm_seeds() -> Vec<Vec<u8>> {
    let mut seeds: Vec<_> = MODULES.iter().map(|text| wat::parse_str(text).unwrap()).collect();
    seeds.push(pack(&seeds[0]));
    seeds.push([&[0xEF, 0xF0, 0x02, 0, 0, 0, 1, 0], PROGRAM.as_slice()].concat());
    seeds
}

pub fn check_wasm(input: &[u8]) {
    static GENESIS: LazyLock<Chain> = LazyLock::new(Chain::new);
    let mut chain = GENESIS.clone();
    if input.starts_with(&WHOLE_PROGRAM[..2]) {
        chain.set_code(PROGRAM, input.to_vec());
    } else {
        chain.set_code(PROGRAM, pack(input));
    }
    if chain.activate(ME, PROGRAM).is_success() {
        read_wasm(&chain.code(PROGRAM), &[]).expect("what was activated can be read back");
        for first_byte in 0..5 {
            send_checked(&mut chain, Tx::call(ME, PROGRAM, [first_byte]).gas(40_000));
        }
    }
}

pub fn hostio_seeds() -> Vec<Vec<u8>> {
    let (zeros, own, arb_sys) = (50_000, ADDRESSES_AT, ADDRESSES_AT + 32);
    let arguments = [[own, 32, 1, 64, 96, 128], [arb_sys, 0, 4, zeros, 5000, 200]];
    let script = |index| arguments.iter().flat_map(move |args| [index].into_iter().chain(*args));
    let hostios = 0..HOSTIOS.lines().count() as u32;
    hostios.map(|index| script(index).flat_map(u32::to_le_bytes).collect()).collect()
}

pub fn check_hostios(script: &[u8]) {
    static START: LazyLock<Chain> = LazyLock::new(|| {
        let mut chain = Chain::new();
        chain.set_code(PROGRAM, pack(&script_runner()));
        assert!(chain.activate(ME, PROGRAM).is_success());
        chain.set_balance(PROGRAM, U256::ONE << 128);
        chain
    });
    let mut chain = START.clone();
    // The last bytes also vary the gas, so that it runs out at every point.
    let spare_gas = script.last_chunk().map_or(0, |&bytes| u16::from_le_bytes(bytes));
    let gas = 200_000 - 2 * u64::from(spare_gas);
    send_checked(&mut chain, Tx::call(ME, PROGRAM, script.to_vec()).gas(gas));
}

/// The profiled and the plain run must agree, and the profile's parts must add up.
fn send_checked(chain: &mut Chain, tx: Tx) {
    let (profile, balance) = (chain.profile(tx.clone()), chain.balance(PROGRAM));
    let receipt = chain.send(tx);
    assert_eq!(profile.receipt, receipt);
    for frame in &profile.frames {
        let ink: u64 = frame.charges.iter().map(|charge| charge.ink).sum();
        assert_eq!(ink, frame.gas * INK_PER_GAS, "{profile}");
    }
    let frames: u64 = profile.frames.iter().map(|frame| frame.gas).sum();
    assert_eq!(profile.intrinsic + frames - profile.refund, receipt.gas_used, "{profile}");
    assert!(chain.balance(PROGRAM) <= balance, "it made ETH");
    if receipt.status != Status::Success {
        assert_eq!((chain.balance(PROGRAM), receipt.logs), (balance, vec![]));
    }
}

/// A program that reads its calldata as steps, and calls each step's hostio.
fn script_runner() -> Vec<u8> {
    let (mut imports, mut steps) = (String::new(), String::new());
    for (index, line) in HOSTIOS.lines().enumerate() {
        let (name, ty) = line.split_once(' ').expect("a name, then a type");
        imports += &format!(r#"(import "vm_hooks" "{name}" (func ${name} {ty}))"#);
        let params = ty.strip_prefix("(param ").and_then(|rest| rest.split(')').next());
        let mut call = String::new();
        for (param, offset) in params.unwrap_or_default().split_whitespace().zip((4..).step_by(4)) {
            let load = if param == "i64" { "i64.load32_s" } else { "i32.load" };
            call += &format!("({load} offset={offset} (local.get $at))");
        }
        let drop = if ty.contains("result") { "drop" } else { "" };
        steps += &format!(
            "(if (i32.eq (i32.load8_u (local.get $at)) (i32.const {index}))
               (then (call ${name} {call}) {drop}))"
        );
    }
    let addresses = [PROGRAM, ARB_SYS, ARB_WASM, HISTORY, ME, Address::with_last_byte(4)];
    let addresses =
        addresses.iter().flat_map(|address| address.into_array().into_iter().chain([0; 12]));
    let addresses: String = addresses.map(|byte| format!("\\{byte:02x}")).collect();
    wat::parse_str(format!(
        r#"(module {imports}
             (memory (export "memory") 1)
             (data (i32.const {ADDRESSES_AT}) "{addresses}")
             (func (export "user_entrypoint") (param $length i32) (result i32) (local $at i32)
               (call $read_args (i32.const 0))
               (loop $next
                 (if (i32.ge_u (local.get $at) (local.get $length)) (then (return (i32.const 0))))
                 {steps}
                 (local.set $at (i32.add (local.get $at) (i32.const {STEP_BYTES})))
                 (br $next))
               unreachable))"#
    ))
    .expect("the runner is valid WAT")
}

/// Account code for a module, compressed at the fastest quality.
fn pack(wasm: &[u8]) -> Vec<u8> {
    let mut code = WHOLE_PROGRAM.to_vec();
    brotli::CompressorReader::new(wasm, 4096, 0, 10)
        .read_to_end(&mut code)
        .expect("it is in memory");
    code
}
