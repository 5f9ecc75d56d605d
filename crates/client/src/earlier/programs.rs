//! What `deploy` and `health` must know of earlier releases' programs.

use alloy_primitives::{Address, U256};
use dungeon_miners_programs::{EXPEDITIONS, Program, TRAINING};

use super::HISTORY_BLOCKS;
use crate::error::Result;
use crate::node::Node;

/// About 6 hours, on a busy chain.
const URGENT_BLOCKS: u64 = 86_400;

/// The release whose `program` is at `address`, if this release's is another.
pub(crate) async fn earlier_release_at(
    node: &Node,
    address: Address,
    program: &Program,
) -> Result<Option<&'static str>> {
    let release = node.release_at(address, program).await?;
    Ok(release.filter(|_| release != program.release_of(program.wasm)))
}

/// An earlier game's constructor took its entropy or its beacon, and never both. `words` are this
/// release's arguments, as far as the game's views give them.
pub(crate) fn earlier_game_arguments(words: &[U256]) -> Vec<U256> {
    match words {
        [settings @ .., _entropy, beacon] if settings.len() == 5 => [settings, &[*beacon]].concat(),
        _ => words.to_vec(),
    }
}

/// Whether this is an expansion that rolls from block hashes even beside a beacon game.
pub(crate) fn knows_no_beacon(name: &str, release: Option<&str>) -> bool {
    release == Some("0.1.0") && [EXPEDITIONS.name, TRAINING.name].contains(&name)
}

/// How many blocks are left in which to store the hash of `block`, if they are few.
pub(crate) fn blocks_until_lost(block: u64, newest_block: u64) -> Option<u64> {
    (block + HISTORY_BLOCKS).checked_sub(newest_block).filter(|&left| left < URGENT_BLOCKS)
}
