//! Money stays with a token until it can safely be sent (I4, I18).

use super::holder;
use crate::support::*;

/// The scripted game one seal before Miner 1 escapes, and the token that it will draw.
fn about_to_win() -> (Game, u64) {
    let (mut game, won) = (game_at(46), game_at(47));
    game.wait_until(time_of(won.round_of(47)) - 15);
    game.mint(CAROL, BLESSED);
    (game, drawn(&won, 1, FIRST))
}

#[test]
fn a_token_that_wins_in_an_escrow_keeps_its_prize_for_its_next_owner() {
    let (mut game, _) = about_to_win();
    let escrow = game.wallet(Reaction::Accept);
    game.give(1, escrow);
    game.seal_all();
    let refusal = OwnerMustClaim { tokenId: U256::ONE, owner: escrow };
    assert_reverts(&game.send(BOB, &claim_for(1)), refusal.clone());
    assert_reverts(&game.send(BOB, &seal_and_claim(&[], 1, true)), refusal);

    // A contract that asks for the money gets it.
    let mut asked = game.clone();
    asked.act(escrow, &claim(1));
    assert_eq!(ether(&asked, escrow), FIRST);

    game.give(1, holder(1));
    game.act(BOB, &claim_for(1));
    assert_eq!((ether(&game, holder(1)), ether(&game, escrow), owed(&game, escrow)), (FIRST, 0, 0));
}

#[test]
fn a_token_that_draws_the_second_prize_in_an_escrow_keeps_it_for_its_next_owner() {
    let (mut game, id) = about_to_win();
    let escrow = game.wallet(Reaction::Accept);
    game.give(id, escrow);
    game.seal_all();
    let receipt = game.act(ALICE, &claim(1));
    assert_eq!((events::<Claimed>(&receipt)[0].second, claimable(&game, id)), (U256::ZERO, SECOND));
    assert_reverts(
        &game.send(BOB, &claim_for(id)),
        OwnerMustClaim { tokenId: uint(id), owner: escrow },
    );

    let owner = holder(id);
    game.give(id, owner);
    let paid = events::<SecondPrizesPaid>(&game.act(owner, &claim(id)));
    assert_eq!(paid, [SecondPrizesPaid { tokenId: uint(id), owner, amount: uint(SECOND) }]);
    assert_eq!((ether(&game, owner), ether(&game, escrow), owed(&game, escrow)), (SECOND, 0, 0));
}

#[test]
fn a_contract_that_has_minted_is_sent_its_prize() {
    let mut game = game_at(47);
    let wallet = game.wallet(Reaction::Accept);
    game.chain.set_balance(wallet, uint(game.settings.price.wei()));
    game.mint(wallet, Choices::default());
    game.give(1, wallet);
    game.act(BOB, &claim_for(1));
    assert_eq!(ether(&game, wallet), FIRST);
}

#[test]
fn an_owner_with_an_eip_7702_delegation_is_sent_both_prizes_and_a_contract_of_that_size_is_not() {
    let mut game = game_at(47);
    let (wallet, second_id) = (game.wallet(Reaction::Accept), drawn(&game, 1, FIRST));
    let [winner, second] = [1, second_id].map(holder);
    game.give(1, winner);
    game.give(second_id, second);

    game.chain.set_code(winner, [0; 23]);
    assert_reverts(
        &game.send(BOB, &claim_for(1)),
        OwnerMustClaim { tokenId: U256::ONE, owner: winner },
    );

    for account in [winner, second] {
        game.chain.set_code(account, [&hex!("ef0100"), wallet.as_slice()].concat());
    }
    let receipt = game.act(BOB, &claim_for(1));
    assert_eq!(events::<Paid>(&receipt).len(), 2, "the delegate's code ran");
    assert_eq!((ether(&game, winner), ether(&game, second)), (FIRST, SECOND));
}

#[test]
fn a_claim_without_its_second_prize_calls_nobody_but_the_owner() {
    let mut game = game_at(49);
    let [earlier, winner, second] = [(); 3].map(|()| game.wallet(Reaction::Accept));
    let second_id = drawn(&game, 2, 0);
    for (id, wallet) in [(1, earlier), (2, winner), (second_id, second)] {
        game.give(id, wallet);
        count_as_minter(&mut game, wallet);
    }
    let called = |game: &mut Game, with_second| {
        let receipt = game.act(winner, &seal_and_claim(&[], 2, with_second));
        let callees = receipt.logs.iter().map(|log| log.address);
        Vec::from_iter(callees.filter(|&address| address != game.contracts.game))
    };
    assert_eq!(called(&mut game.clone(), true), [winner, second]);
    assert_eq!(called(&mut game, false), [winner]);
    assert_eq!((ether(&game, winner), claimable(&game, second_id)), (SHARE / 10 * 9, SHARE / 10));
}
