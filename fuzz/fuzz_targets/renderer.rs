#![no_main]

use dungeon_miners_test_support::fuzz::RENDERER;

libfuzzer_sys::fuzz_target!(
    init: RENDERER.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (RENDERER.check)(input)
);
