//! Where a token's hash comes from in a `sealed` game, and that it is stored once.

use alloy_primitives::{B256, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::{Miner, Token};
use dungeon_miners_engine::{Curve, Entropy};

use crate::support::*;

const FIRST: U256 = U256::ONE;

/// A sealed game in the block of its first mint, and the hash that mint built on.
fn arriving() -> (Game, B256) {
    let mut game = game_with(1, Curve::Standard, Entropy::Sealed);
    let (prev, ..) = game.challenge().unwrap();
    game.mint();
    game.take_events();
    (game, prev)
}

fn hash_from(prev: B256, block_hash: B256, id: U256) -> B256 {
    let seed = keccak256((prev, block_hash).abi_encode());
    keccak256([&seed[..8], &id.abi_encode()].concat())
}

#[test]
fn in_its_own_block_a_token_has_choices_and_no_hash() {
    let (mut game, _) = arriving();
    let miner = Miner { status: 3, classId: 3, gender: 1, item: 7, ..Miner::default() };
    assert_eq!(game.get_miner(FIRST), Ok(miner));
    let token = Token { owner: ALICE, hash: B256::ZERO, classId: 3, gender: 1, item: 7 };
    assert_eq!(game.get_tokens(FIRST, U256::ONE), Ok(vec![token]));
    assert_eq!(game.is_valid_nonce(ALICE, U256::ZERO), Ok(false));
    assert_eq!(game.hash_of(FIRST), reverted(NotSealed { tokenId: FIRST }));
    assert_eq!(game.challenge(), reverted(NotSealed { tokenId: FIRST }));
    assert_eq!(game.try_mint(U256::ZERO), reverted(NotSealed { tokenId: FIRST }));
    assert_eq!(game.seal(), Ok(()));
    assert_eq!((game.unsealed_block(), game.take_events()), (FIRST_BLOCK, vec![]));
}

#[test]
fn a_seal_stores_the_live_hash_once() {
    let (mut game, prev) = arriving();
    game.pass(1, 0);
    let hash = hash_from(prev, game.world().hash(FIRST_BLOCK), FIRST);
    assert_eq!(game.hash_of(FIRST), Ok(hash));

    game.seal().unwrap();
    game.seal().unwrap();
    let update = BatchMetadataUpdate { fromTokenId: FIRST, toTokenId: FIRST };
    assert_eq!(game.take_events(), [event(Sealed { tokenId: FIRST, hash }), event(update)]);
    game.pass(9_999_999, 0);
    assert_eq!((game.hash_of(FIRST), game.unsealed_block()), (Ok(hash), 0));
}

#[test]
fn the_next_mint_seals_the_last_and_opens_no_chamber_until_its_block_is_over() {
    let (mut game, prev) = arriving();
    game.pass(1, 0);
    let second = uint(game.mint());
    assert_eq!(game.get_miner(FIRST).unwrap().chamber, 0);

    game.pass(1, 0);
    let first_hash = hash_from(prev, game.world().hash(FIRST_BLOCK), FIRST);
    assert_eq!(game.hash_of(FIRST), Ok(first_hash));
    let second_hash = hash_from(first_hash, game.world().hash(FIRST_BLOCK + 1), second);
    assert_eq!(game.hash_of(second), Ok(second_hash));
    assert_eq!(game.get_miner(FIRST).unwrap().chamber, 1);
}

#[test]
fn the_block_s_age_alone_picks_the_source() {
    let number = uint(FIRST_BLOCK).abi_encode();
    let from_arbsys = [&ARB_BLOCK_HASH[..], &number].concat();
    for (age, source) in [(1, ARBSYS), (256, ARBSYS), (257, HISTORY), (HISTORY_AGE, HISTORY)] {
        let (game, prev) = arriving();
        game.pass(age, 0);
        let hash = hash_from(prev, game.world().hash(FIRST_BLOCK), FIRST);
        assert_eq!(game.hash_of(FIRST), Ok(hash), "age {age}");

        game.mock(ARBSYS, from_arbsys.clone(), Err(vec![]));
        game.mock(HISTORY, number.clone(), Err(vec![]));
        assert_eq!(game.hash_of(FIRST), reverted(BlockReadFailed { source }), "age {age}");
    }
    let (game, prev) = arriving();
    game.pass(HISTORY_AGE + 1, 0);
    assert_eq!(game.hash_of(FIRST), Ok(hash_from(prev, B256::ZERO, FIRST)));
}

#[test]
fn error_when_an_answer_is_not_one_non_zero_word() {
    let (game, _) = arriving();
    for data in [vec![], vec![0; 32], vec![1; 31], vec![1; 33], vec![1; 32]] {
        game.mock(ARBSYS, ARB_BLOCK_NUMBER, Ok(data));
        assert_eq!(game.hash_of(FIRST), reverted(BlockReadFailed { source: ARBSYS }));
    }
}
