//! What a player is told of earlier releases' contracts, which wait on block hashes.

use super::format;

/// On a busy Arbitrum chain. A quieter one leaves more time.
const BLOCKS_A_SECOND: f64 = 4.0;

/// For a training.
pub const LOST: &str = "is lost with its cost, as nobody stored its block's hash in time";

/// The least time that this many blocks take.
pub fn time_for(blocks: u64) -> String {
    format::duration(blocks as f64 / BLOCKS_A_SECOND)
}

/// For a task, a draw or a training.
pub fn at_risk(blocks_left: u64) -> String {
    format!(
        "The hash that decides it is not stored yet. Anybody's next action in that contract stores \
         it, and so does `dungeon-miners seal`. If neither comes for about {}, it yields nothing.",
        time_for(blocks_left)
    )
}

/// For the newest token of a `sealed` game.
pub fn unsealed_token(id: u64) -> String {
    format!(
        "The hash of #{id} is not stored yet. The next mint stores it, and so does \
         `dungeon-miners seal`. If neither comes for about 27 hours, it is drawn again."
    )
}
