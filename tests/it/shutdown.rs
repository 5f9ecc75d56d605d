//! The end of a game whose beacon has stopped.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::SEQUENCER;

use crate::support::*;

/// A game whose one token has waited for its round for just 90 days.
fn stalled() -> Game {
    let mut game = easy_game();
    game.arrive();
    game.pass(1, 15 + 90 * DAY);
    game
}

#[test]
fn anyone_shuts_down_once_the_oldest_round_is_over_90_days_old() {
    let (mut game, from) = (stalled(), FIRST_SECOND + 15 + 90 * DAY + 1);
    game.arrive();
    assert_eq!(game.by(BOB).shut_down(), reverted(TooEarly { allowedAt: from }));
    assert_eq!(game.get_books().0.unwrap().shutDownAt, from);
    game.pass(1, 1);
    game.take_events();
    game.shut_down().unwrap();
    let update = BatchMetadataUpdate { fromTokenId: U256::ONE, toTokenId: uint(2) };
    assert_eq!(game.take_events(), [event(ShutDown {}), event(update)]);
    assert!(game.get_books().0.unwrap().isShutDown);
}

#[test]
fn a_seal_however_late_carries_the_game_on() {
    let mut game = stalled();
    game.pass(1, DAY);
    game.seal_all();
    assert_eq!((game.sealed_supply(), game.shut_down()), (U256::ONE, reverted(NothingAwaited {})));
}

#[test]
fn a_quiet_game_is_shut_down_by_way_of_a_close() {
    let mut game = game_of(1);
    game.pass(1, 365 * DAY);
    assert_eq!(game.shut_down(), reverted(NothingAwaited {}));
    game.close();
    game.pass(1, 15 + 90 * DAY);
    assert!(game.shut_down().is_err());
    game.pass(1, 1);
    assert_eq!((game.shut_down(), game.claimable(U256::ONE)), (Ok(()), Ok(uint(SHARE))));
}

#[test]
fn a_mint_that_never_gets_a_round_counts_from_its_own_time() {
    let mut game = easy_game();
    game.world().coinbase = BOB;
    game.arrive();
    game.pass(1, 90 * DAY);
    game.arrive();
    assert_eq!(game.shut_down(), reverted(TooEarly { allowedAt: FIRST_SECOND + 90 * DAY + 1 }));
    game.pass(1, 1);
    game.shut_down().unwrap();
    game.world().coinbase = SEQUENCER;
    assert_eq!(game.seal().and_then(|()| game.round_of(U256::ONE)), Ok(0));
}

#[test]
fn afterwards_nothing_joins_or_leaves_the_queue() {
    let mut game = stalled();
    game.pass(1, 1);
    game.shut_down().unwrap();
    for result in [
        game.try_mint(U256::ZERO).map(drop),
        game.give(1),
        game.close_season(),
        game.seal_round(FIRST_ROUND, SIGNATURE),
        game.seal_rounds(vec![], vec![]),
        game.shut_down(),
    ] {
        assert_eq!(result, reverted(GameShutDown {}));
    }
    assert_eq!((game.awaited_round(), game.get_queue(uint(9)).0), (0, Ok(vec![])));
    assert_eq!(game.get_books().0.unwrap().shutDownAt, 0);
    assert_eq!(game.is_valid_nonce(ALICE, U256::ZERO), Ok(false));
}

#[test]
fn a_claim_that_carries_rounds_outlives_a_shutdown_that_comes_first() {
    let mut game = stalled();
    game.pass(1, 1);
    game.shut_down().unwrap();
    game.refuse_all(ALICE);
    game.seal_and_claim(vec![FIRST_ROUND], vec![SIGNATURE], U256::ONE, true).unwrap();
    assert_eq!((game.owed(ALICE), game.sealed_supply()), (uint(BLESSED_PRICE), U256::ZERO));
}

#[test]
fn nothing_gets_a_round_behind_one_that_is_over_60_days_old_until_that_is_sealed() {
    let mut game = easy_game();
    game.arrive();
    game.pass(1, 15 + 60 * DAY);
    let in_time = game.arrive();
    game.pass(1, 1);
    let held_back = game.arrive();
    assert_eq!(game.close(), 0);
    game.seal().unwrap();
    let rounds = [in_time, held_back].map(|id| game.round_of(id));
    assert_eq!(rounds, [Ok(FIRST_ROUND + 5 + 20 * DAY), Ok(0)]);

    game.seal_round(FIRST_ROUND, SIGNATURE).and_then(|()| game.seal()).unwrap();
    assert_eq!(game.round_of(held_back), game.next_round(0));
    game.seal_all();
    assert_eq!(game.get_books().0.unwrap().finales, 1);
}

#[test]
fn a_refund_goes_once_to_the_token_s_present_owner() {
    let (mut game, id) = (stalled(), U256::ONE);
    game.pass(1, 1);
    game.shut_down().unwrap();
    game.transfer_from(ALICE, BOB, id).unwrap();
    game.take_events();
    game.claim_for(id).unwrap();
    let refunded = Refunded { tokenId: id, owner: BOB, amount: uint(BLESSED_PRICE) };
    assert_eq!((game.take_events(), game.take_payees()), (vec![event(refunded)], vec![BOB]));
    assert_eq!(game.claim_for(id), reverted(NotEscaped { tokenId: id, status: 3 }));
}

#[test]
fn nothing_is_both_won_and_refunded_with_a_prize_unclaimed_a_finale_waiting_and_gifts() {
    let mut game = easy_game();
    game.give(10).unwrap();
    let cut_off = game.mint_until_escape() + 46;
    game.give(200).unwrap();
    let sealed = game.mint();
    game.arrive();
    game.give(3_000).unwrap();
    game.close();
    game.give(40_000).unwrap();
    game.arrive();
    game.pass(1, 91 * DAY);
    game.shut_down().unwrap();

    let [win] = &game.wins()[..] else { panic!("more than one Miner escaped") };
    let prize = SHARE * u128::from(cut_off) + 10;
    for id in 1..=game.supply() {
        let (first, second) = parts(uint(prize));
        let won = first * uint(id == win.tokenId) + second * uint(id == win.secondTokenId);
        let refund = if id > sealed { BLESSED_PRICE } else { SHARE * u128::from(id > cut_off) };
        assert_eq!(game.claimable(uint(id)), Ok(won + uint(refund)), "token {id}");
    }

    let paid_in = BLESSED_PRICE * u128::from(game.supply()) + 43_210;
    let treasury_s = (BLESSED_PRICE - SHARE) * u128::from(sealed) + 43_200;
    assert_eq!(game.treasury_s_part(paid_in), uint(treasury_s));
    game.refuse_all(ALICE);
    (1..=game.supply()).for_each(|id| _ = game.claim(uint(id)));
    assert_eq!((game.owed(ALICE), game.prize_pot()), (uint(paid_in - treasury_s), Ok(U256::ZERO)));
}
