#![no_main]

use dungeon_miners_fuzz_harness::HOSTIOS;

libfuzzer_sys::fuzz_target!(
    init: HOSTIOS.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (HOSTIOS.check)(input)
);
