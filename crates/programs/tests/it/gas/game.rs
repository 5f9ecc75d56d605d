//! The game's main calls, and its programs.

use alloy_sol_types::sol;
use dungeon_miners_devnet::{CACHE_MANAGER, DEV_ACCOUNTS, Figures, INK_PER_GAS, Part};
use dungeon_miners_programs::PROGRAMS;

use super::{Table, gas, spend};
use crate::programs::programs_of;
use crate::support::*;

/// How many escapes the medians are taken over.
const ESCAPES: usize = 31;

/// Each measured call, its median in the 2022 Solidity game, and the most that its median may be
/// here, whatever the snapshot says.
const CALLS: [(&str, u64, u64); 8] = [
    ("`tokenURI`, 45 chambers in", 3_100_000, 138_000),
    ("`tokenURI`, just sealed", 1_900_000, 105_000),
    ("`tokenURI`, escaped", 2_680_000, 148_000),
    ("`getMiner`, escaped", 900_000, 84_000),
    ("`claim`", 926_000, 120_000),
    ("A mint that carries its round", 155_000, 275_000),
    ("A mint that carries no round", 155_000, 100_000),
    ("`transferFrom`", 42_700, 70_000),
];

/// The places in [`CALLS`] of those that the README shows.
const HEADLINES: [usize; 6] = [0, 2, 4, 5, 6, 7];

/// The gas of each of the [`CALLS`].
type Sample = [u64; CALLS.len()];

sol! {
    function placeBid(address program);
}

fn player(id: u64) -> Address {
    DEV_ACCOUNTS[id as usize % DEV_ACCOUNTS.len()].address
}

fn token_uri(id: u64) -> tokenURICall {
    tokenURICall { tokenId: uint(id) }
}

/// The mean of four mints by ALICE, as every fourth seed begins a new word of storage. Each has a
/// nonce of 32 non-zero bytes, the dearest to send, and may seal the one token before it.
fn mean_mint(game: &Game, carries_a_round: bool) -> u64 {
    let (mut game, nonce) = (game.clone(), U256::MAX);
    game.mint(ALICE, Choices::default());
    let mint = |_| {
        let round = game.round_of(game.supply());
        game.wait_until(time_of(round));
        spend(&mut game, |game| match carries_a_round {
            true => game
                .tx(ALICE, &sealAndMineAtCall { nonce, ..game.carrying_call(ALICE, &[round]) })
                .value(uint(game.settings.price.wei())),
            false => game.paid_tx(ALICE, &mineAtCall { nonce, ..game.mint_call(ALICE, BLESSED) }),
        })
    };
    (0..4).map(mint).sum::<u64>() / 4
}

/// The last six [`CALLS`], in a game in which Miner `id` has escaped and has not been paid.
fn after_escape(game: &Game, id: u64) -> [u64; 6] {
    let (from, to) = (game.owner(id), game.owner(id + 1));
    [
        gas(game, from, &token_uri(id)),
        gas(game, from, &getMinerCall { tokenId: uint(id) }),
        gas(game, from, &claim(id)),
        mean_mint(game, true),
        mean_mint(game, false),
        gas(game, from, &transferFromCall { from, to, tokenId: uint(id) }),
    ]
}

/// All the [`CALLS`], in a game that has just freed Miner `id` and in the same one a token `before`.
fn sample(before: &Game, game: &Game, id: u64) -> Sample {
    let maps = [gas(before, ALICE, &token_uri(id)), gas(game, ALICE, &token_uri(game.supply()))];
    [&maps[..], &after_escape(game, id)].concat().try_into().unwrap()
}

/// The same game, with its programs in the chain's cache.
pub fn cached(game: &Game) -> Game {
    let mut game = game.clone();
    for program in programs_of(&game) {
        spend(&mut game, |_| Tx::call(ALICE, CACHE_MANAGER, placeBidCall { program }.abi_encode()));
    }
    game
}

/// A table of the samples, and their medians.
fn summary(title: &str, samples: &[Sample]) -> (Table, Sample) {
    let mut table = Table::new(&[title, "2022 game", "Least", "Median", "Most"]);
    let medians = std::array::from_fn(|index| {
        let mut gas: Vec<_> = samples.iter().map(|sample| sample[index]).collect();
        gas.sort_unstable();
        let (name, in_2022, _) = CALLS[index];
        table.row(name, [in_2022, gas[0], gas[ESCAPES / 2], gas[ESCAPES - 1]]);
        gas[ESCAPES / 2]
    });
    (table, medians)
}

