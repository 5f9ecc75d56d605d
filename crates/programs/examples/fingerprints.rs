//! Prints the lines of `fingerprints.txt` for this release. `scripts/keep-release.sh` runs it.

use dungeon_miners_chain::code::fingerprint;
use dungeon_miners_programs::{PROGRAMS, THIS_RELEASE};

fn main() {
    for program in PROGRAMS {
        let fingerprint = fingerprint(program.wasm).expect("a committed program is WASM");
        println!("{THIS_RELEASE} {} {fingerprint}", program.name);
    }
}
