//! The queue of arriving tokens, the rounds that they wait for, and sealing.

use dungeon_miners_abi::{Miner, SEAL_GAS_MARGIN, Token};
use dungeon_miners_drand::DEV;
use dungeon_miners_test_support::metadata::attribute;

use crate::support::*;

/// I7, I8.
#[test]
fn a_token_arrives_and_gets_its_hash_from_the_first_round_15_seconds_on() {
    let mut game = Game::new(Entropy::Beacon);
    for id in 1..=3 {
        game.chain.advance_time(1);
        let (prev, now, tx) =
            (game.newest_hash(), game.chain.clock(), game.mint_tx(ALICE, BLESSED));
        let committed = events::<Committed>(&game.chain.send(tx));
        let round = game.round_of(id);
        assert_eq!(committed, [Committed { tokenId: uint(id), round }]);
        assert!((15..18).contains(&(time_of(round) - now)));
        assert_eq!(game.miner(id).status, Status::Arriving);

        // A transfer keeps the round.
        game.give(id, BOB);
        let hash = hash_from(&prev, randomness(round), id);
        assert_eq!(
            events::<Sealed>(&game.seal_oldest()),
            [Sealed { tokenId: uint(id), hash: hash.into() }]
        );
        assert_eq!((game.hash(id), game.miner(1)), (hash, *game.replay(1).miner()));
    }
}

#[test]
fn an_arriving_token_has_its_choices_and_zeros_and_opens_no_chamber() {
    let mut game = game_at(4);
    let (id, count) = (uint(game.mint(CAROL, BLESSED)), uint(9));
    let arriving = Miner { status: 3, classId: 3, gender: 1, item: 7, ..Miner::default() };
    assert_eq!(game.view(&getMinersCall { firstId: id, count }), std::slice::from_ref(&arriving));
    assert_eq!(game.view(&getMinerCall { tokenId: id }), arriving);
    assert_eq!(game.view(&getMinerAtCall { tokenId: id, chamber: 0 }), arriving);
    assert_eq!((game.view(&getRunCall { tokenId: id }), claimable(&game, 5)), (vec![], 0));
    let token = Token { owner: CAROL, hash: B256::ZERO, classId: 3, gender: 1, item: 7 };
    assert_eq!(game.view(&getTokensCall { firstId: id, count }), [token]);
    assert_eq!(attribute(&game.view(&tokenURICall { tokenId: id }), "Status"), "Arriving");
    assert_reverts(&game.send(BOB, &hashOfCall { tokenId: id }), NotSealed { tokenId: id });

    assert_eq!((game.supply(), game.view(&prizePotCall)), (5, uint(5 * SHARE)));
    assert_eq!(game.miner(1).chamber, 3);
    game.seal_all();
    assert_eq!(game.miner(1).chamber, 4);
}

/// I8.
#[test]
fn rounds_are_sealed_oldest_first_and_any_other_costs_no_verification() {
    let mut game = Game::new(Entropy::Beacon);
    game.mint(ALICE, BLESSED);
    game.chain.advance_time(3);
    game.mint(BOB, BLESSED);
    let (first, second) = (game.round_of(1), game.round_of(2));
    for round in [0, first - 1, second, second + 1] {
        let receipt = game.send(BOB, &sealRoundCall { round, signature: Bytes::new() });
        assert!(receipt.is_success() && receipt.logs.is_empty() && receipt.gas_used < 70_000);
    }
    let forged = sealRoundCall { round: first, signature: signature(second) };
    assert_reverts(&game.send(BOB, &forged), InvalidSignature { round: first });

    game.wait_until(time_of(second));
    let tx = game.carrying_tx(CAROL, &[first - 1, first, second]);
    assert_eq!(events::<Sealed>(&game.chain.send(tx)).len(), 2);
    let tx = game.carrying_tx(CAROL, &[first; 65]);
    assert_reverts(&game.chain.send(tx), InvalidSeals { rounds: uint(65), signatures: uint(65) });
    assert_eq!((game.sealed(), game.supply()), (2, 3));
}

#[test]
fn three_thousand_mints_in_one_round_are_sealed_over_several_calls() {
    let mut game = Game::new(Entropy::Beacon);
    let mut prev = game.newest_hash();
    (0..3_000).for_each(|_| _ = game.mint(ALICE, BLESSED));
    let (round, mut calls) = (game.round_of(3_000), 0);
    while game.sealed() < 3_000 {
        let receipt = game.seal_oldest();
        assert!(receipt.gas_used < 8_000_000, "{}", receipt.gas_used);
        let sealed = events::<Sealed>(&receipt);
        for Sealed { tokenId: id, hash } in &sealed {
            prev = hash_from(&prev, randomness(round), id.to());
            assert_eq!(hash.0, prev);
        }
        let (first, last) = (sealed[0].tokenId.to::<u64>(), sealed[sealed.len() - 1].tokenId);
        let moved = BatchMetadataUpdate {
            fromTokenId: uint(first.saturating_sub(46).max(1)),
            toTokenId: last,
        };
        assert_eq!(events::<BatchMetadataUpdate>(&receipt), [moved]);
        calls += 1;
    }
    assert_eq!((calls, game.hash(3_000)), (12, prev));
}

/// I7.
#[test]
fn mints_through_the_delayed_inbox_get_one_round_in_the_next_sequencers_block() {
    let mut gas = Vec::new();
    for count in [1, 40] {
        let mut game = Game::new(Entropy::Beacon);
        game.chain.advance_time(3_600);
        for id in 1..=count {
            game.chain.delay_next_block(0);
            assert_eq!((game.mint(ALICE, BLESSED), game.round_of(id)), (id, 0));
        }
        game.chain.delay_next_block(0);
        assert!(game.send(BOB, &sealCall).logs.is_empty());

        // However long they wait, they stop no mint. An estimate still sees the last coinbase.
        game.chain.advance_time(DAY);
        let (tx, now) = (game.mint_tx(BOB, BLESSED), game.chain.clock());
        let estimate = game.chain.estimate_gas(tx.clone()).unwrap();
        let receipt = game.chain.send(tx.gas(estimate + SEAL_GAS_MARGIN));
        let round = DEV.schedule.first_from(now + 15);
        assert_eq!(events::<RoundFixed>(&receipt), [RoundFixed { round }]);
        let rounds = game.view(&getRoundsCall { firstId: U256::ONE, count: uint(100) });
        assert_eq!(rounds, vec![round; count as usize + 1]);
        assert_eq!(events::<Sealed>(&game.seal_oldest()).len(), rounds.len());
        gas.push(receipt.gas_used);
    }
    assert_eq!(gas[0], gas[1]);
}

/// I7.
#[test]
fn a_slow_clock_or_a_replayed_block_wedges_nothing_and_reuses_no_round() {
    let mut game = Game::new(Entropy::Beacon);
    let before_reorg = game.clone();
    for id in 1..=5 {
        // The clock stands still, and the rounds that it calls future are already public.
        game.mint(ALICE, BLESSED);
        let round = game.round_of(id);
        assert!(id == 1 || round == game.round_of(id - 1) + 1);
        assert_eq!(events::<Sealed>(&game.send(BOB, &seal_round(round))).len(), 1);
    }
    let mut replayed = before_reorg;
    replayed.mint(BOB, BLESSED);
    replayed.seal_all();
    assert_eq!(replayed.hash(1), game.hash(1));
}
