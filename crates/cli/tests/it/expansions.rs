//! `expedition` and `train`, and what the other commands do for their contracts.

mod expedition;
mod finding;
mod train;
mod upkeep;

use crate::command::Devnet;

/// A game in which dev account 0 owns Miners #1 and #11, whose runs are over.
fn camp() -> Devnet {
    Devnet::easy(&["--premint", "57"])
}
