//! The points at which an `instant` game differs from the beacon game.

use dungeon_miners_engine::Entropy;

/// How a game is played. All code that depends on the kind of game asks this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// Each account has its own challenge, so work keeps. Otherwise any mint voids everybody's.
    pub has_turns: bool,
    /// A token gets its hash from a later round of the beacon, and not with its mint.
    pub has_rounds: bool,
    /// Each escapee's prize waits for it, and anybody can have it paid. Otherwise claims race.
    pub reserves_prizes: bool,
    /// It has finales, gifts and refunds, and any token can hold money.
    pub has_seasons: bool,
}

impl Rules {
    const BEACON: Self =
        Self { has_turns: true, has_rounds: true, reserves_prizes: true, has_seasons: true };
    const INSTANT: Self =
        Self { has_turns: false, has_rounds: false, reserves_prizes: false, has_seasons: false };

    /// A `sealed` game is an `instant` one whose hashes come a block late, which
    /// [`earlier`](crate::earlier) sees to. So it does for a beacon game that keeps no books.
    pub(crate) fn of(entropy: Entropy, has_books: bool) -> Self {
        match entropy {
            Entropy::Beacon => Self { has_seasons: has_books, ..Self::BEACON },
            Entropy::Instant | Entropy::Sealed => Self::INSTANT,
        }
    }
}
