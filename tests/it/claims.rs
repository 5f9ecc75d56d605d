//! Claims in a beacon game: in any order, and sent only where ETH is expected.

use alloy_primitives::{Address, U256};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::Win;

use crate::pot::won;
use crate::support::*;

const ESCROW: Address = Address::repeat_byte(0xe5);

/// A game in which Bob's Miner has won, and its second prize fell to a token of `holder`.
fn drawn_by(holder: Address) -> (Game, U256, U256, Win) {
    let (mut game, id, _) = won(easy_game());
    let win = game.wins().remove(0);
    let second_id = uint(win.secondTokenId);
    game.by(ALICE).transfer_from(ALICE, holder, second_id).unwrap();
    game.by(BOB).take_events();
    game.test_vm().set_code(ESCROW, vec![0x60]);
    (game, id, second_id, win)
}

#[test]
fn each_escapee_wins_at_its_last_chamber_s_seal_and_is_paid_in_any_order() {
    let mut game = game_of(200);
    let escapees =
        Vec::from_iter((1..=200).filter(|&id| game.replay(id).miner().chambers_cleared() == 46));
    assert!(escapees.len() >= 3);
    let cut_offs = [0].into_iter().chain(escapees.iter().map(|id| id + 46));
    let prize = |(&id, cut_off): (&u64, u64)| {
        let (first, second) = parts(uint(SHARE) * uint(id + 46 - cut_off));
        let drawn = drawn(id, game.hash_of(uint(id + 46)).unwrap(), id + 46);
        PrizeWon { tokenId: uint(id), first, secondTokenId: uint(drawn), second }
    };
    let prizes = Vec::from_iter(escapees.iter().zip(cut_offs).map(prize));
    assert_eq!(only::<PrizeWon>(&game.take_events()), prizes);

    game.refuse_all(ALICE);
    let mut previous = 0;
    for PrizeWon { tokenId: id, first, secondTokenId: drawn, second } in prizes.into_iter().rev() {
        game.pass(1, 1);
        game.by(BOB).claim_for(id).unwrap();
        let (winner, events) = (ALICE, game.take_events());
        let claimed = Claimed {
            tokenId: id,
            winner,
            first,
            secondTokenId: drawn,
            secondWinner: ALICE,
            second,
        };
        assert_eq!(events[..2], [event(claimed), event(ClaimFollows { previousBlock: previous })]);
        previous = game.world().block;
        assert_eq!((game.last_claimed(), game.last_claim_block()), (id, previous));
        assert_eq!(game.claim_for(id), reverted(PrizeTaken { tokenId: id, lastClaimed: id }));
    }
    let paid = uint(SHARE) * uint(escapees[escapees.len() - 1] + 46);
    assert_eq!((game.owed(ALICE), game.prize_pot()), (paid, Ok(uint(200 * SHARE) - paid)));
}

#[test]
fn a_claim_pays_the_owner_and_then_the_second_prize() {
    let (mut game, id, second_id, win) = drawn_by(CAROL);
    assert_eq!([id, second_id].map(|id| game.claimable(id)), [Ok(win.first), Ok(win.second)]);
    assert_eq!((win.isClaimed, win.claimable, win.secondClaimable), (false, win.first, win.second));
    game.claim(id).unwrap();
    assert_eq!(game.take_payees(), [BOB, CAROL]);
    let (claimable, zero) = (U256::ZERO, U256::ZERO);
    assert_eq!(game.wins(), [Win { isClaimed: true, claimable, secondClaimable: zero, ..win }]);
}

#[test]
fn a_second_prize_that_is_collected_first_is_not_sent_again() {
    let (mut game, id, second_id, win) = drawn_by(CAROL);
    game.claim_for(second_id).unwrap();
    let paid = SecondPrizesPaid { tokenId: second_id, owner: CAROL, amount: win.second };
    assert_eq!((game.take_events(), game.last_claimed()), (vec![event(paid)], U256::ZERO));
    game.claim(id).unwrap();
    assert_eq!(only::<Claimed>(&game.take_events())[0].second, U256::ZERO);
    assert_eq!((game.take_payees(), game.prize_pot()), (vec![CAROL, BOB], Ok(U256::ZERO)));
}

#[test]
fn a_claim_delivers_all_the_second_prizes_that_the_drawn_token_holds() {
    // The first season's only token draws its own second prize.
    let mut game = game_of(1);
    game.finish();
    game.transfer_from(ALICE, CAROL, U256::ONE).unwrap();
    let draws_token_1 = |_: &u32| {
        game.mint();
        game.finish();
        game.wins().last().unwrap().secondTokenId == 1
    };
    (0..50).find(draws_token_1).unwrap();
    game.take_events();
    let id = game.total_supply();
    game.claim(id).unwrap();
    assert_eq!(only::<Claimed>(&game.take_events())[0].second, uint(2 * SHARE / 10));
    assert_eq!(game.claimable(U256::ONE), Ok(uint(SHARE / 10 * 9)));
}

