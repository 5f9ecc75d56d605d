//! Prices and prizes, in wei.
//!
//! Three quarters of each mint's price, its *share*, go to the pot. An escaped Miner takes the
//! shares of every mint up to its escape that nobody has taken yet. A beacon game keeps count of that
//! in its [`ledger`](crate::ledger), and an instant game by its last claim alone.

use alloc::vec::Vec;
use core::num::NonZeroU64;
use core::ops::Range;

use crate::{Item, Keccak, LAST_CHAMBER, word};

/// Wei in a gwei.
pub const GWEI: u64 = 1_000_000_000;

/// Wei in an ETH.
pub const ETHER: u64 = GWEI * GWEI;

/// An amount below 2^123 wei as its whole ETH, and the wei that are left.
pub fn ether(wei: u128) -> (u64, u64) {
    // In two steps, as a divisor this small takes a tenth of the gas.
    const BILLION: NonZeroU64 = NonZeroU64::new(1_000_000_000).unwrap();
    let (gwei, odd_wei) = word::div_rem(word::from_u128(wei), BILLION);
    let (whole, odd_gwei) = word::div_rem(gwei, BILLION);
    (u64::from_be_bytes(whole.as_chunks().0[3]), odd_gwei * BILLION.get() + odd_wei)
}

/// A game's price for a mint: a whole number of gwei, so that its fractions are whole wei.
///
/// It is below 2^94 wei, which leaves room for every product here but [`Price::shares`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Price(NonZeroU64);

impl Price {
    /// 0.08 ETH.
    pub const STANDARD: Self = Self(NonZeroU64::new(80_000_000).unwrap());

    /// A price of `gwei`.
    pub const fn from_gwei(gwei: NonZeroU64) -> Self {
        Self(gwei)
    }

    /// The price of `wei`, if that is a whole number of gwei from 1 to below 2^64.
    pub fn from_wei(wei: u128) -> Option<Self> {
        let (gwei, _) =
            word::div_rem(word::from_u128(wei), const { NonZeroU64::new(GWEI).unwrap() });
        let price = Self(NonZeroU64::new(u64::from_be_bytes(*gwei.last_chunk()?))?);
        (price.wei() == wei).then_some(price)
    }

    /// The price in gwei.
    pub const fn gwei(self) -> NonZeroU64 {
        self.0
    }

    /// The price in wei.
    pub fn wei(self) -> u128 {
        self.thirty_seconds(32)
    }

    /// What a mint with `item` costs.
    pub fn with_item(self, item: Item) -> u128 {
        self.thirty_seconds(32 + item.thirty_seconds())
    }

    /// What `mints` mints put into the pot. It saturates only far past all the ETH that exists.
    pub fn shares(self, mints: u64) -> u128 {
        self.thirty_seconds(24).saturating_mul(mints.into())
    }

    /// What `mints` mints pay besides their shares, if their items cost `extras` thirty-seconds in all.
    pub fn treasury_part(self, mints: u64, extras: u64) -> u128 {
        self.thirty_seconds(1).saturating_mul((8 * mints + extras).into())
    }

    fn thirty_seconds(self, count: u8) -> u128 {
        u128::from(self.0.get()) * u128::from(GWEI / 32 * u64::from(count))
    }
}

/// The finalists that cleared the most chambers, oldest first.
pub fn furthest(finalists: Range<u64>, chambers_cleared: impl Fn(u64) -> u8) -> Vec<u64> {
    let (mut most, mut winners) = (0, Vec::new());
    for id in finalists {
        let cleared = chambers_cleared(id);
        if cleared > most {
            most = cleared;
            winners.clear();
        }
        if cleared == most {
            winners.push(id);
        }
    }
    winners
}

/// The whole prizes of `winners` that share `pot`, oldest first. The oldest takes the odd wei.
pub fn equal_parts(pot: u128, winners: usize) -> impl Iterator<Item = u128> {
    let each = pot.checked_div(winners as u128).unwrap_or(0);
    let odd = pot - each * winners as u128;
    (0..winners).map(move |place| if place == 0 { each + odd } else { each })
}

/// How many mints' shares an instant game has paid out, given the last claimed id (0 before any claim).
pub fn shares_paid(last_claimed: u64) -> u64 {
    if last_claimed == 0 { 0 } else { last_claimed.saturating_add(LAST_CHAMBER.into()) }
}

/// The pot of an instant game with `supply` tokens.
pub fn pot(price: Price, supply: u64, last_claimed: u64) -> u128 {
    price.shares(supply.saturating_sub(shares_paid(last_claimed)))
}

/// The whole prize of token `id` if it escapes an instant game: 0 once it, or a later Miner, has claimed.
pub fn prize(price: Price, id: u64, last_claimed: u64) -> u128 {
    pot(price, shares_paid(id), last_claimed)
}

/// A prize as the winner's part and the second prize, which is a tenth.
pub const fn split(prize: u128) -> (u128, u128) {
    let second = prize / 10;
    (prize - second, second)
}

/// The token that takes an instant game's second prize when token `id` claims a winner's part of `first`.
pub fn second_winner(keccak: &impl Keccak, id: u64, first: u128, supply: NonZeroU64) -> u64 {
    let draw = keccak.hash([word::from_u128(id.into()), word::from_u128(first)].as_flattened());
    match word::div_rem(draw, supply) {
        (_, 0) => supply.get(),
        (_, remainder) => remainder,
    }
}
