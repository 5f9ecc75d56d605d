//! The TestVM answers every call with the data of the last mock, whichever call it was for. So
//! here each block's hash reads as the current block's number, and a source is shown to be in use
//! by making it fail.

use alloy_primitives::{Address, B256, U256, hex, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_engine::{Curve, Entropy};
use dungeon_miners_game_abi::IDungeonMiners::*;
use dungeon_miners_game_abi::{Miner, Token};

use crate::table::*;

const ARBSYS: Address = Address::with_last_byte(0x64);
const MINT_BLOCK: u64 = 1_000;
const FIRST: U256 = U256::ONE;

fn answer(game: &Table, data: Vec<u8>) {
    game.vm.mock_static_call(ARBSYS, hex!("a3b1b31d").into(), Ok(data));
}

fn go_to_block(game: &Table, block: u64) {
    answer(game, uint(block).abi_encode());
}

/// A sealed game in the block of its first mint, and the hash that mint built on.
fn arriving() -> (Table, B256) {
    let mut game = Table::with(1, Curve::Standard, Entropy::Sealed);
    let (prev, ..) = game.challenge().unwrap();
    go_to_block(&game, MINT_BLOCK);
    game.mint();
    game.take_events();
    (game, prev)
}

fn hash_from(prev: B256, entropy: u64, id: U256) -> B256 {
    let seed = keccak256((prev, uint(entropy)).abi_encode());
    keccak256([&seed[..8], &id.abi_encode()].concat())
}

#[test]
fn in_its_own_block_a_token_has_choices_and_no_hash() {
    let (mut game, _) = arriving();
    let miner = Miner { status: 3, classId: 2, gender: 1, item: 7, ..Miner::default() };
    assert_eq!(game.get_miner(FIRST), Ok(miner));
    let token = Token { owner: ALICE, hash: B256::ZERO, classId: 2, gender: 1, item: 7 };
    assert_eq!(game.get_tokens(FIRST, U256::ONE), Ok(vec![token]));
    assert_eq!(game.is_valid_nonce(ALICE, U256::ZERO), Ok(false));
    assert_eq!(game.hash_of(FIRST), reverted(NotSealed { tokenId: FIRST }));
    assert_eq!(game.challenge(), reverted(NotSealed { tokenId: FIRST }));
    assert_eq!(game.try_mint(U256::ZERO), reverted(NotSealed { tokenId: FIRST }));
    assert_eq!(game.seal(), Ok(()));
    assert_eq!((game.unsealed_block(), game.take_events()), (MINT_BLOCK, vec![]));
}

#[test]
fn a_seal_stores_the_live_hash_once() {
    let (mut game, prev) = arriving();
    go_to_block(&game, MINT_BLOCK + 1);
    let hash = hash_from(prev, MINT_BLOCK + 1, FIRST);
    assert_eq!(game.hash_of(FIRST), Ok(hash));

    game.seal().unwrap();
    game.seal().unwrap();
    let update = BatchMetadataUpdate { fromTokenId: FIRST, toTokenId: FIRST };
    assert_eq!(game.take_events(), [event(Sealed { tokenId: FIRST, hash }), event(update)]);
    go_to_block(&game, 9_999_999);
    assert_eq!((game.hash_of(FIRST), game.unsealed_block()), (Ok(hash), 0));
}

#[test]
fn the_next_mint_seals_the_last_and_opens_no_chamber_until_its_block_is_over() {
    let (mut game, prev) = arriving();
    go_to_block(&game, MINT_BLOCK + 1);
    let second = uint(game.mint());
    assert_eq!(game.get_miner(FIRST).unwrap().chamber, 0);

    go_to_block(&game, MINT_BLOCK + 2);
    let first_hash = hash_from(prev, MINT_BLOCK + 1, FIRST);
    assert_eq!(game.hash_of(FIRST), Ok(first_hash));
    assert_eq!(game.hash_of(second), Ok(hash_from(first_hash, MINT_BLOCK + 2, second)));
    assert_eq!(game.get_miner(FIRST).unwrap().chamber, 1);
}

#[test]
fn the_block_s_age_alone_picks_the_source() {
    let (game, prev) = arriving();
    let number = uint(MINT_BLOCK).abi_encode();
    game.vm.mock_static_call(ARBSYS, [&hex!("2b407a82")[..], &number].concat(), Err(vec![]));
    game.vm.mock_static_call(HISTORY, number, Err(vec![]));
    for (age, source) in [(1, ARBSYS), (256, ARBSYS), (257, HISTORY), (393_168, HISTORY)] {
        go_to_block(&game, MINT_BLOCK + age);
        assert_eq!(game.hash_of(FIRST), reverted(BlockReadFailed { source }), "age {age}");
    }
    go_to_block(&game, MINT_BLOCK + 393_169);
    assert_eq!(game.hash_of(FIRST), Ok(hash_from(prev, 0, FIRST)));
}

#[test]
fn error_when_an_answer_is_not_one_non_zero_word() {
    let (game, _) = arriving();
    for data in [vec![], vec![0; 32], vec![1; 31], vec![1; 33], vec![1; 32]] {
        answer(&game, data);
        assert_eq!(game.hash_of(FIRST), reverted(BlockReadFailed { source: ARBSYS }));
    }
}
