#![no_main]

use dungeon_miners_test_support::fuzz::WASM;

libfuzzer_sys::fuzz_target!(
    init: WASM.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (WASM.check)(input)
);
