use alloy_primitives::{Address, B256, U256, keccak256};
use alloy_sol_types::{SolError, SolValue};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::{Curve, Entropy, hashes, mining::Window};

use crate::support::*;

#[test]
fn each_sender_works_on_its_own_turn() {
    let mut game = game_with(50, Curve::Standard, Entropy::Beacon);
    let genesis = B256::from(hashes::genesis(&keccak, 412_346, &GAME.0.0));
    for turn in 0..2_u64 {
        let prev = keccak256((genesis, turn).abi_encode());
        let Window { low, high } = Window::new(&prev.0, 50.try_into().unwrap());
        let expected = (uint(turn), prev, U256::from_be_bytes(low), U256::from_be_bytes(high));
        assert_eq!(game.challenge_of(ALICE), Ok(expected));

        let nonce =
            |valid| (0..9_999).map(uint).find(|&n| game.is_valid_nonce(ALICE, n) == Ok(valid));
        let (good, bad) = (nonce(true).unwrap(), nonce(false).unwrap());
        game.test_vm().set_value(uint(PRICE));
        let wrong = WrongTurn { turn: uint(5), current: uint(turn) };
        assert_eq!(game.mine_at(uint(5), good, 0, 0, 0), reverted(wrong));
        assert!(
            Vec::from(game.mine_at(uint(turn), bad, 0, 0, 0).unwrap_err())
                .starts_with(&InvalidNonce::SELECTOR)
        );
        assert!(
            Vec::from(game.mine_at(uint(turn), good, 0, 0, 7).unwrap_err())
                .starts_with(&WrongPayment::SELECTOR)
        );
        assert_eq!(game.mine_at(uint(turn), good, 0, 0, 0), Ok(uint(turn + 1)));
    }
    assert_eq!(game.challenge_of(BOB).unwrap().0, U256::ZERO);
    assert_eq!(game.challenge(), reverted(UseMineAt {}));
    assert_eq!(game.mine(U256::ZERO, 0, 0, 0), reverted(UseMineAt {}));
}

#[test]
fn choices_are_no_part_of_the_hash() {
    let (mut blessed, mut plain) = (easy_game(), easy_game());
    blessed.mint();
    plain.test_vm().set_value(uint(PRICE));
    plain.mine_at(U256::ZERO, U256::ZERO, 0, 0, 0).unwrap();
    plain.seal_round(FIRST_ROUND, SIGNATURE).unwrap();
    assert_eq!(blessed.hash_of(U256::ONE).unwrap(), plain.hash_of(U256::ONE).unwrap());
}

#[test]
fn error_when_the_payment_is_one_wei_off() {
    let mut game = easy_game();
    let required = uint(85_000_000_000_000_000u64);
    assert_eq!(game.mint_price(1), Ok(required));
    for sent in [required - U256::ONE, required + U256::ONE] {
        game.test_vm().set_value(sent);
        assert_eq!(
            game.mine_at(U256::ZERO, U256::ZERO, 0, 0, 1),
            reverted(WrongPayment { sent, required })
        );
    }
}

#[test]
fn error_when_a_choice_is_out_of_range() {
    let mut game = easy_game();
    assert_eq!(
        game.mine_at(U256::ZERO, U256::ZERO, 4, 0, 0),
        reverted(InvalidClass { classId: 4 })
    );
    assert_eq!(
        game.mine_at(U256::ZERO, U256::ZERO, 0, 2, 0),
        reverted(InvalidGender { gender: 2 })
    );
    assert_eq!(game.mine_at(U256::ZERO, U256::ZERO, 0, 0, 8), reverted(InvalidItem { item: 8 }));
    assert_eq!(game.mint_price(8), reverted(InvalidItem { item: 8 }));
}

#[test]
fn error_when_the_zero_address_mints() {
    let result = easy_game().by(Address::ZERO).try_mint(U256::ZERO);
    assert_eq!(result, reverted(ERC721InvalidReceiver { receiver: Address::ZERO }));
}
