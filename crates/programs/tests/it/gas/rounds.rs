//! What sealing costs, and what a claim pays to pass over the dead.

use dungeon_miners_abi::{ROUND_GAS_MARGIN, TOKEN_GAS_MARGIN};
use dungeon_miners_drand::QUICKNET;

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

/// The claims of a game's escapees but the first, each with the number of Miners that it passed over.
fn claims() -> Vec<(u64, u64)> {
    let has_neighbours = |ids: &[u64]| ids.windows(2).any(|pair| pair[1] == pair[0] + 1);
    let (mut game, ids) = Game::scripted(500, has_neighbours);
    game.seal_all();
    game.send(CAROL, &claim_for(ids[0]));
    let claim =
        |pair: &[u64]| (pair[1] - pair[0] - 1, game.act(CAROL, &claim_for(pair[1])).gas_used);
    ids.windows(2).map(claim).collect()
}

#[test]
fn seals_and_claims_cost_what_the_snapshot_says_and_stay_under_their_ceilings() {
    let (round, signature) = QUICKNET.known_round;
    let verify = Verifier::of(&QUICKNET).verify(round, &signature).gas_used - 21_000;

    let (one, many) = (sealing(1), sealing(101));
    let further = one.iter().zip(many).map(|(one, many)| (many - one) / 100).max().unwrap();
    assert!(one.iter().all(|&gas| gas <= ROUND_GAS_MARGIN) && further <= TOKEN_GAS_MARGIN);
    let claims = claims();
    let claim =
        claims.iter().filter(|(passed, _)| *passed == 0).map(|&(_, gas)| gas).max().unwrap();
    assert!(claims.iter().all(|(passed, gas)| *gas <= 135_000 + 5_000 * passed), "{claims:?}");
    let (passed, extra) = claims
        .iter()
        .fold((0, 0), |(all, sum), (passed, gas)| (all + passed, sum + gas.saturating_sub(claim)));

    let rows = [
        ("The beacon's `verify`, on a real quicknet round, without the 21,000", verify, 160_000),
        ("`sealRound` of one token, the least", *one.iter().min().unwrap(), 250_000),
        ("`sealRound` of one token, the most", *one.iter().max().unwrap(), 250_000),
        ("More for each further token in the round", further, 15_000),
        ("`claimFor` of the Miner right after the last winner", claim, 135_000),
        ("More for each dead Miner since the last prize, on average", extra / passed, 5_000),
    ];
    let mut table = Table::new(&["Call", "Gas"]);
    rows.iter().for_each(|&(name, gas, _)| table.row(name, [gas]));
    table.assert_snapshot("rounds");
    assert!(rows.iter().all(|(_, gas, ceiling)| gas <= ceiling), "{rows:#?}");
}
