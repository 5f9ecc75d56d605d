#![no_main]

use dungeon_miners_test_support::fuzz::TRAINING;

libfuzzer_sys::fuzz_target!(
    init: TRAINING.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (TRAINING.check)(input)
);
