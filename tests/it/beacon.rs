//! The beacon game, with a beacon that takes any signature.

use alloy_primitives::{Address, B256, Bytes, U256, fixed_bytes, keccak256};
use alloy_sol_types::{SolCall, SolError, SolValue};
use dungeon_miners_abi::IBeacon::{genesisTimeCall, periodCall, verifyCall};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::SEQUENCER;
use dungeon_miners_engine::hashes;
use dungeon_miners_engine::mining::Window;
use dungeon_miners_game::Revert;
use dungeon_miners_game::beacon::{BeaconApi, BeaconGame};

use crate::support::*;

const BEACON: Address = Address::repeat_byte(0xbe);
const RANDOMNESS: B256 = B256::repeat_byte(0x5a);

/// Round 1 is at the first second, so a mint then commits to round 6.
const FIRST_ROUND: u64 = 6;

type Game = Harness<BeaconGame>;

fn unconstructed() -> Game {
    let game = Game::at(GAME);
    game.test_vm().set_code(RENDERER, vec![0xef]);
    game.world().coinbase = SEQUENCER;
    game.mock(BEACON, genesisTimeCall::SELECTOR, Ok(FIRST_SECOND.abi_encode()));
    game.mock(BEACON, periodCall::SELECTOR, Ok(3_u64.abi_encode()));
    game.mock(BEACON, verifyCall::SELECTOR, Ok(RANDOMNESS.to_vec()));
    game
}

fn game_of(difficulty: u64) -> Game {
    let mut game = unconstructed();
    game.constructor(TREASURY, RENDERER, uint(PRICE), difficulty, 0, BEACON).unwrap();
    game
}

fn carry(game: &mut Game, rounds: &[u64]) -> Result<U256, Revert> {
    let (turn, ..) = game.challenge_of(game.test_vm().snapshot().msg_sender)?;
    game.test_vm().set_value(uint(PRICE / 8 * 9));
    let (class, gender, item) = (BLESSED.class.id(), BLESSED.gender.id(), BLESSED.item.id());
    let signatures = vec![Bytes::new(); rounds.len()];
    game.seal_and_mine_at(rounds.to_vec(), signatures, turn, U256::ZERO, class, gender, item)
}

fn mint(game: &mut Game, count: u64) {
    (0..count).for_each(|_| _ = carry(game, &[]).unwrap());
}

fn rounds(game: &Game) -> Vec<u64> {
    game.get_rounds(U256::ONE, uint(1_000)).unwrap()
}

#[test]
fn the_constructor_fixes_the_settings_and_needs_a_beacon() {
    let mut game = unconstructed();
    assert_eq!(game.next_round(0), reverted(NotConstructed {}));
    let construct =
        |game: &mut Game| game.constructor(TREASURY, RENDERER, uint(PRICE), 7, 1, BEACON);
    construct(&mut game).unwrap();
    assert_eq!([game.treasury(), game.renderer(), game.beacon()], [TREASURY, RENDERER, BEACON]);
    assert_eq!((game.price(), game.difficulty()), (Ok(uint(PRICE)), Ok(7)));
    assert_eq!((game.curve(), game.entropy(), game_of(1).curve()), (1, 2, 0));

    for period in
        [Ok(0_u64.abi_encode()), Ok(u64::MAX.abi_encode()), Ok(Vec::new()), Err(Vec::new())]
    {
        game.mock(BEACON, periodCall::SELECTOR, period);
        assert_eq!(construct(&mut game), reverted(InvalidBeacon { beacon: BEACON }));
    }
}

#[test]
fn each_sender_works_on_its_own_turn() {
    let mut game = game_of(50);
    let genesis = B256::from(hashes::genesis(&keccak, 412_346, &GAME.0.0));
    for turn in 0..2_u64 {
        let prev = keccak256((genesis, turn).abi_encode());
        let Window { low, high } = Window::new(&prev.0, 50.try_into().unwrap());
        let expected = (uint(turn), prev, U256::from_be_bytes(low), U256::from_be_bytes(high));
        assert_eq!(game.challenge_of(ALICE), Ok(expected));

        let nonce =
            |valid| (0..9_999).map(uint).find(|&n| game.is_valid_nonce(ALICE, n) == Ok(valid));
        let (good, bad) = (nonce(true).unwrap(), nonce(false).unwrap());
        game.test_vm().set_value(uint(PRICE));
        let wrong = WrongTurn { turn: uint(5), current: uint(turn) };
        assert_eq!(game.mine_at(uint(5), good, 0, 0, 0), reverted(wrong));
        assert!(
            Vec::from(game.mine_at(uint(turn), bad, 0, 0, 0).unwrap_err())
                .starts_with(&InvalidNonce::SELECTOR)
        );
        assert!(
            Vec::from(game.mine_at(uint(turn), good, 0, 0, 7).unwrap_err())
                .starts_with(&WrongPayment::SELECTOR)
        );
        assert_eq!(game.mine_at(uint(turn), good, 0, 0, 0), Ok(uint(turn + 1)));
    }
    assert_eq!(game.challenge_of(BOB).unwrap().0, U256::ZERO);
    assert_eq!(game.challenge(), reverted(UseMineAt {}));
    assert_eq!(game.mine(U256::ZERO, 0, 0, 0), reverted(UseMineAt {}));
}

