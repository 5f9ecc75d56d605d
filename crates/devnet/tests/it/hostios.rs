//! What each hostio does, and its price.

use alloy_primitives::{Address, B256, KECCAK256_EMPTY, U256, keccak256};
use dungeon_miners_chain::dev::CHAIN_ID;
use dungeon_miners_devnet::{BASE_FEE, Chain, Status, Tx};

use crate::support::*;

const GAS: u64 = 10_000;

/// The output of `body`, and the ink that it paid for the hostio `name`.
fn measure(chain: &mut Chain, name: &str, body: &str, data: &[u8]) -> (Vec<u8>, u64) {
    let address = chain.deploy(ME, &program(body), None).unwrap();
    let tx = Tx::call(ME, address, data.to_vec()).value(U256::from(9)).gas_price(BASE_FEE.into());
    let profile = chain.profile(tx);
    assert!(profile.receipt.is_success(), "{name}: {}", profile.receipt.status);
    (profile.receipt.output.to_vec(), charged(&profile, name))
}

#[test]
fn context_hostios_describe_the_call_and_its_block() {
    let sequencer = b"\xa4\xb0\0\0\0\0\0\0\0\0\0sequencer".to_vec();
    for (name, expected) in [
        ("msg_sender", ME.to_vec()),
        ("tx_origin", ME.to_vec()),
        ("msg_value", words(&[9])),
        ("tx_gas_price", words(&[BASE_FEE])),
        ("block_basefee", words(&[BASE_FEE])),
        ("block_coinbase", sequencer),
    ] {
        let body = hostio(name, &[0]) + &output(0, expected.len() as u32);
        assert_eq!(measure(&mut Chain::new(), name, &body, &[]), (expected, 13_440), "{name}");
    }
    let now = Chain::new().timestamp();
    for (name, expected) in [
        ("chainid", CHAIN_ID),
        ("block_timestamp", now),
        ("block_number", now / 12),
        ("block_gas_limit", 1 << 50),
    ] {
        let body = format!("(i64.store (i32.const 0) (call ${name})) {}", output(0, 8));
        let expected = (expected.to_le_bytes().to_vec(), 8400);
        assert_eq!(measure(&mut Chain::new(), name, &body, &[]), expected, "{name}");
    }
}

#[test]
fn ink_left_falls_by_exactly_what_was_run() {
    let body = "(i64.store (i32.const 0) (i64.sub (call $evm_ink_left) (call $evm_ink_left)))";
    let receipt = run(&(body.to_owned() + &output(0, 8)), []);
    assert_eq!(receipt.output[..], (2450 + 3800 + 8400_u64).to_le_bytes());
}

#[test]
fn math_follows_the_evm() {
    for (name, operands, result, ink) in [
        ("math_div", &[47, 5][..], 9, 43_520),
        ("math_div", &[47, 0], 0, 43_520),
        ("math_mod", &[47, 5], 2, 43_520),
        ("math_mod", &[47, 0], 0, 43_520),
        ("math_pow", &[3, 4], 81, 26_520 + 2 * 17_500),
        ("math_pow", &[2, 256], 0, 26_520 + 3 * 17_500),
        ("math_add_mod", &[47, 5, 10], 2, 49_560),
        ("math_mul_mod", &[47, 5, 10], 5, 52_660),
        ("math_mul_mod", &[47, 5, 0], 0, 52_660),
    ] {
        let body = hostio(name, &[0, 32, 64][..operands.len()]) + &output(0, 32);
        let measured = measure(&mut Chain::new(), name, &body, &words(operands));
        assert_eq!(measured, (words(&[result]), ink), "{name} {operands:?}");
    }
}

#[test]
fn account_hostios_read_other_accounts() {
    let mut chain = Chain::new();
    let code = [7; 100];
    chain.set_code(STRANGER, code);
    chain.set_balance(STRANGER, U256::from(5));
    let mut ask = |name: &str, who: Address| {
        let body = hostio(name, &[0, 32]) + &output(32, 32);
        let (answer, ink) = measure(&mut chain, name, &body, who.as_slice());
        (B256::from_slice(&answer), (ink - 78_153) / GAS)
    };
    assert_eq!(ask("account_balance", STRANGER), (word(5), 2600));
    assert_eq!(ask("account_codehash", STRANGER), (keccak256(code), 2600));
    assert_eq!(ask("account_codehash", ME), (KECCAK256_EMPTY, 100));
    assert_eq!(ask("account_codehash", Address::repeat_byte(3)), (B256::ZERO, 2600));

    // The second fetch of the same code costs no gas, and a slice is cut at the code's end.
    let (size, slice) =
        (hostio("account_code_size", &[0]), hostio("account_code", &[0, 97, 9, 36]));
    let body = format!("(i32.store (i32.const 32) (i32.add {size} {slice})) {}", output(32, 8));
    let (answer, ink) = measure(&mut chain, "account_code_size", &body, STRANGER.as_slice());
    assert_eq!((answer, ink), (vec![103, 0, 0, 0, 7, 7, 7, 0], 68_073 + 3300 * GAS));
    let (_, ink) = measure(&mut chain, "account_code", &body, STRANGER.as_slice());
    assert_eq!(ink, 68_073 + 5040 + 30 * 68);
}