#[test]
fn a_claim_without_the_second_prize_calls_only_the_owner() {
    let (mut game, id, second_id, win) = drawn_by(CAROL);
    game.seal_and_claim(vec![], vec![], id, false).unwrap();
    assert_eq!((game.take_payees(), game.claimable(second_id)), (vec![BOB], Ok(win.second)));
}

#[test]
fn one_call_seals_a_finale_and_claims_its_prize() {
    let mut game = easy_game();
    game.refuse_all(ALICE);
    let (id, round) = (game.arrive(), game.close());
    assert_eq!(game.claim(id), reverted(NotEscaped { tokenId: id, status: 3 }));
    game.by(BOB).seal_and_claim(vec![FIRST_ROUND, round], vec![SIGNATURE; 2], id, true).unwrap();
    assert_eq!((game.owed(ALICE), game.prize_pot()), (uint(SHARE), Ok(U256::ZERO)));
}

#[test]
fn eth_is_pushed_only_to_a_key_a_delegation_or_a_contract_that_has_minted() {
    let delegation = [&[0xef, 0x01, 0x00][..], &[7; 20]].concat();
    for (code, has_minted, is_pushed) in [
        (vec![], false, true),
        (delegation.clone(), false, true),
        (vec![0x60], true, true),
        (vec![0x60], false, false),
        (vec![0x60; 23], false, false),
        // A Stylus program starts with the same byte as a delegation.
        ([&[0xef, 0xf0, 0x00][..], &[7; 20]].concat(), false, false),
        ([&delegation[..], &[7]].concat(), false, false),
    ] {
        let (mut game, id, second_id, _) = drawn_by(CAROL);
        game.test_vm().set_code(CAROL, code.clone());
        if has_minted {
            game.by(CAROL).arrive();
        }
        game.by(BOB).claim(id).unwrap();
        assert_eq!(game.take_payees().contains(&CAROL), is_pushed, "{code:x?}");
        assert_eq!(game.claimable(second_id).unwrap().is_zero(), is_pushed);

        let (mut game, id, ..) = drawn_by(ALICE);
        game.transfer_from(BOB, CAROL, id).unwrap();
        game.test_vm().set_code(CAROL, code);
        if has_minted {
            game.by(CAROL).arrive();
        }
        let refusal = reverted(OwnerMustClaim { tokenId: id, owner: CAROL });
        assert_eq!(game.by(BOB).claim_for(id), if is_pushed { Ok(()) } else { refusal });
    }
}

#[test]
fn a_token_that_wins_in_an_escrow_keeps_its_money_for_its_next_owner() {
    let mut game = game_of(1);
    let id = U256::ONE;
    game.test_vm().set_code(ESCROW, vec![0x60]);
    game.transfer_from(ALICE, ESCROW, id).unwrap();
    game.finish();
    for result in [game.claim_for(id), game.seal_and_claim(vec![], vec![], id, true)] {
        assert_eq!(result, reverted(OwnerMustClaim { tokenId: id, owner: ESCROW }));
    }
    game.by(ESCROW).transfer_from(ESCROW, BOB, id).unwrap();
    game.refuse_all(BOB);
    game.claim_for(id).unwrap();
    assert_eq!((game.owed(BOB), game.total_owed()), (uint(SHARE), uint(SHARE)));
}

#[test]
fn a_second_prize_drawn_in_an_escrow_waits_for_the_next_owner() {
    let (mut game, id, second_id, win) = drawn_by(ESCROW);
    game.claim(id).unwrap();
    assert_eq!(only::<Claimed>(&game.take_events())[0].second, U256::ZERO);
    game.by(ESCROW).transfer_from(ESCROW, CAROL, second_id).unwrap();
    game.refuse_all(CAROL);
    game.by(CAROL).claim(second_id).unwrap();
    assert_eq!((game.take_payees(), game.owed(CAROL)), (vec![BOB, CAROL], win.second));
}

#[test]
fn any_contract_is_paid_when_it_claims_for_itself() {
    let (mut game, _, second_id, _) = drawn_by(ESCROW);
    game.by(ESCROW).claim(second_id).unwrap();
    assert_eq!((game.take_payees(), game.claimable(second_id)), (vec![ESCROW], Ok(U256::ZERO)));
}
