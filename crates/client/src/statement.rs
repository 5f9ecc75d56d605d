//! Every movement of a game's ETH, from its logs, and checked against what it holds.
//!
//! An endpoint can leave logs out without a word, and only a node with an archive knows what the game
//! held in the past. So the whole game is read, whatever part of it is wanted, and compared with the
//! newest block. The data folder keeps it, so that is done once.
//!
//! | Module | Job |
//! |---|---|
//! | `movement` | What each event moved |
//! | `audit` | Whether the movements account for what the game holds |
//! | `pages` | Keeping them in the data folder |
//! | `reader` | Reading them, and again where they don't add up |

mod audit;
mod movement;
mod pages;
mod reader;

use std::ops::RangeInclusive;

use alloy_primitives::{I256, U256};

pub use self::movement::{Kind, Movement};
use crate::{Game, Result};

/// A whole game's movements. Their amounts and `forced_in` add up to `balance`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statement {
    /// The last block that it covers.
    pub block: u64,
    /// That block's Unix time.
    pub time: u64,
    /// The wei that the game held then.
    pub balance: U256,
    /// All the wei that has reached the game with no call of it, as from a contract that destroys
    /// itself. No log tells of it, and it is the treasury's.
    pub forced_in: U256,
    /// Oldest first.
    pub movements: Vec<Movement>,
}

/// The sums of a period's amounts, in wei. What left the game is negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Totals {
    /// All the movements before the period.
    pub opening: I256,
    /// Mints and gifts.
    pub income: I256,
    /// Prizes and second prizes.
    pub prizes: I256,
    /// What a shutdown gave back.
    pub refunds: I256,
    /// What the treasury was paid.
    pub treasury: I256,
    /// Payments that were refused, less those that were withdrawn afterwards.
    pub deferred: I256,
    /// All of the above.
    pub closing: I256,
}

impl Statement {
    /// Reads all that the data folder lacks, up to the newest block.
    ///
    /// # Errors
    ///
    /// `LogsDisagree`, or the endpoint's failure. Another call goes on from near where this stopped.
    pub async fn read(game: &Game) -> Result<Self> {
        reader::read(game).await
    }

    /// The movements that are within both these Unix times and these blocks, and their totals.
    pub fn during(
        &self,
        times: RangeInclusive<u64>,
        blocks: RangeInclusive<u64>,
    ) -> (&[Movement], Totals) {
        let is_before = |it: &Movement| it.time < *times.start() || it.block < *blocks.start();
        let is_not_after = |it: &Movement| it.time <= *times.end() && it.block <= *blocks.end();
        let so_far = &self.movements[..self.movements.partition_point(is_not_after)];
        let (before, within) = so_far.split_at(so_far.partition_point(is_before));
        let totals = Totals {
            opening: movement::sum(before),
            income: movement::sum_of(within, &[Kind::Mint, Kind::Gift]),
            prizes: movement::sum_of(within, &[Kind::Prize, Kind::SecondPrize]),
            refunds: movement::sum_of(within, &[Kind::Refund]),
            treasury: movement::sum_of(within, &[Kind::Treasury]),
            deferred: movement::sum_of(within, &[Kind::Deferred, Kind::Withdrawal]),
            closing: movement::sum(so_far),
        };
        (within, totals)
    }
}
