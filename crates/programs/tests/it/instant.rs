//! The three points at which the 2022 rules differ: the challenge, the seed and the claim.

use std::num::NonZeroU64;

use dungeon_miners_engine::prize::Price;

use crate::minting::at_difficulty;
use crate::support::*;

fn instant_game(supply: u64) -> Game {
    scripted_game(Entropy::Instant, supply)
}

/// The mint of 2022, which names no turn.
fn mine(game: &mut Game, from: Address, nonce: U256) -> Receipt {
    let call = mineCall { nonce, classId: 0, gender: 0, item: 0 };
    game.chain.send(game.tx(from, &call).value(uint(game.settings.price.wei())))
}

#[test]
fn a_beacon_game_refuses_the_calls_of_2022() {
    let mut game = game_at(3);
    assert_reverts(&game.send(ALICE, &challengeCall), UseMineAt {});
    assert_reverts(&mine(&mut game, ALICE, U256::ZERO), UseMineAt {});
}

#[test]
fn an_instant_game_refuses_the_calls_of_seasons() {
    let mut game = instant_game(47);
    game.chain.advance_time(100 * DAY);
    for tx in [
        game.tx(ALICE, &closeSeasonCall),
        game.tx(ALICE, &sponsorCall).value(U256::ONE),
        game.tx(ALICE, &seal_rounds(&[])),
        game.tx(ALICE, &seal_and_claim(&[], 1, true)),
        game.tx(ALICE, &shutDownCall),
    ] {
        assert_reverts(&game.chain.send(tx), BeaconGameOnly {});
    }
}

#[test]
fn all_share_one_challenge_and_mine_is_mine_at_the_supply() {
    let mut game = at_difficulty(Entropy::Instant, 5);
    for (supply, sender) in (0..).zip([ALICE, ALICE, BOB, CAROL]) {
        let challengeReturn { prev, low, high } = game.view(&challengeCall);
        assert_eq!((prev.0, (low, high)), (game.newest_hash(), bounds(prev, 5)));
        let shared = challengeOfReturn { turn: uint(supply), prev, low, high };
        assert_eq!(game.view(&challengeOfCall { sender }), shared);

        let call = game.mint_call(sender, Choices::default());
        let by_mine = mine(&mut game.clone(), sender, call.nonce);
        let by_mine_at = game.chain.send(game.paid_tx(sender, &call));
        assert_eq!((&by_mine.output, &by_mine.logs), (&by_mine_at.output, &by_mine_at.logs));
        let again = game.chain.send(game.paid_tx(sender, &call));
        assert_reverts(&again, WrongTurn { turn: uint(supply), current: uint(supply + 1) });
    }
}

#[test]
fn a_solution_is_worthless_to_another_sender_and_after_the_next_mint() {
    let mut game = at_difficulty(Entropy::Instant, 5_000);
    let (prev, nonce) = (game.view(&challengeCall).prev, game.mint_call(ALICE, BLESSED).nonce);
    let stolen = mine(&mut game, BOB, nonce);
    assert_reverts(&stolen, InvalidNonce { nonce, work: work(BOB, prev, nonce) });

    returned::<mineCall>(&mine(&mut game, ALICE, nonce));
    let stale = mine(&mut game, ALICE, nonce);
    assert_reverts(&stale, InvalidNonce { nonce, work: work(ALICE, game.hash(1).into(), nonce) });
}

#[test]
fn a_mint_is_sealed_by_its_own_work_and_waits_for_no_round() {
    let (mut game, nonce) = (instant_game(3), uint(9));
    game.chain.advance_time(DAY);
    game.chain.delay_next_block(0);
    let (prev, receipt) = (game.hash(3), mine(&mut game, BOB, nonce));
    let hash = hash_from(&prev, work(BOB, prev.into(), nonce), 4);
    assert_eq!(events::<Sealed>(&receipt), [Sealed { tokenId: uint(4), hash: hash.into() }]);
    assert_eq!((events::<Committed>(&receipt), game.round_of(4), game.sealed()), (vec![], 0, 4));

    let (round, challenge) = (game.next_round(), game.view(&challengeCall));
    assert_eq!(game.act(BOB, &sealCall).logs, []);
    for round in [0, round] {
        assert_eq!(game.act(BOB, &seal_round(round)).logs, []);
    }
    assert_eq!((game.hash(4), game.view(&challengeCall)), (hash, challenge));
}

#[test]
fn a_second_draw_of_zero_means_the_newest_token() {
    // The draw depends on the prize, so some price makes it zero.
    let price = |gwei| Price::from_gwei(NonZeroU64::new(gwei).unwrap());
    let first = |price: Price| price.shares(47) - price.shares(47) / 10;
    let price = (1..).map(price).find(|&price| instant_draw(1, first(price), 47) == 47).unwrap();
    let settings = Settings { price, ..instant_game(0).settings };
    let mut game = play(Game::with(settings)).swap_remove(47);
    let newcomer = Address::repeat_byte(0x47);
    game.give(47, newcomer);

    let claimed = events::<Claimed>(&game.send(ALICE, &claim(1)));
    assert_eq!((claimed[0].secondTokenId, claimed[0].secondWinner), (uint(47u8), newcomer));
    assert_eq!(game.chain.balance(newcomer), uint(price.shares(47) / 10));
}

#[test]
fn a_later_miner_that_claims_first_leaves_earlier_ones_nothing() {
    let mut game = instant_game(49);
    assert_eq!(collect_prize(&mut game, 3), 49 * SHARE);
    for id in 1..=3 {
        assert_eq!((game.miner(id).status, claimable(&game, id)), (Status::Escaped, 0));
        let taken = PrizeTaken { tokenId: uint(id), lastClaimed: uint(3u8) };
        assert_reverts(&game.send(game.owner(id), &claim(id)), taken);
    }
    assert_eq!(game.view(&prizePotCall), U256::ZERO);
}

#[test]
fn each_further_mint_draws_the_second_prize_again() {
    let draws = (47..=52).map(|supply| {
        let claimed = events::<Claimed>(&instant_game(supply).send(ALICE, &claim(1)));
        assert_eq!(claimed[0].secondTokenId, uint(instant_draw(1, FIRST, supply)));
        assert_eq!((claimed[0].first, claimed[0].second), (uint(FIRST), uint(SECOND)));
        claimed[0].secondTokenId
    });
    assert!(draws.collect::<std::collections::BTreeSet<_>>().len() > 3);
}

#[test]
fn claim_for_needs_the_owners_approval() {
    for approval in [
        approveCall { to: BOB, tokenId: U256::ONE }.abi_encode(),
        setApprovalForAllCall { operator: BOB, approved: true }.abi_encode(),
    ] {
        let mut game = instant_game(47);
        let unapproved = ERC721InsufficientApproval { operator: BOB, tokenId: U256::ONE };
        assert_reverts(&game.send(BOB, &claim_for(1)), unapproved);
        assert!(game.chain.send(Tx::call(ALICE, game.contracts.game, approval)).is_success());
        let claimed = events::<Claimed>(&game.send(BOB, &claim_for(1))).remove(0);
        assert_eq!((claimed.winner, claimed.first), (ALICE, uint(FIRST)));
    }
}