#[test]
fn each_call_costs_what_the_snapshots_say_and_stays_under_its_ceiling() {
    let (mut game, mut samples, mut when_cached) = (Game::new(Entropy::Beacon), vec![], vec![]);
    while samples.len() < ESCAPES {
        // Players, classes and genders take turns.
        let (before, newest) = (game.clone(), game.supply() + 1);
        let (class, gender) =
            (Class::ALL[newest as usize % 4], Gender::ALL[newest as usize / 4 % 2]);
        game.mint(player(newest), Choices { class, gender, ..BLESSED });
        game.seal_oldest();
        let id = newest.saturating_sub(46);
        if id > 0 && game.miner(id).status == Status::Escaped {
            samples.push(sample(&before, &game, id));
            when_cached.push(sample(&cached(&before), &cached(&game), id));
            game.act(player(id), &claim(id));
        }
    }

    let (table, medians) = summary("Call", &samples);
    let (cached_table, cached_medians) = summary("Call, cached", &when_cached);
    let columns = ["Gas for", "2022 Solidity game", "Dungeon Miners", "With its programs cached"];
    let mut headlines = Table::new(&columns);
    for index in HEADLINES {
        let [plain, cached] =
            [medians, cached_medians].map(|gas| (gas[index] + 500) / 1_000 * 1_000);
        headlines.row(CALLS[index].0, [CALLS[index].1, plain, cached]);
    }
    table.assert_snapshot("calls");
    cached_table.assert_snapshot("cached_calls");
    headlines.assert_snapshot("headlines");
    for ((name, _, ceiling), median) in CALLS.into_iter().zip(medians) {
        assert!(median <= ceiling, "{name} costs {median}, which is over {ceiling}");
    }
}

#[test]
fn an_instant_game_costs_what_the_snapshot_says() {
    let games = [scripted_game(Entropy::Instant, 47), cached(&scripted_game(Entropy::Instant, 47))];
    let mut table = Table::new(&["Call, in an instant game", "Gas", "Cached"]);
    table.row("A mint", games.iter().map(|game| mean_mint(game, false)));
    table.row("`claim`", games.iter().map(|game| gas(game, ALICE, &claim(1))));
    table.assert_snapshot("instant");
}

#[test]
fn no_call_s_gas_grows_with_the_supply() {
    let (mut game, escapees) = Game::scripted(100, |ids| ids.len() > 3);
    // In a new season a seal replays no run, whose length would be luck.
    let ended = |game: &Game| {
        let mut game = game.clone();
        game.close();
        game.seal_all();
        game
    };
    game.seal_all();
    let small = ended(&game);
    let call = game.mint_call(CAROL, BLESSED);
    for turn in (0..9_900).map(uint) {
        spend(&mut game, |game| game.paid_tx(CAROL, &mineAtCall { turn, ..call.clone() }));
    }
    game.seal_all();
    let large = ended(&game);
    // A Miner that has since drawn a second prize has one more event in its claim.
    let id =
        escapees.into_iter().find(|&id| claimable(&small, id) == claimable(&large, id)).unwrap();
    let [small, large] = [small, large].map(|game| after_escape(&game, id));

    let mut table = Table::new(&["Call", "With 100 tokens", "With 10,000"]);
    for (((name, ..), small), large) in CALLS[2..].iter().zip(small).zip(large) {
        table.row(name, [small, large]);
        assert!(small.abs_diff(large) * 1_000 < small, "{name}: {small}, then {large}");
    }
    table.assert_snapshot("supply");
}

#[test]
fn the_gas_goes_where_the_snapshot_says() {
    let (before, game, mut minting) = (game_at(46), game_at(47), game_at(48));
    let round = minting.next_round();
    minting.mint(ALICE, BLESSED);
    let mut table =
        Table::new(&["Percent of", "Transaction", "Entry", "Storage", "Our code", "The rest"]);
    for (name, game, tx) in [
        (CALLS[0].0, &before, before.tx(ALICE, &token_uri(1))),
        (CALLS[2].0, &game, game.tx(ALICE, &token_uri(1))),
        (CALLS[4].0, &game, game.tx(ALICE, &claim(1))),
        (CALLS[5].0, &minting, minting.carrying_tx(ALICE, &[round])),
        (CALLS[6].0, &minting, minting.mint_tx(ALICE, BLESSED)),
    ] {
        let profile = game.chain.profile(tx);
        assert!(profile.receipt.is_success(), "{name}");
        let all = profile.receipt.gas_used + profile.refund;
        let [entry, storage, code] =
            [Part::Entry, Part::Storage, Part::Functions].map(|it| profile.ink(it) / INK_PER_GAS);
        let rest = all - profile.intrinsic - entry - storage - code;
        let parts = [profile.intrinsic, entry, storage, code, rest];
        table.row(name, parts.map(|gas| (100 * gas + all / 2) / all));
    }
    table.assert_snapshot("shares");
}

#[test]
fn each_program_has_the_size_and_entry_cost_in_the_snapshot() {
    let columns =
        ["Program", "WASM bytes", "Compressed", "Fragments", "Pages", "Entry gas", "Cached"];
    let (mut table, mut longest) = (Table::new(&columns), Vec::new());
    for program in PROGRAMS {
        let figures = Figures::of(program.wasm).unwrap();
        longest.push((figures.longest_function, program.name));
        let sizes = [figures.wasm_bytes, figures.compressed_bytes, figures.fragments];
        let costs = [figures.pages, figures.entry_gas, figures.cached_entry_gas];
        table.row(&format!("`{}`", program.name), [sizes.map(|size| size as u64), costs].concat());
    }
    table.assert_snapshot("programs");
    // The count is an estimate, so a program that only just fits here might not on Nitro.
    assert!(longest.iter().all(|(length, _)| *length < 58_000), "longest functions: {longest:?}");
}
