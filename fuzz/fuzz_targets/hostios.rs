#![no_main]

use dungeon_miners_test_support::fuzz::HOSTIOS;

libfuzzer_sys::fuzz_target!(
    init: HOSTIOS.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (HOSTIOS.check)(input)
);
