//! A refusal matches a payment's recipient and value, so it shows that just that sum was sent.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::*;

use crate::support::*;

/// A game in which Bob's Miner `id` has just escaped, and Alice holds every other token.
pub fn won(mut game: Game) -> (Game, U256, U256) {
    let id = game.mint_until_escape();
    game.transfer_from(ALICE, BOB, uint(id)).unwrap();
    game.by(BOB).take_events();
    (game, uint(id), uint(SHARE * u128::from(id + 46)))
}

fn refuse(game: &Game, to: Address, amount: U256) {
    game.world().refused_payments.push((to, amount));
}

#[test]
fn error_when_the_chain_gives_no_block_number() {
    for answer in [Err(vec![]), Ok(vec![]), Ok(vec![1; 31]), Ok(vec![1; 33])] {
        let (mut game, id, _) = won(easy_game());
        game.mock(ARBSYS, [], answer);
        assert_eq!(game.claim(id), reverted(BlockReadFailed { source: ARBSYS }));
    }
}

#[test]
fn error_when_the_caller_is_not_the_owner_or_the_miner_has_not_escaped() {
    let (mut game, id, _) = won(easy_game());
    game.set_approval_for_all(ALICE, true).unwrap();
    let not_owner = ERC721IncorrectOwner { sender: ALICE, tokenId: id, owner: BOB };
    assert_eq!(game.by(ALICE).claim(id), reverted(not_owner));

    let dead = (1..).find(|&id| game.replay(id).miner().hp == 0).unwrap();
    for (id, status) in [(game.total_supply(), 0), (uint(dead), 1)] {
        assert_eq!(game.claim(id), reverted(NotEscaped { tokenId: id, status }));
        assert_eq!(game.claimable(id), Ok(U256::ZERO));
    }
}

#[test]
fn error_when_a_recipient_could_not_get_all_its_gas() {
    let (mut game, id, _) = won(easy_game());
    game.test_vm().set_gas_left(139_999);
    let starved = InsufficientGas { left: uint(139_999u32), required: uint(140_000u32) };
    assert_eq!(game.claim(id), reverted(starved));

    let (mut game, id, _) = won(easy_game());
    game.test_vm().set_gas_left(140_000);
    assert_eq!(game.claim(id), Ok(()));
}

#[test]
fn refused_prizes_are_owed_until_withdrawn() {
    let (mut game, id, prize) = won(easy_game());
    let (first, second) = parts(prize);
    refuse(&game, BOB, first);
    refuse(&game, ALICE, second);
    game.claim(id).unwrap();
    assert_eq!((game.owed(BOB), game.owed(ALICE), game.total_owed()), (first, second, prize));
    let deferred = [(BOB, first), (ALICE, second)]
        .map(|(account, amount)| event(PaymentDeferred { account, amount }));
    assert_eq!(game.take_events()[2..], deferred);

    for to in [Address::ZERO, GAME] {
        assert_eq!(game.withdraw(to), reverted(InvalidRecipient { to }));
    }
    game.withdraw(CAROL).unwrap();
    assert_eq!(game.take_events(), [event(Withdrawn { account: BOB, to: CAROL, amount: first })]);
    assert_eq!((game.owed(BOB), game.total_owed()), (U256::ZERO, second));
    assert_eq!(game.withdraw(CAROL), reverted(NothingOwed { account: BOB }));
    assert_eq!(
        game.by(ALICE).withdraw(ALICE),
        reverted(PaymentFailed { to: ALICE, amount: second })
    );
}

#[test]
fn the_treasury_gets_what_is_neither_in_the_pot_nor_owed() {
    let (mut game, id, prize) = won(easy_game());
    let (first, _) = parts(prize);
    refuse(&game, BOB, first);
    game.claim(id).unwrap();
    game.mint();
    game.take_events();

    let (reserved, amount) = (first + uint(SHARE), uint(5u8));
    game.test_vm().set_balance(GAME, reserved);
    game.withdraw_treasury().unwrap();
    game.test_vm().set_balance(GAME, reserved + amount);
    game.withdraw_treasury().unwrap();
    assert_eq!(game.take_events(), [event(TreasuryWithdrawn { treasury: TREASURY, amount })]);
    refuse(&game, TREASURY, amount);
    assert_eq!(game.withdraw_treasury(), reverted(PaymentFailed { to: TREASURY, amount }));
}

#[test]
fn the_treasury_s_part_of_a_payment_waits_for_its_seal() {
    let mut game = easy_game();
    game.arrive();
    assert_eq!(game.treasury_s_part(BLESSED_PRICE), U256::ZERO);
    game.seal_all();
    assert_eq!(game.treasury_s_part(BLESSED_PRICE), uint(BLESSED_PRICE - SHARE));
}

#[test]
fn error_when_a_paying_function_finds_the_lock_taken() {
    let (mut game, id, _) = won(easy_game());
    let mut state = game.test_vm().get_storage(U256::ZERO);
    state[0] |= 4;
    game.test_vm().set_storage(U256::ZERO, state);
    for result in [
        game.claim(id),
        game.claim_for(id),
        game.seal_and_claim(vec![], vec![], id, false),
        game.withdraw(BOB),
        game.withdraw_treasury(),
    ] {
        assert_eq!(result, reverted(ReentrantCall {}));
    }
}
