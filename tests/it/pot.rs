//! A refusal matches a payment's recipient and value, so it shows that just that sum was sent.

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners::ClaimFollows;
use dungeon_miners_abi::IDungeonMiners::*;

use crate::support::*;

/// A game in which Bob's Miner `id` has just escaped, and Alice holds every other token.
fn won() -> (Game, U256, U256) {
    let mut game = easy_game();
    let id = game.mint_until_escape();
    game.transfer_from(ALICE, BOB, uint(id)).unwrap();
    game.by(BOB).take_events();
    (game, uint(id), uint(SHARE * u128::from(id + 46)))
}

fn refuse(game: &Game, to: Address, amount: U256) {
    game.world().refused_payments.push((to, amount));
}

fn parts(prize: U256) -> (U256, U256) {
    let second = prize / uint(10u8);
    (prize - second, second)
}

#[test]
fn a_whole_game_pays_one_prize_and_plays_on_to_the_next() {
    let (mut game, id, prize) = won();
    assert_eq!((game.prize_pot(), game.claimable(id)), (Ok(prize), Ok(prize)));
    game.claim(id).unwrap();

    let (first, second) = parts(prize);
    let draw = U256::from_be_bytes(keccak(&(id, first).abi_encode())) % game.total_supply();
    let claimed = Claimed {
        tokenId: id,
        winner: BOB,
        first,
        secondTokenId: draw,
        secondWinner: ALICE,
        second,
    };
    let update = BatchMetadataUpdate { fromTokenId: U256::ONE, toTokenId: id };
    let follows = |block| event(ClaimFollows { previousBlock: block });
    assert_eq!(game.take_events(), [event(claimed), follows(0), event(update)]);
    assert_eq!(game.last_claim_block(), FIRST_BLOCK);
    assert_eq!((game.prize_pot(), game.claimable(id)), (Ok(U256::ZERO), Ok(U256::ZERO)));
    assert_eq!((game.last_claimed(), game.total_owed()), (id, U256::ZERO));
    assert_eq!(game.claim(id), reverted(PrizeTaken { tokenId: id, lastClaimed: id }));

    let next = uint(game.mint_until_escape());
    game.mint();
    assert_eq!(game.claimable(next), Ok(uint(SHARE) * (next - id)));
    game.pass(7, 2);
    game.by(ALICE).claim(next).unwrap();
    assert_eq!(game.last_claim_block(), FIRST_BLOCK + 7);
    assert_eq!(game.prize_pot(), Ok(uint(SHARE)));
    let update = BatchMetadataUpdate { fromTokenId: id + U256::ONE, toTokenId: next };
    assert!(game.take_events().ends_with(&[follows(FIRST_BLOCK), event(update)]));
}

#[test]
fn only_an_approved_account_claims_for_the_owner() {
    let (mut game, id, _) = won();
    let refusal = ERC721InsufficientApproval { operator: ALICE, tokenId: id };
    assert_eq!(game.by(ALICE).claim_for(id), reverted(refusal));
    game.by(BOB).approve(ALICE, id).unwrap();
    game.world().calls.clear();
    game.by(ALICE).claim_for(id).unwrap();
    assert_eq!(game.last_claimed(), id);
    assert!(game.world().calls.iter().any(|(to, _)| *to == BOB));
}

#[test]
fn a_later_miner_that_claims_first_leaves_nothing() {
    let (mut game, earlier, _) = won();
    let later = uint(game.mint_until_escape());
    game.by(ALICE).claim(later).unwrap();
    assert_eq!(game.claimable(earlier), Ok(U256::ZERO));
    assert_eq!(
        game.by(BOB).claim(earlier),
        reverted(PrizeTaken { tokenId: earlier, lastClaimed: later })
    );
}

#[test]
fn error_when_the_caller_is_not_the_owner_or_the_miner_has_not_escaped() {
    let (mut game, id, _) = won();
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
    let (mut game, id, _) = won();
    game.test_vm().set_gas_left(139_999);
    let starved = InsufficientGas { left: uint(139_999u32), required: uint(140_000u32) };
    assert_eq!(game.claim(id), reverted(starved));

    let (mut game, id, _) = won();
    game.test_vm().set_gas_left(140_000);
    assert_eq!(game.claim(id), Ok(()));
}

#[test]
fn refused_prizes_are_owed_until_withdrawn() {
    let (mut game, id, prize) = won();
    let (first, second) = parts(prize);
    refuse(&game, BOB, first);
    refuse(&game, ALICE, second);
    game.claim(id).unwrap();
    assert_eq!((game.owed(BOB), game.owed(ALICE), game.total_owed()), (first, second, prize));
    let deferred = [(BOB, first), (ALICE, second)]
        .map(|(account, amount)| event(PaymentDeferred { account, amount }));
    assert_eq!(game.take_events()[3..], deferred);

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
    let (mut game, id, prize) = won();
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
fn error_when_a_paying_function_finds_the_lock_taken() {
    let (mut game, id, _) = won();
    let mut state = game.test_vm().get_storage(U256::ZERO);
    state[26] = 1;
    game.test_vm().set_storage(U256::ZERO, state);
    for result in [game.claim(id), game.withdraw(BOB), game.withdraw_treasury()] {
        assert_eq!(result, reverted(ReentrantCall {}));
    }
}
