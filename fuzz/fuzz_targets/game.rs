#![no_main]

use dungeon_miners_test_support::fuzz::GAME;

libfuzzer_sys::fuzz_target!(
    init: GAME.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (GAME.check)(input)
);
