#![no_main]

use dungeon_miners_test_support::fuzz::PORTRAITS;

libfuzzer_sys::fuzz_target!(
    init: PORTRAITS.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (PORTRAITS.check)(input)
);
