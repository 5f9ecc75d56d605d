#![no_main]

use dungeon_miners_test_support::fuzz::EXPEDITIONS;

libfuzzer_sys::fuzz_target!(
    init: EXPEDITIONS.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (EXPEDITIONS.check)(input)
);
