//! What a feed tells.

use alloy_primitives::{Address, U256};

use crate::{Error, OutOfDate, Payout, Snapshot, Step, Token, Win};

/// Something that happened in a game.
#[derive(Debug)]
#[non_exhaustive]
pub enum Event {
    /// A Miner entered the dungeon. The steps that it caused follow.
    Entered {
        /// Who.
        token: Token,
        /// The pot in wei just afterwards, unless a claim or a gift in the same poll hides that.
        pot: Option<u128>,
    },
    /// A Miner entered a chamber, and perhaps died there or escaped.
    Stepped(Step),
    /// A season takes no more Miners, and waits for its finale.
    SeasonClosed {
        /// From 1.
        season: u32,
        /// Its newest token.
        last_id: u64,
    },
    /// A season's finale was played. The steps of its living Miners follow.
    Finale {
        /// From 1.
        season: u32,
    },
    /// In a game with seasons, a Miner won a prize.
    Won(Win),
    /// The beacon had stopped, and the game has ended for good.
    ShutDown,
    /// A gift went into the pot.
    Sponsored {
        /// Who gave it.
        sponsor: Address,
        /// In wei.
        amount: U256,
    },
    /// What a token held was claimed: its prize, second prizes or refund.
    Claimed(Payout),
    /// There was a claim or a gift, but the endpoint would not give its log, for this reason.
    ClaimUnlogged(Error),
    /// Rounds have decided more than can be told. That follows once they can be read.
    OutOfDate(OutOfDate),
    /// All has been told: after that, or after starting from an earlier block.
    UpToDate,
    /// The chain has replaced the hash of this Miner, and so of all after it. They enter again.
    Reorganised {
        /// The first Miner of which what was told no longer holds.
        from: u64,
    },
    /// The chain has gone back further than the feed remembers, as a restarted devnet does. The feed
    /// goes on from here.
    Restarted(Snapshot),
}
