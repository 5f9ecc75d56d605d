//! Numbers and conversions that tests of every contract use.
//!
//! The numbers are written out, so that a change to the contracts' own fails a test.

use std::fmt::Debug;

use alloy_primitives::{Address, U256, keccak256};
use dungeon_miners_engine::{Choices, Class, Gender, Hash, Item};

/// The choices that escape most often.
pub const BLESSED: Choices =
    Choices { class: Class::Assassin, gender: Gender::Female, item: Item::AncientBlessing };

/// The pot's part of the standard price, in wei.
pub const SHARE: u128 = 60_000_000_000_000_000;

/// In seconds.
pub const DAY: u64 = 24 * 60 * 60;

/// The lottery ticket's ERC-1155 id.
pub const TICKET: u64 = 4;

/// The rules' hasher.
pub fn keccak(bytes: &[u8]) -> Hash {
    keccak256(bytes).0
}

/// Any whole number as a `uint256`.
pub fn uint(value: impl TryInto<u128, Error: Debug>) -> U256 {
    U256::from(value.try_into().unwrap())
}

/// Numbers as a `uint256[]`.
pub fn uints(values: &[u64]) -> Vec<U256> {
    values.iter().copied().map(uint).collect()
}

/// Where the expeditions contract stores an account's balance of one item.
pub fn balance_slot(account: Address, id: u64) -> U256 {
    const BALANCES: u64 = 4;
    let entry = |key: Hash, map: Hash| keccak([key, map].as_flattened());
    let holder = entry(account.into_word().0, uint(BALANCES).to_be_bytes());
    U256::from_be_bytes(entry(uint(id).to_be_bytes(), holder))
}
