//! The programs as the chain keeps them: expiry, new Stylus versions, and what their bytes hold.

use alloy_primitives::{U256, keccak256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_chain::{ARB_WASM, ArbWasm};
use dungeon_miners_devnet::{Status, Tx};
use dungeon_miners_engine::Entropy;
use dungeon_miners_programs::PROGRAMS;
use dungeon_miners_test_support::compiled::*;

use crate::counterparties::{Counterparties, Reaction};
use crate::scripted::*;

const DAY: u64 = 24 * 60 * 60;

fn reactivate_all(game: &mut Game) {
    for program in [game.contracts.game, game.contracts.renderer, game.contracts.portraits] {
        assert!(game.chain.activate(CAROL, program).is_success());
    }
}

#[test]
fn after_expiry_or_a_new_stylus_anyone_can_bring_back_every_token_and_prize() {
    let mut before = scripted_game(Entropy::Sealed, 52);
    let refuser = before.wallet(Reaction::Refuse);
    choose_recipients(&mut before, ALICE, refuser);
    returned::<claimCall>(&before.send(ALICE, &claim(1)));
    let everything = |game: &Game| {
        let (first, count) = (U256::ONE, uint(100u8));
        let tokens = game.view(&getTokensCall { firstId: first, count });
        let miners = game.view(&getMinersCall { firstId: first, count });
        (tokens, miners, game.view(&tokenURICall { tokenId: uint(2u8) }), game.surplus())
    };

    let expire = |game: &mut Game| game.chain.advance_time(366 * DAY);
    let upgrade = |game: &mut Game| game.chain.upgrade_stylus();
    for stop in [expire, upgrade] {
        let mut game = before.clone();
        stop(&mut game);
        game.chain.mine(2 * HISTORY_AGE);
        for tx in [game.tx(BOB, &claim(2)), game.mint_tx(BOB, U256::ZERO, BLESSED)] {
            assert!(matches!(game.chain.send(tx).status, Status::Halt(_)));
        }
        reactivate_all(&mut game);

        assert!(everything(&game) == everything(&before));
        assert_eq!(events::<Claimed>(&game.send(BOB, &claim(2)))[0].first, uint(SHARE / 10 * 9));
        let withdrawal = game.send(refuser, &withdrawCall { to: BOB });
        assert!(events::<Withdrawn>(&withdrawal)[0].amount >= uint(SECOND));
        assert_eq!(game.mint(BOB, BLESSED), 53);
    }
}

#[test]
fn the_pot_needs_no_renderer() {
    let mut game = scripted_game(Entropy::Sealed, 47);
    game.chain.advance_time(366 * DAY);
    assert!(game.chain.activate(CAROL, game.contracts.game).is_success());

    let failure = RendererFailed { renderer: game.contracts.renderer };
    assert_reverts(&game.send(BOB, &tokenURICall { tokenId: U256::ONE }), failure);
    assert_eq!(events::<Claimed>(&game.send(ALICE, &claim(1)))[0].first, uint(FIRST));
    assert_eq!(game.mint(BOB, BLESSED), 48);
}

#[test]
fn while_activations_are_paused_only_a_keepalive_saves_the_pot() {
    let mut neglected = scripted_game(Entropy::Sealed, 47);
    neglected.chain.set_activation_gas(u64::MAX);
    neglected.chain.advance_time(300 * DAY);
    let mut kept = neglected.clone();
    let codehash = keccak256(kept.chain.code(kept.contracts.game));
    let keepalive = ArbWasm::codehashKeepaliveCall { codehash }.abi_encode();
    assert!(kept.chain.send(Tx::call(CAROL, ARB_WASM, keepalive).value(uint(SHARE))).is_success());

    for game in [&mut neglected, &mut kept] {
        game.chain.advance_time(300 * DAY);
    }
    assert!(!neglected.chain.activate(CAROL, neglected.contracts.game).is_success());
    assert!(!neglected.send(ALICE, &claim(1)).is_success());
    assert!(kept.send(ALICE, &claim(1)).is_success());
}

#[test]
fn no_program_holds_a_path_of_the_machine_that_built_it() {
    // Cargo gives the workspace's own files relative paths, which start with "crates/".
    let usual = [
        "/home/",
        "/Users/",
        "/root/",
        "\\Users\\",
        "/.cargo/",
        "/.rustup/",
        "/crates/",
        "/target/",
    ];
    for program in PROGRAMS {
        let bytes = String::from_utf8_lossy(program.wasm);
        assert!(bytes.contains("user_entrypoint"), "{} has no readable text", program.name);
        for path in usual {
            assert!(!bytes.contains(path), "{} holds {path}", program.name);
        }
    }
}
