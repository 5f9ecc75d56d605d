use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::{Chamber, Miner, Token};
use dungeon_miners_engine::{Curve, Entropy};

use crate::support::*;

fn game_on(supply: u64, curve: Curve) -> Game {
    let mut game = game_with(3, curve, Entropy::Beacon);
    for _ in 0..supply {
        game.mint();
    }
    game
}

#[test]
fn every_view_of_a_run_equals_the_engine() {
    for game in Curve::ALL.map(|curve| game_on(50, curve)) {
        for id in [1, 2, 3, 4, 30, 49, 50] {
            let log = game.replay(id);
            assert_eq!(game.get_miner(uint(id)).0, Ok(log.miner().into()));
            for (chamber, state) in (0..).zip(log.states()) {
                assert_eq!(game.get_miner_at(uint(id), chamber).0, Ok(state.into()));
            }
            assert_eq!(game.get_miner_at(uint(id), 255).0, Ok(log.miner().into()));
            let chambers = log.chambers.iter().map(|chamber| Chamber {
                encounter: chamber.encounter.id(),
                miner: (&chamber.after).into(),
            });
            assert_eq!(game.get_run(uint(id)).0, Ok(chambers.collect()));
        }
    }
}

#[test]
fn a_page_holds_its_count_or_stops_at_the_newest_token() {
    let game = game_on(6, Curve::Standard);
    let token = |id| {
        let hash = game.hash_of(uint(id)).unwrap();
        Token { owner: ALICE, hash, classId: 3, gender: 1, item: 7 }
    };
    let miner = |id| Miner::from(game.replay(id).miner());
    for (first, count, ids) in [(2u8, 3u8, 2..5u64), (4, 100, 4..7), (6, 0, 6..6)] {
        let (first, count) = (uint(first), uint(count));
        assert_eq!(game.get_tokens(first, count).0, Ok(ids.clone().map(token).collect()));
        assert_eq!(game.get_miners(first, count).0, Ok(ids.map(miner).collect()));
    }
}

#[test]
fn error_when_a_page_is_too_large() {
    let game = game_on(1, Curve::Standard);
    let too_large = |count, limit: u16| PageTooLarge { count, limit: uint(limit) };
    for count in [uint(1_001u16), U256::MAX] {
        assert_eq!(game.get_tokens(U256::ONE, count).0, reverted(too_large(count, 1_000)));
    }
    assert_eq!(game.get_miners(U256::ONE, uint(101u8)).0, reverted(too_large(uint(101u8), 100)));
}

#[test]
fn error_when_a_token_does_not_exist() {
    let mut game = game_on(1, Curve::Standard);
    for id in [U256::ZERO, uint(2u8), (U256::ONE << 64) + U256::ONE, U256::MAX] {
        let results = [
            game.hash_of(id).err(),
            game.get_miner(id).0.err(),
            game.get_run(id).0.err(),
            game.get_miners(id, U256::ONE).0.err(),
            game.get_tokens(id, U256::ONE).0.err(),
            game.owner_of(id).err(),
            game.get_approved(id).err(),
            game.claimable(id).err(),
            game.claim(id).err(),
            game.approve(BOB, id).err(),
            game.transfer_from(ALICE, BOB, id).err(),
        ];
        let expected = Some(ERC721NonexistentToken { tokenId: id }.into());
        assert!(results.iter().all(|result| *result == expected), "{id}: {results:?}");
    }
}
