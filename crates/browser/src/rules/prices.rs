//! Prices and prizes, as decimal strings of wei.

use dungeon_miners_engine::Item;
use dungeon_miners_engine::prize::{self, Price};
use serde::Serialize;

/// In wei.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Prices {
    /// The price of a mint with each item.
    mint: Vec<String>,
    /// What any mint adds to the pot.
    share: String,
}

/// In wei, for the Miner's owner and for the second winner.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Prize {
    first: String,
    second: String,
}

pub fn prices(price: Price) -> Prices {
    Prices {
        mint: Item::ALL.map(|item| price.with_item(item).to_string()).into(),
        share: price.shares(1).to_string(),
    }
}

pub fn prize(price: Price, id: u64, last_claimed: u64) -> Prize {
    let (first, second) = prize::split(prize::prize(price, id, last_claimed));
    Prize { first: first.to_string(), second: second.to_string() }
}
