//! Windows, hashes and prizes, against the same formulas in plain `U256`.

use core::num::NonZeroU64;

use alloy_primitives::{U256, hex};
use dungeon_miners_engine::mining::{Window, work};
use dungeon_miners_engine::prize::{self, Price};
use dungeon_miners_engine::{Hash, Item, hashes};
use proptest::prelude::*;

use crate::keccak;

fn word(value: impl Into<u128>) -> Hash {
    U256::from(value.into()).to_be_bytes()
}

fn check_window(prev: U256, difficulty: u64) {
    let width = U256::MAX / U256::from(difficulty);
    let low = prev % width.wrapping_neg();
    let high = low.checked_add(width).unwrap();
    let window = Window::new(&prev.to_be_bytes(), NonZeroU64::new(difficulty).unwrap());
    assert_eq!(window, Window { low: low.to_be_bytes(), high: high.to_be_bytes() });

    let contains = |work: U256| window.contains(&work.to_be_bytes());
    assert!(contains(low) && contains(high - U256::ONE));
    assert!(!contains(low.wrapping_sub(U256::ONE)) && !contains(high));
}

#[test]
fn the_hasher_is_keccak_256() {
    let digest = hex!("eb71012aa79ca9ee6424f36efcf8a4e32bb913ead3c71b7493ac80911fed4fe4");
    assert_eq!(keccak(b"I love Dungeon Miners"), digest);
}

#[test]
fn windows_are_right_where_the_modulus_wraps() {
    for difficulty in [1, 2, 3, 255, 256, 84_000_000, 1 << 63, u64::MAX] {
        let modulus = (U256::MAX / U256::from(difficulty)).wrapping_neg();
        for prev in [U256::ZERO, modulus - U256::ONE, modulus, modulus + U256::ONE, U256::MAX] {
            check_window(prev, difficulty);
        }
    }
}

#[test]
fn a_price_is_a_whole_number_of_gwei_from_1_to_below_2_to_the_64() {
    let gwei = 1_000_000_000;
    for wei in [gwei, 80_000_000 * gwei, u128::from(u64::MAX) * gwei] {
        assert_eq!(Price::from_wei(wei).map(Price::wei), Some(wei));
    }
    for wei in [0, 1, gwei - 1, gwei + 1, gwei << 64, (gwei << 64) + gwei, u128::MAX] {
        assert_eq!(Price::from_wei(wei), None, "{wei}");
    }
}

#[test]
fn items_cost_what_the_table_says_at_the_standard_price() {
    let finney_tenths = Item::ALL.map(|item| Price::STANDARD.with_item(item) / 10u128.pow(14));
    assert_eq!(finney_tenths, [800, 850, 850, 850, 850, 875, 875, 900]);
    assert_eq!(Price::STANDARD.gwei().get(), 80_000_000);
}

#[test]
fn a_prize_is_what_came_in_up_to_the_escape_less_what_others_took() {
    let (price, share) = (Price::STANDARD, 60_000_000_000_000_000);
    assert_eq!(prize::pot(price, 100, 0), 100 * share);
    assert_eq!(prize::pot(price, 100, 10), 44 * share);
    assert_eq!(prize::prize(price, 10, 0), 56 * share);
    assert_eq!(prize::prize(price, 13, 10), 3 * share);
    assert_eq!(prize::prize(price, 10, 10), 0);
    assert_eq!(prize::prize(price, 7, 10), 0);
    assert_eq!(prize::split(109), (99, 10));
}

proptest! {
    #[test]
    fn windows_match_the_formula(prev: Hash, difficulty in any::<u64>(), shift in 0..64u32) {
        check_window(U256::from_be_bytes(prev), (difficulty >> shift).max(1));
    }

    #[test]
    fn hashes_match_their_formulas(a: Hash, b: Hash, address: [u8; 20], id: u64) {
        let work = work(&keccak, &address, &a, &b);
        prop_assert_eq!(work, keccak(&[&address[..], &a, &b].concat()));
        let genesis = hashes::genesis(&keccak, id, &address);
        prop_assert_eq!(genesis, keccak(&[&word(id)[..], &address].concat()));
        let seed = hashes::seed(&keccak, &a, &b);
        prop_assert_eq!(&seed, &keccak(&[a, b].concat())[..8]);
        let hash = hashes::token_hash(&keccak, &seed, id);
        prop_assert_eq!(hash, keccak(&[&seed[..], &word(id)].concat()));
    }

    #[test]
    fn the_second_draw_matches_its_formula(id: u64, first: u128, supply in 1..5u64) {
        let draw = U256::from_be_bytes(keccak(&[word(id), word(first)].concat()));
        let expected = (draw - U256::ONE) % U256::from(supply) + U256::ONE;
        let drawn = prize::second_winner(&keccak, id, first, NonZeroU64::new(supply).unwrap());
        prop_assert_eq!(U256::from(drawn), expected);
    }
}
