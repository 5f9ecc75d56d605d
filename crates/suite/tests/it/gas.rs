//! Gas is exact, so it is a committed snapshot: a review sees what each change costs.
//!
//! Each figure is a whole transaction's, uncached, in a `sealed` game whose newest token is not
//! yet stored. After an intended change, run these tests with `INSTA_UPDATE=always`.

use std::fmt::Write;
use std::sync::LazyLock;

use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{Figures, Tx};
use dungeon_miners_engine::{Choices, Entropy, Status};
use dungeon_miners_suite::PROGRAMS;

use crate::harness::*;

/// A game at the mint that frees a Miner, and one mint earlier.
struct Scene {
    almost_out: Game,
    escaped: Game,
    id: u64,
}

static SCENE: LazyLock<Scene> = LazyLock::new(|| {
    let mut game = Game::new(Entropy::Sealed);
    game.mint(BOB, BLESSED);
    loop {
        let almost_out = game.clone();
        let id = game.mint(ALICE, BLESSED).saturating_sub(46);
        if id > 1 && game.miner(id).status == Status::Escaped {
            // The second prize must go to another account, as it nearly always does.
            for other in (2..=game.supply()).filter(|&other| other != id) {
                let transfer = transferFromCall { from: ALICE, to: BOB, tokenId: uint(other) };
                returned::<transferFromCall>(&game.chain.append(game.tx(ALICE, &transfer)));
            }
            return Scene { almost_out, escaped: game, id };
        }
    }
});

fn gas_of(game: &mut Game, tx: Tx) -> u64 {
    let receipt = game.chain.send(tx);
    assert!(receipt.is_success(), "{receipt:?}");
    receipt.gas_used
}

fn gas(game: &Game, call: &impl SolCall) -> u64 {
    gas_of(&mut game.clone(), game.tx(ALICE, call))
}

fn mean_of_four_mints(game: &Game) -> u64 {
    let mut game = game.clone();
    let tx = game.mint_tx(ALICE, alloy_primitives::U256::MAX, Choices::default());
    (0..4).map(|_| gas_of(&mut game, tx.clone())).sum::<u64>() / 4
}

/// Each call's name, gas and target, for a game in which ALICE's Miner `id` has escaped.
fn calls_after_escape(game: &Game, id: u64) -> Vec<(&'static str, u64, u64)> {
    let id = uint(id);
    vec![
        ("tokenURI, escaped", gas(game, &tokenURICall { tokenId: id }), 210_000),
        ("claim", gas(game, &claimCall { tokenId: id }), 140_000),
        ("getMiner, escaped", gas(game, &getMinerCall { tokenId: id }), 90_000),
        ("mine, mean of four", mean_of_four_mints(game), 105_000),
        ("transferFrom", gas(game, &transferFromCall { from: ALICE, to: BOB, tokenId: id }), 66_000),
    ]
}

#[test]
fn each_call_costs_what_the_snapshot_says_and_meets_its_target() {
    let Scene { almost_out, escaped, id } = &*SCENE;
    let uri = |game, id| gas(game, &tokenURICall { tokenId: uint(id) });
    let mut calls = vec![
        ("tokenURI, just minted", uri(escaped, escaped.supply()), 135_000),
        ("tokenURI, 45 chambers in", uri(almost_out, *id), 210_000),
    ];
    calls.extend(calls_after_escape(escaped, *id));

    let mut table = format!("{:<26}{:>8}{:>8}\n", "call", "gas", "target");
    for (name, gas, target) in &calls {
        writeln!(table, "{name:<26}{gas:>8}{target:>8}").unwrap();
    }
    insta::assert_snapshot!("calls", table);
    assert!(calls.iter().all(|(_, gas, target)| gas <= target), "{table}");
}

#[test]
fn each_program_has_the_size_and_entry_cost_in_the_snapshot() {
    let mut table = "program      wasm  brotli  fragments  pages  entry gas  cached\n".to_string();
    for program in PROGRAMS {
        let figures = Figures::of(program.wasm).unwrap();
        writeln!(
            table,
            "{:<10}{:>7}{:>8}{:>11}{:>7}{:>11}{:>8}",
            program.name,
            figures.wasm_bytes,
            figures.compressed_bytes,
            figures.fragments,
            figures.pages,
            figures.entry_gas,
            figures.cached_entry_gas,
        )
        .unwrap();
    }
    insta::assert_snapshot!("programs", table);
}
