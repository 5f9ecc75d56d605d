//! What sealing costs, with and without a run to replay.

use dungeon_miners_abi::{REPLAY_GAS_MARGIN, ROUND_GAS_MARGIN, TOKEN_GAS_MARGIN};
use dungeon_miners_drand::{QUICKNET, with_y};

use super::Table;
use crate::support::*;
use crate::verifier::Verifier;

/// For four rounds in turn, of `count` tokens each, so that each place in a word of seeds has a turn.
fn sealing(count: u64) -> [u64; 4] {
    let mut game = Game::new(Entropy::Beacon);
    (0..4).for_each(|_| _ = game.mint(ALICE, BLESSED));
    game.seal_all();
    [(); 4].map(|()| {
        (0..count).for_each(|_| _ = game.mint(ALICE, BLESSED));
        game.seal_oldest().gas_used
    })
}

/// The seals of a long season's tokens after the 46th, one at a time: those that replay a dead Miner,
/// those that free one, and that one's claim.
fn deciding() -> [Vec<u64>; 3] {
    let (mut game, [mut dead, mut freed, mut claims]) = (game_at(49), [const { Vec::new() }; 3]);
    while freed.len() < 5 {
        let id = game.mint(ALICE, BLESSED) - 46;
        let receipt = game.seal_oldest();
        if events::<PrizeWon>(&receipt).is_empty() {
            dead.push(receipt.gas_used);
        } else {
            freed.push(receipt.gas_used);
            claims.push(game.act(BOB, &claim_for(id)).gas_used);
        }
    }
    [dead, freed, claims]
}

/// The mean gas of each token after the first, in a round of 101 that each replay a Miner.
fn further_deciding() -> u64 {
    let [one, many] = [1, 101].map(|count| {
        let mut game = game_at(49);
        (0..count).for_each(|_| _ = game.mint(ALICE, BLESSED));
        game.seal_oldest().gas_used
    });
    (many - one) / 100
}

/// One call that seals 40 rounds of one token each, after `sealed` tokens.
fn backlog(sealed: u64) -> u64 {
    let mut game = if sealed == 0 { Game::new(Entropy::Beacon) } else { game_at(sealed) };
    let rounds = [(); 40].map(|()| {
        game.chain.advance_time(3);
        let id = game.mint(ALICE, BLESSED);
        game.round_of(id)
    });
    assert!(rounds.is_sorted_by(|one, next| one < next));
    game.wait_until(time_of(rounds[39]));
    let receipt = game.act(CAROL, &seal_rounds(&rounds));
    assert_eq!(game.sealed(), game.supply());
    receipt.gas_used
}

#[test]
fn seals_and_claims_cost_what_the_snapshot_says_and_stay_under_their_ceilings() {
    let (round, signature) = QUICKNET.known_round;
    let [verify, verify_with_y] = [&signature[..], &with_y(&signature)]
        .map(|form| Verifier::of(&QUICKNET).verify(round, form).gas_used - 21_000);

    let (one, many) = (sealing(1), sealing(9));
    let further = one.iter().zip(many).map(|(one, many)| (many - one) / 8).max().unwrap();
    assert!(one.iter().all(|&gas| gas <= ROUND_GAS_MARGIN) && further <= TOKEN_GAS_MARGIN);
    let [dead, freed, claims] = deciding().map(|gas| gas.into_iter().max().unwrap());

    let rows = [
        ("The beacon's `verify`, on a real quicknet round, without the 21,000", verify, 160_000),
        ("The same, given the signature's `y`", verify_with_y, 140_000),
        (
            "`sealRound` of one of a season's first 46 tokens, the least",
            *one.iter().min().unwrap(),
            260_000,
        ),
        ("`sealRound` of one of those, the most", *one.iter().max().unwrap(), 260_000),
        ("More for each further one in the round", further, 15_000),
        ("`sealRound` of a later token, which replays a dead Miner, the most", dead, 300_000),
        ("`sealRound` of one that frees a Miner and writes its prize, the most", freed, 380_000),
        (
            "More for each further later token, on average",
            further_deciding(),
            TOKEN_GAS_MARGIN + REPLAY_GAS_MARGIN,
        ),
        ("`sealRounds` of 40 rounds of one token each, which open a season", backlog(0), 2_200_000),
        (
            "`sealRounds` of 40 such rounds later on, which each replay a Miner",
            backlog(49),
            2_200_000,
        ),
        ("`claimFor`, however many Miners died before, the most", claims, 125_000),
    ];
    let mut table = Table::new(&["Call", "Gas"]);
    rows.iter().for_each(|&(name, gas, _)| table.row(name, [gas]));
    table.assert_snapshot("rounds");
    assert!(rows.iter().all(|(_, gas, ceiling)| gas <= ceiling), "{rows:#?}");
}
