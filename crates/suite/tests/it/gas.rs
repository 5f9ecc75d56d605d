//! Gas is exact, so it is a committed snapshot: a review sees what each change costs.
//!
//! Each figure is a whole transaction's, uncached, in a `sealed` game whose newest token is not
//! yet stored. After an intended change, run these tests with `INSTA_UPDATE=always`.

use std::fmt::Write;

use alloy_primitives::{Address, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{DEV_ACCOUNTS, Figures, Tx};
use dungeon_miners_engine::{Choices, Class, Entropy, Gender, Status};
use dungeon_miners_suite::PROGRAMS;
use dungeon_miners_test_support::compiled::*;

/// How many escapes the medians are taken over.
const ESCAPES: usize = 31;

/// Each measured call, with the most that its median may cost, whatever the snapshot says.
const CALLS: [(&str, u64); 7] = [
    ("tokenURI, 45 chambers in", 210_000),
    ("tokenURI, just minted", 135_000),
    ("tokenURI, escaped", 210_000),
    ("claim", 140_000),
    ("getMiner, escaped", 90_000),
    ("mine, mean of four", 105_000),
    ("transferFrom, to a holder", 66_000),
];

fn player(id: u64) -> Address {
    DEV_ACCOUNTS[id as usize % DEV_ACCOUNTS.len()].address
}

/// Mints token `id`. Players, classes and genders take turns.
fn mint(game: &mut Game, id: u64) {
    let (class, gender) = (Class::ALL[id as usize % 4], Gender::ALL[id as usize / 4 % 2]);
    assert_eq!(game.mint(player(id), Choices { class, gender, ..BLESSED }), id);
}

/// Mints one token, and returns the id of the Miner that it frees, if any.
fn advance(game: &mut Game) -> Option<u64> {
    let newest = game.supply() + 1;
    mint(game, newest);
    let id = newest.saturating_sub(46);
    (id > 0 && game.miner(id).status == Status::Escaped).then_some(id)
}

fn gas_of(game: &mut Game, tx: Tx) -> u64 {
    let receipt = game.chain.send(tx);
    assert!(receipt.is_success(), "{receipt:?}");
    receipt.gas_used
}

fn gas(game: &Game, from: Address, call: &impl SolCall) -> u64 {
    gas_of(&mut game.clone(), game.tx(from, call))
}

fn token_uri(game: &Game, id: u64) -> u64 {
    gas(game, ALICE, &tokenURICall { tokenId: uint(id) })
}

/// The last five [`CALLS`], in a game in which Miner `id` has escaped.
fn after_escape(game: &Game, id: u64) -> [u64; 5] {
    let (owner, mut minting) = (player(id), game.clone());
    // A nonce of 32 non-zero bytes, which is the dearest to send.
    let mint = game.mint_tx(owner, U256::MAX, Choices::default());
    [
        token_uri(game, id),
        gas(game, owner, &claimCall { tokenId: uint(id) }),
        gas(game, owner, &getMinerCall { tokenId: uint(id) }),
        (0..4).map(|_| gas_of(&mut minting, mint.clone())).sum::<u64>() / 4,
        gas(game, owner, &transferFromCall { from: owner, to: player(id + 1), tokenId: uint(id) }),
    ]
}

#[test]
fn each_call_costs_what_the_snapshot_says_and_stays_under_its_ceiling() {
    let (mut game, mut samples) = (Game::new(Entropy::Sealed), Vec::new());
    while samples.len() < ESCAPES {
        let before = game.clone();
        if let Some(id) = advance(&mut game) {
            let exploring = [token_uri(&before, id), token_uri(&game, game.supply())];
            samples.push([&exploring[..], &after_escape(&game, id)].concat());
        }
    }

    let mut table = "call                         least  median    most\n".to_string();
    let mut missed = Vec::new();
    for (index, (name, ceiling)) in CALLS.into_iter().enumerate() {
        let mut gas: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
        gas.sort_unstable();
        let [least, median, most] = [0, ESCAPES / 2, ESCAPES - 1].map(|rank| gas[rank]);
        writeln!(table, "{name:<26}{least:>8}{median:>8}{most:>8}").unwrap();
        missed.extend((median > ceiling).then_some(name));
    }
    insta::assert_snapshot!("calls", table);
    assert!(missed.is_empty(), "{missed:?} over the ceiling:\n{table}");
}

/// A game of 100 tokens with an escape among them, whose second prize goes to another player.
fn small_game() -> (Game, u64) {
    let mut start = Game::new(Entropy::Sealed);
    loop {
        start.chain.mine(1);
        let mut game = start.clone();
        let escapes: Vec<_> = (0..100).filter_map(|_| advance(&mut game)).collect();
        if let Some(&id) = escapes.iter().find(|&&id| id < 50 && pays_two_players(&game, id)) {
            return (game, id);
        }
    }
}

/// Paying one account twice is 2,500 gas cheaper, whatever the supply.
fn pays_two_players(game: &Game, id: u64) -> bool {
    let claim = game.tx(player(id), &claimCall { tokenId: uint(id) });
    let claimed = &events::<Claimed>(&game.chain.call_pending(claim))[0];
    claimed.winner != claimed.secondWinner
}

#[test]
fn no_call_s_gas_grows_with_the_supply() {
    let (mut game, id) = small_game();
    let small = after_escape(&game, id);
    (101..=100_000).for_each(|id| mint(&mut game, id));
    // Four at a time, so that the newest seed keeps its place in its word.
    while !pays_two_players(&game, id) {
        let supply = game.supply();
        (1..=4).for_each(|more| mint(&mut game, supply + more));
    }
    let large = after_escape(&game, id);

    let mut table = format!("{:<26}{:>8}{:>8}\n", "call, at a supply of", 100, game.supply());
    for (((name, _), small), large) in CALLS[2..].iter().zip(small).zip(large) {
        writeln!(table, "{name:<26}{small:>8}{large:>8}").unwrap();
        assert!(small.abs_diff(large) * 100 < small, "{table}");
    }
    insta::assert_snapshot!("supply", table);
}

#[test]
fn each_program_has_the_size_and_entry_cost_in_the_snapshot() {
    let mut table = "program      wasm  brotli  fragments  pages  entry gas  cached\n".to_string();
    for program in PROGRAMS {
        let figures = Figures::of(program.wasm).unwrap();
        // The count is an estimate, so a program that only just fits here might not on Nitro.
        assert!(figures.longest_function < 58_000, "{}: {figures:?}", program.name);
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
