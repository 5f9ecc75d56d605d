//! Gas is exact, so it is a committed snapshot: a review sees what each change costs.
//!
//! Each figure is a whole transaction's, in a `sealed` game whose newest token is not yet stored,
//! and uncached unless it says so. After an intended change, run these tests with
//! `INSTA_UPDATE=always`.

use std::fmt::Write;

use alloy_primitives::{Address, U256};
use alloy_sol_types::{SolCall, sol};
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::{CACHE_MANAGER, DEV_ACCOUNTS, Figures, Tx};
use dungeon_miners_engine::{Choices, Class, Entropy, Gender, Status};
use dungeon_miners_programs::PROGRAMS;
use dungeon_miners_test_support::compiled::*;

use crate::model::token_slots;

/// How many escapes the medians are taken over.
const ESCAPES: usize = 31;

/// Each measured call, with the most that its median may cost, whatever the snapshot says.
const CALLS: [(&str, u64); 7] = [
    ("tokenURI, 45 chambers in", 142_000),
    ("tokenURI, just minted", 113_000),
    ("tokenURI, escaped", 165_000),
    ("claim", 120_683),
    ("getMiner, escaped", 79_894),
    ("mine, mean of four", 100_340),
    ("transferFrom, to a holder", 64_919),
];

/// The gas of each of the [`CALLS`].
type Sample = [u64; CALLS.len()];

sol! {
    function placeBid(address program);
}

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

/// All the [`CALLS`], in a game that has just freed Miner `id` and in the same one a mint `before`.
fn sample(before: &Game, game: &Game, id: u64) -> Sample {
    let [escaped, claim, miner, mine, transfer] = after_escape(game, id);
    [token_uri(before, id), token_uri(game, game.supply()), escaped, claim, miner, mine, transfer]
}

/// The same game, with its programs in the chain's cache.
fn cached(game: &Game) -> Game {
    let mut game = game.clone();
    for program in [game.contracts.game, game.contracts.renderer, game.contracts.portraits] {
        gas_of(&mut game, Tx::call(ALICE, CACHE_MANAGER, placeBidCall { program }.abi_encode()));
    }
    game
}

/// A table of the samples, and their medians.
fn summary(samples: &[Sample]) -> (String, Sample) {
    let mut table = "call                         least  median    most\n".to_string();
    let medians = std::array::from_fn(|index| {
        let mut gas: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
        gas.sort_unstable();
        let [least, median, most] = [0, ESCAPES / 2, ESCAPES - 1].map(|rank| gas[rank]);
        writeln!(table, "{:<26}{least:>8}{median:>8}{most:>8}", CALLS[index].0).unwrap();
        median
    });
    (table, medians)
}

#[test]
fn each_call_costs_what_the_snapshots_say_and_stays_under_its_ceiling() {
    let (mut game, mut samples, mut when_cached) = (Game::new(Entropy::Sealed), vec![], vec![]);
    while samples.len() < ESCAPES {
        let before = game.clone();
        if let Some(id) = advance(&mut game) {
            samples.push(sample(&before, &game, id));
            when_cached.push(sample(&cached(&before), &cached(&game), id));
        }
    }

    let (table, medians) = summary(&samples);
    insta::assert_snapshot!("calls", table);
    insta::assert_snapshot!("cached_calls", summary(&when_cached).0);
    for ((name, ceiling), median) in CALLS.into_iter().zip(medians) {
        assert!(median <= ceiling, "{name} is over {ceiling}:\n{table}");
    }
}

#[test]
fn a_beacon_game_s_reads_cost_at_most_a_twentieth_more() {
    let (mut sealed, mut beacon) = (Game::new(Entropy::Sealed), BeaconGame::easy());
    let id = std::iter::repeat_with(|| advance(&mut sealed)).flatten().next().unwrap();
    let mut table = format!("{:<26}{:>8}{:>8}\n", "call", "sealed", "beacon");
    // The two keep their tokens in the same slots, so the beacon game can be given the other's.
    let mut stored = sealed.clone();
    stored.send(ALICE, &sealCall);
    for slot in token_slots(stored.supply()) {
        let address = beacon.contracts.game;
        beacon.chain.set_storage(address, slot, stored.chain.storage(stored.contracts.game, slot));
    }

    let newest = sealed.supply();
    let deepest =
        (id + 1..newest).find(|&id| sealed.miner(id).status == Status::Exploring).unwrap();
    let uri = |id: u64| tokenURICall { tokenId: uint(id) }.abi_encode();
    let miner = |id: u64| getMinerCall { tokenId: uint(id) }.abi_encode();
    for (name, calldata) in [
        ("tokenURI, exploring", uri(deepest)),
        ("tokenURI, just minted", uri(newest)),
        ("tokenURI, escaped", uri(id)),
        ("getMiner, escaped", miner(id)),
    ] {
        let [sealed, beacon] = [&sealed, &beacon].map(|game| {
            game.chain.call_pending(Tx::call(ALICE, game.contracts.game, calldata.clone()))
        });
        assert!(sealed.is_success() && sealed.output == beacon.output, "{name}");
        writeln!(table, "{name:<26}{:>8}{:>8}", sealed.gas_used, beacon.gas_used).unwrap();
        assert!(beacon.gas_used * 100 <= sealed.gas_used * 105, "{table}");
    }
    insta::assert_snapshot!("beacon_reads", table);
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
