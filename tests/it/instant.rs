//! The 2022 rules: a shared challenge, a seed from the work, and a claim that is a race.

use alloy_primitives::{Address, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::Books;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_engine::{Curve, Entropy};

use crate::pot::won;
use crate::support::*;

fn instant_game() -> Game {
    game_with(1, Curve::Standard, Entropy::Instant)
}

#[test]
fn both_ways_to_mint_share_one_turn_and_leave_nothing_to_seal() {
    let mut game = instant_game();
    game.test_vm().set_value(uint(PRICE));
    assert_eq!(game.mine(U256::ZERO, 0, 0, 0), Ok(U256::ONE));
    let (prev, low, high) = game.challenge().unwrap();
    assert_eq!(game.challenge_of(BOB), Ok((U256::ONE, prev, low, high)));
    let stale = WrongTurn { turn: U256::ZERO, current: U256::ONE };
    assert_eq!(game.by(BOB).mine_at(U256::ZERO, U256::ZERO, 0, 0, 0), reverted(stale));
    assert_eq!(game.mine_at(U256::ONE, U256::ZERO, 0, 0, 0), Ok(uint(2)));

    game.take_events();
    game.seal().and_then(|()| game.seal_round(FIRST_ROUND, SIGNATURE)).unwrap();
    assert_eq!((game.sealed_supply(), game.round_of(uint(2))), (uint(2), Ok(0)));
    assert_eq!((game.take_events(), game.next_round(0)), (vec![], Ok(FIRST_ROUND)));
}

#[test]
fn a_nonce_is_valid_just_when_its_work_is_in_the_challenge_s_window() {
    let mut game = game_with(4, Curve::Standard, Entropy::Instant);
    let (prev, low, high) = game.challenge().unwrap();
    assert_eq!(prev, keccak256((uint(412_346u64), GAME).abi_encode_packed()));
    assert_eq!(high - low, U256::MAX / uint(4u8));

    let mut valid = 0;
    for nonce in (0..40u64).map(uint) {
        let work = keccak256((ALICE, prev, nonce).abi_encode_packed());
        let inside = (low..high).contains(&U256::from_be_bytes(work.0));
        assert_eq!(game.is_valid_nonce(ALICE, nonce), Ok(inside));
        if inside {
            valid += 1;
        } else {
            assert_eq!(game.try_mint(nonce), reverted(InvalidNonce { nonce, work }));
        }
    }
    assert!((1..40).contains(&valid));
}

#[test]
fn each_mint_chains_its_hash_from_the_last_and_reports_it() {
    let mut game = instant_game();
    for id in 1..=50u64 {
        let (prev, ..) = game.challenge().unwrap();
        assert_eq!(game.try_mint(uint(7u8)), Ok(uint(id)));

        let work = keccak256((ALICE, prev, uint(7u8)).abi_encode_packed());
        let seed = keccak256([prev, work].concat());
        let hash = keccak256([&seed[..8], &uint(id).abi_encode()].concat());
        assert_eq!(game.hash_of(uint(id)), Ok(hash));
        let oldest_moved = if id <= 47 { 1 } else { id - 46 };
        let expected = [
            event(Transfer { from: Address::ZERO, to: ALICE, tokenId: uint(id) }),
            event(Mined { tokenId: uint(id), minter: ALICE, classId: 3, gender: 1, item: 7 }),
            event(Sealed { tokenId: uint(id), hash }),
            event(BatchMetadataUpdate { fromTokenId: uint(oldest_moved), toTokenId: uint(id) }),
        ];
        assert_eq!(game.take_events(), expected);
    }
    assert_eq!((game.supply(), game.balance_of(ALICE)), (50, Ok(uint(50u8))));
}

#[test]
fn a_whole_game_pays_one_prize_and_plays_on_to_the_next() {
    let (mut game, id, prize) = won(instant_game());
    assert_eq!((game.prize_pot(), game.claimable(id)), (Ok(prize), Ok(prize)));
    game.claim(id).unwrap();

    let (first, second) = parts(prize);
    let draw = U256::from_be_bytes(keccak(&(id, first).abi_encode())) % game.total_supply();
    let claimed = Claimed {
        tokenId: id,
        winner: BOB,
        first,
        secondTokenId: draw,
        secondWinner: ALICE,
        second,
    };
    let update = BatchMetadataUpdate { fromTokenId: U256::ONE, toTokenId: id };
    let follows = |block| event(ClaimFollows { previousBlock: block });
    assert_eq!(game.take_events(), [event(claimed), follows(0), event(update)]);
    assert_eq!(game.last_claim_block(), FIRST_BLOCK);
    assert_eq!((game.prize_pot(), game.claimable(id)), (Ok(U256::ZERO), Ok(U256::ZERO)));
    assert_eq!((game.last_claimed(), game.total_owed()), (id, U256::ZERO));
    assert_eq!(game.claim(id), reverted(PrizeTaken { tokenId: id, lastClaimed: id }));

    let next = uint(game.mint_until_escape());
    game.mint();
    assert_eq!(game.claimable(next), Ok(uint(SHARE) * (next - id)));
    game.pass(7, 2);
    game.by(ALICE).claim(next).unwrap();
    assert_eq!(game.last_claim_block(), FIRST_BLOCK + 7);
    assert_eq!(game.prize_pot(), Ok(uint(SHARE)));
    let update = BatchMetadataUpdate { fromTokenId: id + U256::ONE, toTokenId: next };
    assert!(game.take_events().ends_with(&[follows(FIRST_BLOCK), event(update)]));
}

#[test]
fn only_an_approved_account_claims_for_the_owner() {
    let (mut game, id, _) = won(instant_game());
    let refusal = ERC721InsufficientApproval { operator: ALICE, tokenId: id };
    assert_eq!(game.by(ALICE).claim_for(id), reverted(refusal));
    game.by(BOB).approve(ALICE, id).unwrap();
    game.world().calls.clear();
    game.by(ALICE).claim_for(id).unwrap();
    assert_eq!(game.last_claimed(), id);
    assert!(game.world().calls.iter().any(|(to, _)| *to == BOB));
}

#[test]
fn a_later_miner_that_claims_first_leaves_nothing() {
    let (mut game, earlier, _) = won(instant_game());
    let later = uint(game.mint_until_escape());
    game.by(ALICE).claim(later).unwrap();
    assert_eq!(game.claimable(earlier), Ok(U256::ZERO));
    assert_eq!(
        game.by(BOB).claim(earlier),
        reverted(PrizeTaken { tokenId: earlier, lastClaimed: later })
    );
}

#[test]
fn it_refuses_every_call_of_seasons() {
    let (mut game, id, prize) = won(instant_game());
    game.pass(1, 100 * DAY);
    for result in [
        game.close_season(),
        game.give(1),
        game.shut_down(),
        game.seal_rounds(vec![], vec![]),
        game.seal_and_claim(vec![], vec![], id, true),
    ] {
        assert_eq!(result, reverted(BeaconGameOnly {}));
    }
    assert_eq!((game.take_events(), game.claimable(id)), (vec![], Ok(prize)));

    let books = Books { supply: game.supply(), sealedSupply: game.supply(), ..Books::default() };
    assert_eq!((game.get_books().0, game.awaited_round()), (Ok(books), 0));
    assert_eq!((game.get_queue(uint(9)).0, game.wins()), (Ok(vec![]), vec![]));
}
