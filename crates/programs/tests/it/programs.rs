//! The programs as the chain keeps them: expiry, new Stylus versions, and what their bytes hold.

use dungeon_miners_chain::{ARB_WASM, ArbWasm};
use dungeon_miners_programs::PROGRAMS;

use crate::support::*;

/// A game's own four programs.
pub fn programs_of(game: &Game) -> [Address; 4] {
    let contracts = game.contracts;
    [contracts.game, contracts.renderer, contracts.portraits, contracts.beacon]
}

/// I14.
#[test]
fn after_expiry_or_a_new_stylus_anyone_can_bring_back_every_token_and_prize() {
    let mut before = game_at(52);
    let refuser = before.wallet(Reaction::Refuse);
    choose_recipients(&mut before, ALICE, refuser);
    before.act(ALICE, &claim(1));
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
        for tx in [game.tx(BOB, &claim(2)), before.mint_tx(BOB, BLESSED)] {
            assert!(matches!(game.chain.send(tx).status, TxStatus::Halt(_)));
        }
        for program in programs_of(&game) {
            assert!(game.chain.activate(CAROL, program).is_success());
        }

        assert!(everything(&game) == everything(&before));
        assert_eq!(events::<Claimed>(&game.send(BOB, &claim(2)))[0].first, uint(SHARE / 10 * 9));
        let withdrawal = game.send(refuser, &withdrawCall { to: BOB });
        assert!(events::<Withdrawn>(&withdrawal)[0].amount >= uint(SECOND));
        assert_eq!(game.mint(BOB, BLESSED), 53);
    }
}

#[test]
fn the_pot_needs_no_renderer() {
    let mut game = game_at(47);
    game.chain.advance_time(366 * DAY);
    assert!(game.chain.activate(CAROL, game.contracts.game).is_success());

    for (id, renderer) in [(1, game.contracts.portraits), (47, game.contracts.renderer)] {
        let receipt = game.send(BOB, &tokenURICall { tokenId: uint(id) });
        assert_reverts(&receipt, RendererFailed { renderer });
    }
    assert_eq!(events::<Claimed>(&game.send(ALICE, &claim(1)))[0].first, uint(FIRST));
    assert_eq!(game.mint(BOB, BLESSED), 48);
}

#[test]
fn an_expired_beacon_stops_seals_until_anyone_activates_it() {
    let mut game = Game::new(Entropy::Beacon);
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
fn while_activations_are_paused_only_a_keepalive_saves_the_pot() {
    let mut neglected = game_at(47);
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