#[test]
fn a_round_is_15_seconds_on_and_newer_than_any_verified() {
    let mut game = game_of(1);
    for seconds in [0, 1, 2, 1] {
        game.pass(1, seconds);
        mint(&mut game, 1);
    }
    assert_eq!(rounds(&game), [6, 7, 7, 8]);
    assert_eq!(game.take_events().last(), Some(&event(Committed { tokenId: uint(4), round: 8 })));
    assert_eq!([0, FIRST_SECOND + 300].map(|time| game.next_round(time)), [Ok(8), Ok(101)]);
    carry(&mut game, &[6, 7, 8]).unwrap();
    assert_eq!(
        (game.round_of(uint(5)), game.sealed_supply(), game.unsealed_block()),
        (Ok(9), uint(4), 0)
    );
}

#[test]
fn each_late_group_gets_the_round_of_the_next_sequencers_block() {
    let mut game = game_of(1);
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
        assert_eq!(game.take_events(), [event(RoundFixed { round: expected[expected.len() - 1] })]);
        assert_eq!((rounds(&game), game.sealed_supply()), (expected, U256::ZERO));
    }
}

#[test]
fn a_call_seals_up_to_256_tokens_each_from_the_one_before() {
    let mut game = game_of(1);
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
    carry(&mut game, &[FIRST_ROUND, FIRST_ROUND + 1, FIRST_ROUND + 1]).unwrap();
    let moved =
        |from, to| event(BatchMetadataUpdate { fromTokenId: uint(from), toTokenId: uint(to) });
    let events = game.take_events();
    assert_eq!([&events[44], &events[257]], [&moved(211, 300), &moved(255, 512)]);
    assert_eq!((game.sealed_supply(), events.len()), (uint(512), 261));
    let mut prev = hashes::genesis(&keccak, 412_346, &GAME.0.0);
    for id in 1..=512 {
        prev = hashes::token_hash(&keccak, &hashes::seed(&keccak, &prev, &RANDOMNESS.0), id);
        assert_eq!(game.hash_of(uint(id)), Ok(prev.into()));
    }
}

#[test]
fn a_bad_seal_or_a_failing_beacon_reverts() {
    let mut game = game_of(1);
    carry(&mut game, &[0; 8]).unwrap();
    assert_eq!(
        carry(&mut game, &[0; 9]),
        reverted(InvalidSeals { rounds: uint(9), signatures: uint(9) })
    );
    let uneven = game.seal_and_mine_at(vec![1], Vec::new(), U256::ZERO, U256::ZERO, 0, 0, 0);
    assert_eq!(uneven, reverted(InvalidSeals { rounds: U256::ONE, signatures: U256::ZERO }));

    let (forged, failed) =
        (InvalidSignature { round: 6 }.abi_encode(), BeaconFailed { beacon: BEACON }.abi_encode());
    for (answer, error) in
        [(Err(forged.clone()), forged), (Err(Vec::new()), failed.clone()), (Ok(Vec::new()), failed)]
    {
        game.mock(BEACON, verifyCall::SELECTOR, answer);
        assert_eq!(game.seal_round(FIRST_ROUND, Bytes::new()).map_err(Vec::from), Err(error));
    }
}

#[test]
fn mints_stop_ten_minutes_after_an_unsealed_round() {
    let mut game = game_of(1);
    mint(&mut game, 1);
    game.pass(1, 15 + 600);
    mint(&mut game, 1);
    game.pass(1, 1);
    assert_eq!(carry(&mut game, &[]), reverted(RoundOverdue { round: FIRST_ROUND }));
    assert_eq!(carry(&mut game, &[FIRST_ROUND]), Ok(uint(3)));
}

#[test]
fn escapees_are_paid_in_order_by_anyone() {
    let mut game = game_of(1);
    mint(&mut game, 200);
    game.seal_round(FIRST_ROUND, Bytes::new()).unwrap();
    let escaped = |&id: &u64| game.get_miner(uint(id)).unwrap().status == 2;
    let [first, second, third] = Vec::from_iter((1..=200).filter(escaped).take(3))[..] else {
        panic!("too few")
    };
    let prizes = |game: &Game| {
        [first, second, third, 200].map(|id| game.claimable(uint(id)).unwrap() / uint(SHARE))
    };
    assert_eq!(prizes(&game), [first + 46, second - first, third - second, 0].map(uint));

    let blocked = EarlierPrizeUnpaid { tokenId: uint(third), earlierId: uint(first) };
    assert_eq!(game.claim(uint(third)), reverted(blocked));
    let theirs = ERC721IncorrectOwner { sender: BOB, tokenId: uint(first), owner: ALICE };
    assert_eq!(game.by(BOB).claim(uint(first)), reverted(theirs));
    game.take_events();
    game.claim_for(uint(first)).unwrap();

    let draw = keccak256((first, game.hash_of(uint(first + 46)).unwrap()).abi_encode());
    let prize = uint(SHARE) * uint(first + 46);
    let claimed = Claimed {
        tokenId: uint(first),
        winner: ALICE,
        first: prize - prize / uint(10),
        secondTokenId: U256::from_be_bytes(draw.0) % uint(first + 46) + U256::ONE,
        secondWinner: ALICE,
        second: prize / uint(10),
    };
    assert_eq!((&game.take_events()[0], game.last_claim_block()), (&event(claimed), FIRST_BLOCK));
    assert_eq!(prizes(&game), [0, second - first, third - second, 0].map(uint));
    game.by(ALICE).claim(uint(second)).unwrap();
    assert_eq!(
        (game.last_claimed(), game.prize_pot()),
        (uint(second), Ok(uint(SHARE) * uint(154 - second)))
    );
    assert!(
        game.supports_interface(fixed_bytes!("0x80ac58cd"))
            && !game.supports_interface(fixed_bytes!("0xffffffff"))
    );
}
