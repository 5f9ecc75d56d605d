//! What a token's metadata says besides its Miner.

use crate::named_enum;

named_enum! {
    /// What must happen for an unfinished Miner to move.
    #[derive(Default)]
    Wait {
        /// One that is still to be made, or to be sealed.
        #[default]
        Mint = "mint",
        /// An arriving token's own.
        Round = "round",
        Finale = "finale",
        /// The game has been shut down.
        Nothing = "nothing",
    }
}

/// A token's place in its game. In a beacon game, no sale or claim changes any of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// 0 in an instant game.
    pub season: u64,
    /// It means nothing once the run is over.
    pub waits_for: Wait,
    /// An arriving token's round, or 0 until it has one.
    pub round: u64,
    /// The wei of its own prize.
    pub won: u128,
    /// In an instant game, whether its prize can still be claimed.
    pub claimable: bool,
}
