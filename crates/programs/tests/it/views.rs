//! Views of tokens: against the engine, in pages, and for tokens that do not exist.

use dungeon_miners_abi::{Chamber, Miner, Token};
use dungeon_miners_engine::Standing;

use crate::support::*;

/// Every function that takes a token id.
fn calls_about(id: U256) -> [Vec<u8>; 19] {
    let (from, to, count) = (ALICE, BOB, U256::ONE);
    [
        ownerOfCall { tokenId: id }.abi_encode(),
        getApprovedCall { tokenId: id }.abi_encode(),
        tokenURICall { tokenId: id }.abi_encode(),
        tokenSVGCall { tokenId: id }.abi_encode(),
        hashOfCall { tokenId: id }.abi_encode(),
        getMinerCall { tokenId: id }.abi_encode(),
        getMinerAtCall { tokenId: id, chamber: 0 }.abi_encode(),
        getRunCall { tokenId: id }.abi_encode(),
        getMinersCall { firstId: id, count }.abi_encode(),
        getTokensCall { firstId: id, count }.abi_encode(),
        claimableCall { tokenId: id }.abi_encode(),
        claimCall { tokenId: id }.abi_encode(),
        claimForCall { tokenId: id }.abi_encode(),
        roundOfCall { tokenId: id }.abi_encode(),
        getRoundsCall { firstId: id, count }.abi_encode(),
        approveCall { to, tokenId: id }.abi_encode(),
        transferFromCall { from, to, tokenId: id }.abi_encode(),
        safeTransferFrom_0Call { from, to, tokenId: id }.abi_encode(),
        safeTransferFrom_1Call { from, to, tokenId: id, data: Bytes::new() }.abi_encode(),
    ]
}

#[test]
fn every_function_reverts_for_a_token_that_does_not_exist() {
    for entropy in KINDS {
        let game = scripted_game(entropy, 47);
        let call =
            |calldata| game.chain.call_pending(Tx::call(ALICE, game.contracts.game, calldata));
        assert!(calls_about(U256::ONE).map(call).iter().all(|receipt| receipt.is_success()));

        // Cut down to 32, 64 or 128 bits, these are token 1. Adding 46 to the others wraps.
        let truncating = [32, 64, 128, 255].map(|bits| (U256::ONE << bits) + U256::ONE);
        let wrapping = [uint(u64::MAX - 44), uint(u64::MAX), U256::MAX - uint(44u8), U256::MAX];
        for id in [U256::ZERO, uint(48u8)].into_iter().chain(truncating).chain(wrapping) {
            for calldata in calls_about(id) {
                assert_reverts(&call(calldata), ERC721NonexistentToken { tokenId: id });
            }
        }
    }
}

#[test]
fn runs_and_past_states_are_the_engines() {
    let game = game_at(52);
    let with = |status| (1..=52).find(|&id| game.miner(id).status == status).unwrap();
    for id in [Status::Escaped, Status::Dead, Status::Exploring].map(with).into_iter().chain([52]) {
        let (log, token_id) = (game.replay(id), uint(id));
        let chambers = log.chambers.iter().map(|chamber| Chamber {
            encounter: chamber.encounter.id(),
            miner: (&chamber.after).into(),
        });
        assert_eq!(game.view(&getRunCall { tokenId: token_id }), chambers.collect::<Vec<_>>());
        for chamber in (0..=47).chain([u8::MAX]) {
            let expected = Miner::from(log.states().nth(chamber.into()).unwrap_or(log.miner()));
            assert_eq!(game.view(&getMinerAtCall { tokenId: token_id, chamber }), expected);
        }
    }
}

#[test]
fn a_page_holds_what_single_reads_give_and_stops_at_the_newest_token() {
    let game = game_at(13);
    let miner = |id: u64| game.view(&getMinerCall { tokenId: uint(id) });
    let token = |id: u64| {
        let Miner { classId: class, gender, item, .. } = miner(id);
        Token { owner: game.owner(id), hash: game.hash(id).into(), classId: class, gender, item }
    };
    for (first, count, last) in
        [(1, 0u8, 0), (1, 1, 1), (2, 7, 8), (3, 11, 13), (3, 12, 13), (13, 100, 13)]
    {
        let (first_id, count) = (uint(first), uint(count));
        let miners = game.view(&getMinersCall { firstId: first_id, count });
        assert_eq!(miners, (first..=last).map(miner).collect::<Vec<_>>());
        let tokens = game.view(&getTokensCall { firstId: first_id, count });
        assert_eq!(tokens, (first..=last).map(token).collect::<Vec<_>>());
    }
}

#[test]
fn a_page_past_its_limit_is_refused() {
    let mut game = game_at(3);
    let huge = [(U256::ONE << 64) + U256::ONE, uint(u64::MAX), U256::MAX];
    for count in huge.into_iter().chain([uint(101u8)]) {
        let receipt = game.send(BOB, &getMinersCall { firstId: U256::ONE, count });
        assert_reverts(&receipt, PageTooLarge { count, limit: uint(100u8) });
    }
    for count in huge.into_iter().chain([uint(1_001u16)]) {
        let receipt = game.send(BOB, &getTokensCall { firstId: U256::ONE, count });
        let (skip, refusal) = (U256::ZERO, PageTooLarge { count, limit: uint(1_000u16) });
        assert_reverts(&receipt, refusal.clone());
        assert_reverts(&game.send(BOB, &getQueueCall { count }), refusal.clone());
        assert_reverts(&game.send(BOB, &getSeasonsCall { skip, count }), refusal.clone());
        assert_reverts(&game.send(BOB, &getWinsCall { skip, count }), refusal);
    }
}

#[test]
fn full_pages_fit_a_tenth_of_a_calls_gas() {
    let mut game = game_at(52);
    for _ in 52..1_001 {
        game.mint(BOB, BLESSED);
    }
    game.seal_all();
    let call = |tx: Tx| game.chain.call(tx.gas(5_000_000));
    let miners = call(game.tx(BOB, &getMinersCall { firstId: U256::ONE, count: uint(100u8) }));
    let tokens = call(game.tx(BOB, &getTokensCall { firstId: U256::ONE, count: uint(1_000u16) }));
    assert_eq!(returned::<getMinersCall>(&miners).len(), 100);
    assert_eq!(returned::<getTokensCall>(&tokens)[999].hash, game.hash(1_000));
    println!("100 Miners: {} gas; 1,000 tokens: {} gas", miners.gas_used, tokens.gas_used);
}

#[test]
fn a_game_shows_a_finished_run_without_entering_its_renderer() {
    let mut game = game_at(47);
    game.chain.set_code(game.contracts.renderer, Bytes::new());
    let standing = Standing { season: 1, won: FIRST, ..Standing::default() };
    let native = dungeon_miners_miner_art::token_uri(1, &game.miner(1), &[], &standing);
    assert!(game.view(&tokenURICall { tokenId: U256::ONE }) == native);
}
