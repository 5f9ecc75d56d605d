#![no_main]

use dungeon_miners_test_support::fuzz::BEACON;

libfuzzer_sys::fuzz_target!(
    init: BEACON.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (BEACON.check)(input)
);
