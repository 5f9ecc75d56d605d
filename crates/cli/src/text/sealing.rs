//! What a player is told while a hash is not stored.

use dungeon_miners_client::Snapshot;

use crate::output::Output;

/// For a task, a draw or a training.
pub const AT_RISK: &str = "It is not sealed yet. Anybody's next action in that contract seals it, \
    and so does `dungeon-miners seal`. If neither comes for about 27 hours, it yields nothing.";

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
