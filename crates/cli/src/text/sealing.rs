//! What a player is told while a hash is not stored.

use dungeon_miners_client::Snapshot;

use super::format;
use crate::output::Output;

/// On a busy Arbitrum chain. A quieter one leaves more time.
const BLOCKS_A_SECOND: f64 = 4.0;

/// The least time that this many blocks take.
pub fn time_for(blocks: u64) -> String {
    format::duration(blocks as f64 / BLOCKS_A_SECOND)
}

/// For a task, a draw or a training.
pub fn at_risk(blocks_left: u64) -> String {
    format!(
        "It is not sealed yet. Anybody's next action in that contract seals it, and so does \
         `dungeon-miners seal`. If neither comes for about {}, it yields nothing.",
        time_for(blocks_left)
    )
}

/// For a training.
pub const LOST: &str = "is lost with its cost, as nobody sealed it in time";

/// Tells the player if a token's hash is still waiting to be stored.
pub fn remind(at: &Snapshot, out: Output) {
    if at.unsealed_block.is_some() {
        out.paragraph(format_args!(
            "The hash of #{} is not stored yet. The next mint stores it, and so does \
             `dungeon-miners seal`. If neither comes for about 27 hours, it is drawn again.",
            at.supply
        ));
    } else if at.arriving > 0 {
        out.paragraph(format_args!(
            "The chain has no hashes from #{} on, so marketplaces are behind. The next mint stores \
             those whose round is out, and so does `dungeon-miners seal`. Waiting changes nothing.",
            at.sealed_supply() + 1
        ));
    }
}
