#![no_main]

use dungeon_miners_fuzz_harness::PORTRAITS;

libfuzzer_sys::fuzz_target!(
    init: PORTRAITS.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (PORTRAITS.check)(input)
);
