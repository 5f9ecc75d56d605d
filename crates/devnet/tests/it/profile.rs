//! The gas profile.

use alloy_primitives::{U256, hex};
use dungeon_miners_devnet::{INK_PER_GAS, Part, Profile, Tx};

use crate::{
    calls::{relay, via},
    support::*,
};

/// Checks that every frame's lines come to its gas, and that the frames come to the receipt's.
fn assert_adds_up(profile: &Profile) {
    for frame in &profile.frames {
        let ink: u64 = frame.charges.iter().map(|charge| charge.ink).sum();
        assert_eq!(ink, frame.gas * INK_PER_GAS, "{profile}");
    }
    let frames: u64 = profile.frames.iter().map(|frame| frame.gas).sum();
    assert_eq!(profile.intrinsic + frames - profile.refund, profile.receipt.gas_used, "{profile}");
}

const WORKER: &str = "(func $_ZN4game4roll17h0123456789abcdefE (drop (i32.const 1))) (func $idle)";
const WORK: &str = "(call $_ZN4game4roll17h0123456789abcdefE)";

#[test]
fn the_parts_add_up_with_any_amount_of_gas() {
    let work =
        [WORK, &store(), "(drop (memory.grow (i32.const 2)))", &hostio("emit_log", &[0, 9, 0])];
    let (mut chain, worker) = deployed(&program_with(WORKER, &work.concat()));
    let relay = chain.deploy(ME, &relay("call_contract", u64::MAX), None).unwrap();
    chain.set_storage(worker, U256::ONE, U256::ONE);
    chain.set_code(STRANGER, hex!("5b5f56"));
    for callee in [worker, STRANGER] {
        let tx = Tx::call(ME, relay, via(callee, 1, &words(&[1, 0]))).value(U256::ONE);
        for gas in (22_000..70_000).step_by(331) {
            let profile = chain.profile(tx.clone().gas(gas));
            assert_adds_up(&profile);
            assert_eq!(profile.receipt, chain.clone().send(tx.clone().gas(gas)));
        }
    }
}

#[test]
fn functions_are_listed_by_name_with_their_own_ink_and_calls() {
    let (chain, address) = deployed(&program_with(WORKER, &WORK.repeat(3)));
    let profile = chain.profile(Tx::call(ME, address, []));
    let functions = profile.frames[0].charges.iter().filter(|line| line.part == Part::Functions);
    let functions: Vec<_> = functions.map(|line| (&*line.name, line.count, line.ink)).collect();
    let entry = 5 * 2450 + 4 * 3800 + 3;
    assert_eq!(functions, [("entry", 1, entry), ("game::roll", 3, 3 * (2450 + 1 + 9 + 1))]);
}

#[test]
fn a_stripped_program_takes_its_names_from_a_twin() {
    let build = |name| {
        module(&format!(
            r#"(memory (export "memory") 1 1)
               (func {name} (export "user_entrypoint") (param i32) (result i32) (i32.const 0))"#
        ))
    };
    let (chain, address) = deployed(&build(""));
    let mut profile = chain.profile(Tx::call(ME, address, []));
    assert_eq!(charged(&profile, "#0"), 2452);
    profile.name_functions(address, &build("$start"));
    assert_eq!(charged(&profile, "start"), 2452);
}

#[test]
fn prints_a_summary_and_then_each_frame() {
    let (mut chain, worker) = deployed(&program_with(WORKER, &(WORK.repeat(3) + &store())));
    let relay = chain.deploy(ME, &relay("call_contract", u64::MAX), None).unwrap();
    let profile = chain.profile(Tx::call(ME, relay, via(worker, 0, &words(&[1, 7]))));
    assert_eq!(format!("{profile:.2}"), include_str!("../profile.txt"));
}
