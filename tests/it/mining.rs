use alloy_primitives::{Address, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::{Curve, Entropy};

use crate::support::*;

#[test]
fn a_nonce_is_valid_just_when_its_work_is_in_the_challenge_s_window() {
    let mut game = game_with(4, Curve::Standard, Entropy::Instant);
    let (prev, low, high) = game.challenge().unwrap();
    assert_eq!(prev, keccak256((uint(412_346u64), GAME).abi_encode_packed()));
    assert_eq!(high - low, U256::MAX / uint(4u8));

    let mut valid = 0;
    for nonce in (0..40u64).map(uint) {
        let work = keccak256((ALICE, prev, nonce).abi_encode_packed());
        let inside = (low..high).contains(&U256::from_be_bytes(work.0));
        assert_eq!(game.is_valid_nonce(ALICE, nonce), Ok(inside));
        if inside {
            valid += 1;
        } else {
            assert_eq!(game.try_mint(nonce), reverted(InvalidNonce { nonce, work }));
        }
    }
    assert!((1..40).contains(&valid));
}

#[test]
fn each_mint_chains_its_hash_from_the_last_and_reports_it() {
    let mut game = easy_game();
    for id in 1..=50u64 {
        let (prev, ..) = game.challenge().unwrap();
        assert_eq!(game.try_mint(uint(7u8)), Ok(uint(id)));

        let work = keccak256((ALICE, prev, uint(7u8)).abi_encode_packed());
        let seed = keccak256([prev, work].concat());
        let hash = keccak256([&seed[..8], &uint(id).abi_encode()].concat());
        assert_eq!(game.hash_of(uint(id)), Ok(hash));
        let oldest_moved = if id <= 47 { 1 } else { id - 46 };
        let expected = [
            event(Transfer { from: Address::ZERO, to: ALICE, tokenId: uint(id) }),
            event(Mined { tokenId: uint(id), minter: ALICE, classId: 3, gender: 1, item: 7 }),
            event(Sealed { tokenId: uint(id), hash }),
            event(BatchMetadataUpdate { fromTokenId: uint(oldest_moved), toTokenId: uint(id) }),
        ];
        assert_eq!(game.take_events(), expected);
    }
    assert_eq!((game.supply(), game.balance_of(ALICE)), (50, Ok(uint(50u8))));
}

#[test]
fn choices_are_no_part_of_the_hash() {
    let (mut blessed, mut plain) = (easy_game(), easy_game());
    blessed.try_mint(U256::ZERO).unwrap();
    plain.test_vm().set_value(uint(PRICE));
    plain.mine(U256::ZERO, 0, 0, 0).unwrap();
    assert_eq!(blessed.hash_of(U256::ONE).unwrap(), plain.hash_of(U256::ONE).unwrap());
}

#[test]
fn error_when_the_payment_is_one_wei_off() {
    let mut game = easy_game();
    let required = uint(85_000_000_000_000_000u64);
    assert_eq!(game.mint_price(1), Ok(required));
    for sent in [required - U256::ONE, required + U256::ONE] {
        game.test_vm().set_value(sent);
        assert_eq!(game.mine(U256::ZERO, 0, 0, 1), reverted(WrongPayment { sent, required }));
    }
}

#[test]
fn error_when_a_choice_is_out_of_range() {
    let mut game = easy_game();
    assert_eq!(game.mine(U256::ZERO, 4, 0, 0), reverted(InvalidClass { classId: 4 }));
    assert_eq!(game.mine(U256::ZERO, 0, 2, 0), reverted(InvalidGender { gender: 2 }));
    assert_eq!(game.mine(U256::ZERO, 0, 0, 8), reverted(InvalidItem { item: 8 }));
    assert_eq!(game.mint_price(8), reverted(InvalidItem { item: 8 }));
}

#[test]
fn error_when_the_zero_address_mints() {
    let result = easy_game().by(Address::ZERO).try_mint(U256::ZERO);
    assert_eq!(result, reverted(ERC721InvalidReceiver { receiver: Address::ZERO }));
}
