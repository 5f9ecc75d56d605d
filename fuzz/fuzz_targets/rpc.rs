#![no_main]

use dungeon_miners_test_support::fuzz::RPC;

libfuzzer_sys::fuzz_target!(
    init: RPC.write_seeds(env!("CARGO_MANIFEST_DIR")),
    |input: &[u8]| (RPC.check)(input)
);
