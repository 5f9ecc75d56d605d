//! Turns, the queue of arriving tokens, and sealing.

use std::num::NonZeroU64;

use dungeon_miners_devnet::DeployError;
use dungeon_miners_programs::{BEACON_GAME, Settings};
use dungeon_miners_test_support::metadata::attribute;

use super::prelude::*;
use crate::starvation::sweep;

#[test]
fn a_token_arrives_and_gets_its_hash_from_the_first_round_15_seconds_on() {
    let mut game = BeaconGame::easy();
    for id in 1..=3 {
        game.chain.advance_time(1);
        let (prev, now, tx) =
            (game.newest_hash(), game.chain.clock(), game.mint_tx(ALICE, BLESSED));
        let committed = events::<Committed>(&game.chain.send(tx));
        let round = game.round_of(id);
        assert_eq!(committed, [Committed { tokenId: uint(id), round }]);
        assert!((15..18).contains(&(time_of(round) - now)));
        assert_eq!((game.miner(id).status, game.view(&unsealedBlockCall)), (Status::Arriving, 0));
        assert_reverts(
            &game.send(BOB, &hashOfCall { tokenId: uint(id) }),
            NotSealed { tokenId: uint(id) },
        );
        assert_eq!(
            attribute(&game.view(&tokenURICall { tokenId: uint(id) }), "Status"),
            "Arriving"
        );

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
fn a_client_of_the_other_games_is_refused() {
    let mut game = BeaconGame::easy();
    assert_eq!(game.view(&entropyCall), 2);
    assert_reverts(&game.send(ALICE, &challengeCall), UseMineAt {});
    let tx = Game::mint_tx(&game, ALICE, U256::ZERO, BLESSED);
    assert_reverts(&game.chain.send(tx), UseMineAt {});
}

#[test]
fn work_outlasts_every_other_mint_and_pays_once() {
    let difficulty = NonZeroU64::new(500).unwrap();
    let mut game = BeaconGame::with(Settings { difficulty, ..Settings::dev(TREASURY) });
    let racers: Vec<_> = (1..=15).map(Address::repeat_byte).collect();
    racers.iter().for_each(|&racer| game.chain.set_balance(racer, uint(100 * SHARE)));

    // All work is done first. A bot then mints every 2 seconds, for the 16 that one player takes.
    let slow = game.mint_tx(ALICE, BLESSED);
    let mut mints: Vec<_> = racers.iter().map(|&racer| game.mint_tx(racer, BLESSED)).collect();
    for _ in 0..8 {
        game.mint(BOB, BLESSED);
        for tx in mints.drain(..mints.len().min(2)) {
            returned::<mineAtCall>(&game.chain.append(tx));
        }
        game.chain.advance_time(2);
    }
    assert_eq!(returned::<mineAtCall>(&game.chain.send(slow.clone())), uint(8 + 15 + 1));
    assert_reverts(&game.chain.send(slow), WrongTurn { turn: U256::ZERO, current: U256::ONE });

    let price = uint(game.settings.price.wei());
    let theirs = game.tx(OPERATOR, &game.mint_call(CAROL, Choices::default()));
    let stolen = game.chain.send(theirs.value(price));
    assert!(InvalidNonce::abi_decode(&stolen.output).is_ok());
}

#[test]
fn rounds_are_sealed_oldest_first_and_any_other_costs_no_verification() {
    let mut game = BeaconGame::easy();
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
    let tx = game.carrying_tx(CAROL, &[first; 9]);
    assert_reverts(&game.chain.send(tx), InvalidSeals { rounds: uint(9), signatures: uint(9) });
    assert_eq!((game.sealed(), game.supply()), (2, 3));
}

#[test]
fn three_thousand_mints_in_one_round_are_sealed_over_several_calls() {
    let mut game = BeaconGame::easy();
    let mut prev = game.newest_hash();
    (0..3_000).for_each(|_| _ = game.mint(ALICE, BLESSED));
    let (round, mut calls) = (game.round_of(3_000), 0);
    while game.sealed() < 3_000 {
        let receipt = game.seal_oldest();
        assert!(receipt.gas_used < 3_500_000, "{}", receipt.gas_used);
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

#[test]
fn mints_through_the_delayed_inbox_get_one_round_in_the_next_sequencers_block() {
    let mut gas = Vec::new();
    for count in [1, 40] {
        let mut game = BeaconGame::easy();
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
        let receipt = game.chain.send(tx.gas(estimate + dungeon_miners_abi::SEAL_GAS_MARGIN));
        let round = DEV.schedule.first_from(now + 15);
        assert_eq!(events::<RoundFixed>(&receipt), [RoundFixed { round }]);
        let rounds = game.view(&getRoundsCall { firstId: U256::ONE, count: uint(100) });
        assert_eq!(rounds, vec![round; count as usize + 1]);
        assert_eq!(events::<Sealed>(&game.seal_oldest()).len(), rounds.len());
        gas.push(receipt.gas_used);
    }
    assert_eq!(gas[0], gas[1]);
}

#[test]
fn a_slow_clock_or_a_replayed_block_wedges_nothing_and_reuses_no_round() {
    let mut game = BeaconGame::easy();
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

#[test]
fn starving_a_seal_or_a_mint_never_changes_a_hash_or_a_round() {
    let mut game = BeaconGame::easy();
    (0..4).for_each(|_| _ = game.mint(ALICE, BLESSED));
    let round = game.round_of(1);
    game.wait_until(time_of(round));
    sweep(&game, &game.tx(BOB, &seal_round(round)));
    sweep(&game, &game.carrying_tx(BOB, &[round]));
}

#[test]
fn an_expired_beacon_stops_seals_until_anyone_activates_it() {
    let mut game = BeaconGame::easy();
    game.mint(ALICE, BLESSED);
    let (address, beacon, call) =
        (game.contracts.game, game.view(&beaconCall), seal_round(game.round_of(1)));
    game.chain.advance_time(366 * DAY);
    assert!(game.chain.activate(CAROL, address).is_success());
    assert_reverts(&game.send(BOB, &call), BeaconFailed { beacon });
    assert!(game.chain.activate(CAROL, beacon).is_success());
    assert_eq!(events::<Sealed>(&game.send(BOB, &call)).len(), 1);
}

#[test]
fn the_constructor_needs_a_beacon_and_an_unconstructed_game_takes_no_eth() {
    let mut game = BeaconGame::easy();
    let (settings, renderer, mint) =
        (game.settings, game.contracts.renderer, game.mint_call(ALICE, Choices::default()));
    for beacon in [ALICE, renderer] {
        let args = settings.beacon_game_args(renderer, beacon);
        let outcome = game.chain.deploy(OPERATOR, BEACON_GAME.wasm, Some(&args));
        let Err(DeployError::Failed(receipt)) = outcome else { panic!("{outcome:?}") };
        assert_reverts(&receipt, InvalidBeacon { beacon });
    }
    let blank = game.chain.deploy(OPERATOR, BEACON_GAME.wasm, None).unwrap();
    let receipt = game
        .chain
        .send(Tx::call(ALICE, blank, mint.abi_encode()).value(uint(settings.price.wei())));
    assert_reverts(&receipt, NotConstructed {});
}
