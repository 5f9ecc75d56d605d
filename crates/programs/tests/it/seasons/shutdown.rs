//! A game whose beacon has stopped (I17).

use super::{pay_everyone, wins, won_by};
use crate::support::*;

const PRICE: u128 = 80_000_000_000_000_000;
const BLESSED_PRICE: u128 = 90_000_000_000_000_000;

/// Miners 1 to 3 have won the shares up to token 49, and none has claimed. Tokens 50 to 52 are sealed.
/// Token 53, a finale and token 54 are in the queue. A gift lies in each place where one can.
fn stalled() -> Game {
    let (mut game, next_hash) = (game_at(51), game_at(52).hash(52));
    game.sponsor(BOB, 1);
    game.mint_such_that(CAROL, BLESSED, |hash| *hash == next_hash);
    game.sponsor(BOB, 20);
    game.mint(CAROL, BLESSED);
    game.sponsor(BOB, 300);
    game.close();
    game.mint(CAROL, Choices::default());
    game.sponsor(BOB, 4_000);
    let books = game.books();
    assert_eq!((books.wins, books.cutOff, books.sealedGifts), (3, 49, U256::ONE));
    game
}

/// I6, I15.
#[test]
fn nothing_is_both_won_and_refunded() {
    for withdraws_first in [false, true] {
        let mut game = stalled();
        let won = wins(&game);
        if withdraws_first {
            game.act(BOB, &withdrawTreasuryCall);
            assert_eq!(ether(&game, TREASURY), 52 * (BLESSED_PRICE - SHARE));
        }
        game.shut_down();
        let refund = |id| match id {
            ..=49 => 0,
            50..=52 => SHARE,
            53 => BLESSED_PRICE,
            _ => PRICE,
        };
        let treasury = pay_everyone(&mut game, |id| won_by(&won, id) + uint(refund(id)));
        assert_eq!((treasury, wins(&game)), (52 * (BLESSED_PRICE - SHARE) + 4_321, won));
    }
}

#[test]
fn afterwards_mints_gifts_seals_and_closes_revert_and_tokens_still_move() {
    let mut game = stalled();
    let round = game.round_of(53);
    game.shut_down();
    for tx in [
        game.mint_tx(BOB, BLESSED),
        game.carrying_tx(BOB, &[round]),
        game.tx(BOB, &sponsorCall).value(U256::ONE),
        game.tx(BOB, &seal_round(round)),
        game.tx(BOB, &seal_rounds(&[round])),
        game.tx(BOB, &closeSeasonCall),
        game.tx(BOB, &shutDownCall),
    ] {
        assert_reverts(&game.chain.send(tx), GameShutDown {});
    }

    // A claim that was signed before the shutdown still pays, and a refund has no second prize.
    game.give(53, BOB);
    let (before, receipt) = (ether(&game, BOB), game.act(BOB, &seal_and_claim(&[round], 53, true)));
    let refund = Refunded { tokenId: uint(53), owner: BOB, amount: uint(BLESSED_PRICE) };
    assert_eq!((events::<Refunded>(&receipt), receipt.logs.len()), (vec![refund], 1));
    assert_eq!((ether(&game, BOB), game.sealed()), (before + BLESSED_PRICE, 52));
    assert_reverts(&game.send(BOB, &claim(53)), NotEscaped { tokenId: uint(53), status: 3 });
}