#[test]
fn a_write_reaches_storage_only_when_flushed() {
    let cache = hostio("storage_cache_bytes32", &[0, 32]);
    let read_back = hostio("storage_load_bytes32", &[0, 64]) + &output(64, 32);
    for (body, stored) in [(cache + &read_back, 0), (store() + &read_back, 7)] {
        let (mut chain, address) = deployed(&program(&body));
        assert_eq!(chain.send(Tx::call(ME, address, words(&[1, 7]))).output[..], word(7));
        assert_eq!(chain.storage(address, U256::ONE), U256::from(stored));
    }
}

#[test]
fn clearing_a_slot_earns_its_refund() {
    let (mut chain, address) = deployed(&program(&store()));
    chain.set_storage(address, U256::ONE, U256::from(7));
    let profile = chain.profile(Tx::call(ME, address, words(&[1, 0])));
    assert_eq!(
        (charged(&profile, "storage_flush_cache"), profile.refund),
        (68_073 + 5000 * GAS, 4800)
    );
}

#[test]
fn the_cache_charges_more_as_a_frame_uses_it_more() {
    let load = hostio("storage_load_bytes32", &[0, 64]);
    let (_, ink) = measure(&mut Chain::new(), "storage_load_bytes32", &load.repeat(130), &[]);
    assert_eq!(ink, 130 * 18_480 + (2105 + 96 * 2 + 2 * 10) * GAS);

    let cache = hostio("storage_cache_bytes32", &[0, 32]);
    let (_, ink) = measure(&mut Chain::new(), "storage_cache_bytes32", &cache.repeat(66), &[]);
    assert_eq!(ink, 66 * 18_480 + (56 * 7 + 2 * 10) * GAS);

    let cleared = [&*load, &hostio("storage_flush_cache", &[1]), &load].concat();
    let (_, ink) = measure(&mut Chain::new(), "storage_load_bytes32", &cleared, &[]);
    assert_eq!(ink, 2 * 18_480 + (2105 + 105) * GAS);
}

#[test]
fn transient_storage_lasts_one_transaction() {
    let load = |to| hostio("transient_load_bytes32", &[0, to]);
    let body = [load(64), hostio("transient_store_bytes32", &[0, 32]), load(96), output(64, 64)];
    let (mut chain, address) = deployed(&program(&body.concat()));
    for _ in 0..2 {
        assert_eq!(chain.send(Tx::call(ME, address, words(&[1, 7]))).output, words(&[0, 7]));
    }
}

#[test]
fn a_log_splits_into_topics_and_data() {
    let receipt = run(&hostio("emit_log", &[0, 96, 2]), words(&[1, 2, 3]));
    assert_eq!(receipt.logs[0].topics(), [word(1), word(2)]);
    assert_eq!(receipt.logs[0].data.data, words(&[3]));
}

#[test]
fn exit_early_ends_the_program_with_its_output() {
    for (status, expected) in [(0, Status::Success), (1, Status::Revert)] {
        let receipt =
            run(&[output(0, 1), hostio("exit_early", &[status]), output(0, 2)].concat(), [5]);
        assert_eq!((receipt.status, receipt.output), (expected, [5].into()));
    }
}

#[test]
fn bad_hostio_arguments_trap_and_keep_the_gas() {
    for body in [
        hostio("msg_sender", &[65_520]),
        hostio("msg_value", &[u32::MAX]),
        hostio("native_keccak256", &[65_000, 1000, 0]),
        output(65_536, 1),
        hostio("emit_log", &[0, 160, 5]),
        hostio("emit_log", &[0, 31, 1]),
    ] {
        let receipt = run(&(output(0, 1) + &body), []);
        assert_eq!((receipt.status, receipt.output.len()), (Status::Revert, 0), "{body}");
        assert!(receipt.gas_used < 40_000);
    }
}
