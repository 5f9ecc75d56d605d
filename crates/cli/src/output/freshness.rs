//! Telling that a view of the game is out of date.

use anyhow::{Result, bail};
use dungeon_miners_client::OutOfDate;

use super::warn;
use crate::text::format;

/// What is missing, and why.
pub fn describe_out_of_date(OutOfDate { gap, newest_id, causes, .. }: &OutOfDate) -> String {
    let cause = match gap.round {
        Some(round) => format!("no drand relay answers for round {round} ({causes})"),
        None => {
            "more rounds are waiting than can be read, until `dungeon-miners seal` has stored these"
                .to_owned()
        }
    };
    let moment = match newest_id {
        0 => "before its first Miner entered".to_owned(),
        id => format!("as #{id} entered"),
    };
    format!(
        "{cause}. So this is the game {moment}, without {}: since then Miners may have moved on, \
         died, escaped or won",
        format::count(gap.entries, "later arrival")
    )
}

/// Ends a command that has printed a view. If what that lacks `matters` to the answer, it fails, so
/// that no script takes the answer for the present.
pub fn expect_up_to_date(out_of_date: Option<&OutOfDate>, matters: bool) -> Result<()> {
    let Some(lack) = out_of_date.map(describe_out_of_date) else { return Ok(()) };
    if matters {
        bail!("this may be out of date: {lack}");
    }
    warn(format_args!("second prizes may be missing: {lack}"));
    Ok(())
}
