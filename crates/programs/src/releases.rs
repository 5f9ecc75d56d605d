//! Telling which release a program on a chain came from.

use dungeon_miners_chain::code::fingerprint;

use crate::Program;

/// The release whose programs this crate carries.
pub const THIS_RELEASE: &str = env!("CARGO_PKG_VERSION");

/// A line for each program in `releases/`, oldest first: its release, its name and its fingerprint.
const KEPT: &str = include_str!("../fingerprints.txt");

impl Program {
    /// The first release in which this program was `wasm`, if there is one.
    pub fn release_of(&self, wasm: &[u8]) -> Option<&'static str> {
        let found = fingerprint(wasm)?;
        // The end of a name is enough, so `game` takes in 0.2.0's `beacon-game`.
        let entry = format!("{} {found}", self.name);
        let kept = KEPT.lines().find_map(|line| line.strip_suffix(&entry)?.split(' ').next());
        kept.or_else(|| (fingerprint(self.wasm) == Some(found)).then_some(THIS_RELEASE))
    }
}
