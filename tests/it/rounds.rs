//! The queue of arriving tokens: which round each waits for, and how it is sealed.

use alloy_primitives::{B256, Bytes, U256};
use alloy_sol_types::{SolCall, SolError};
use dungeon_miners_abi::IBeacon::verifyAllCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::{Miner, SEQUENCER, Token};
use dungeon_miners_engine::hashes;

use crate::support::*;

fn mint(game: &mut Game, count: u64) {
    (0..count).for_each(|_| _ = game.try_mint(U256::ZERO).unwrap());
}

fn rounds(game: &Game) -> Vec<u64> {
    game.get_rounds(U256::ONE, uint(1_000)).0.unwrap()
}

#[test]
fn an_arriving_token_has_choices_and_no_hash_and_opens_no_chamber() {
    let mut game = easy_game();
    let (first, id) = (uint(game.mint()), game.try_mint(U256::ZERO).unwrap());
    let miner = Miner { status: 3, classId: 3, gender: 1, item: 7, ..Miner::default() };
    assert_eq!(game.get_miner(id).0, Ok(miner));
    let token = Token { owner: ALICE, hash: B256::ZERO, classId: 3, gender: 1, item: 7 };
    assert_eq!(game.get_tokens(id, U256::ONE).0, Ok(vec![token]));
    assert_eq!(game.hash_of(id), reverted(NotSealed { tokenId: id }));
    assert_eq!(game.get_miner(first).0.unwrap().chamber, 0);
    game.seal_round(FIRST_ROUND + 1, SIGNATURE).unwrap();
    assert_eq!(game.get_miner(first).0.unwrap().chamber, 1);
}

#[test]
fn a_round_is_15_seconds_on_and_newer_than_any_verified() {
    let mut game = easy_game();
    for seconds in [0, 1, 2, 1] {
        game.pass(1, seconds);
        mint(&mut game, 1);
    }
    assert_eq!(rounds(&game), [6, 7, 7, 8]);
    assert_eq!(game.take_events().last(), Some(&event(Committed { tokenId: uint(4), round: 8 })));
    assert_eq!([0, FIRST_SECOND + 300].map(|time| game.next_round(time)), [Ok(8), Ok(101)]);
    game.carry(&[6, 7, 8], U256::ZERO).unwrap();
    assert_eq!((game.round_of(uint(5)), game.sealed_supply()), (Ok(9), uint(4)));
}

#[test]
fn each_late_group_gets_the_round_of_the_next_sequencers_block() {
    let mut game = easy_game();
    for expected in [vec![16, 16], vec![16, 16, 26, 26], vec![16, 16, 26, 26, 36, 36]] {
        game.world().coinbase = BOB;
        mint(&mut game, 2);
        game.seal().unwrap();
        assert_eq!((rounds(&game).last(), game.next_round(0)), (Some(&0), Ok(0)));
        game.seal_round(0, Bytes::new()).unwrap();

        game.pass(1, 30);
        game.take_events();
        game.world().coinbase = SEQUENCER;
        game.seal().and_then(|()| game.seal()).unwrap();
        let named = BatchMetadataUpdate { fromTokenId: U256::ONE, toTokenId: game.total_supply() };
        let fixed = RoundFixed { round: expected[expected.len() - 1] };
        assert_eq!(game.take_events(), [event(fixed), event(named)]);
        assert_eq!((rounds(&game), game.sealed_supply()), (expected, U256::ZERO));
    }
}

#[test]
fn a_call_seals_up_to_256_tokens_each_from_the_one_before() {
    let mut game = easy_game();
    mint(&mut game, 300);
    game.pass(1, 3);
    mint(&mut game, 300);
    game.seal_round(FIRST_ROUND + 1, Bytes::new()).unwrap();
    game.seal_round(FIRST_ROUND, Bytes::new()).unwrap();
    assert_eq!(
        (game.sealed_supply(), game.hash_of(uint(257))),
        (uint(256), reverted(NotSealed { tokenId: uint(257) }))
    );

    game.take_events();
    game.carry(&[FIRST_ROUND, FIRST_ROUND + 1, FIRST_ROUND + 1], U256::ZERO).unwrap();
    let moved = |from, to| BatchMetadataUpdate { fromTokenId: uint(from), toTokenId: uint(to) };
    let events = game.take_events();
    assert_eq!(only::<BatchMetadataUpdate>(&events), [moved(211, 512)]);
    assert_eq!((game.sealed_supply(), only::<Sealed>(&events).len()), (uint(512), 256));
    let mut prev = hashes::genesis(&keccak, 412_346, &GAME.0.0);
    for id in 1..=512 {
        let randomness = game.world().randomness(FIRST_ROUND + u64::from(id > 300));
        prev = hashes::token_hash(&keccak, &hashes::seed(&keccak, &prev, &randomness.0), id);
        assert_eq!(game.hash_of(uint(id)), Ok(prev.into()));
    }
}

#[test]
fn a_bad_seal_or_a_failing_beacon_reverts() {
    let mut game = easy_game();
    game.carry(&[0; 64], U256::ZERO).unwrap();
    assert_eq!(
        game.carry(&[0; 65], U256::ZERO),
        reverted(InvalidSeals { rounds: uint(65), signatures: uint(65) })
    );
    let uneven = game.seal_and_mine_at(vec![1], Vec::new(), U256::ZERO, U256::ZERO, 0, 0, 0);
    assert_eq!(uneven, reverted(InvalidSeals { rounds: U256::ONE, signatures: U256::ZERO }));

    let (forged, failed) =
        (InvalidSignature { round: 6 }.abi_encode(), BeaconFailed { beacon: BEACON }.abi_encode());
    for (answer, error) in
        [(Err(forged.clone()), forged), (Err(Vec::new()), failed.clone()), (Ok(Vec::new()), failed)]
    {
        game.mock(BEACON, verifyAllCall::SELECTOR, answer);
        assert_eq!(game.seal_round(FIRST_ROUND, Bytes::new()).map_err(Vec::from), Err(error));
    }
}

#[test]
fn a_mint_never_waits_for_a_seal() {
    let mut game = easy_game();
    mint(&mut game, 1);
    game.pass(1, 365 * DAY);
    assert_eq!((game.try_mint(U256::ZERO), game.awaited_round()), (Ok(uint(2)), FIRST_ROUND));
}

#[test]
fn one_call_seals_64_rounds_whatever_was_sealed_before_it() {
    let mut game = easy_game();
    for _ in 0..65 {
        mint(&mut game, 1);
        game.pass(1, 3);
    }
    let all = rounds(&game);
    let too_many = InvalidSeals { rounds: uint(65), signatures: uint(65) };
    assert_eq!(game.seal_rounds(all.clone(), vec![SIGNATURE; 65]), reverted(too_many));
    game.seal_round(all[0], SIGNATURE).unwrap();
    game.seal_rounds(all[..64].to_vec(), vec![SIGNATURE; 64]).unwrap();
    assert_eq!((game.sealed_supply(), game.awaited_round()), (uint(64), all[64]));
}
