//! What gifts, closes, finales and the shutdown cost.

use super::{Table, gas};
use crate::support::*;

/// The seal of a season's finale, with its number of winners.
fn finale(mut game: Game) -> (u64, usize) {
    game.close();
    let receipt = game.seal_oldest();
    (receipt.gas_used, events::<PrizeWon>(&receipt).len())
}

#[test]
fn seasons_cost_what_the_snapshot_says_and_stay_under_their_ceilings() {
    let mut game = game_at(4);
    let gifts = [(); 2].map(|()| game.sponsor(BOB, SHARE).gas_used);
    game.wait_for_lull();
    let close = game.act(BOB, &closeSeasonCall).gas_used;

    let mut stalled = game.clone();
    let shutdown = stalled.shut_down().gas_used;
    let winner = events::<PrizeWon>(&game.seal_oldest())[0].tokenId.to();

    let (mut full, _) = Game::scripted(46, |_| true);
    full.seal_all();
    let (full, winners) = finale(full);
    let mut tied = tied_finale(1);

    let rows = [
        ("`sponsor`, a game's first gift", gifts[0], 120_000),
        ("`sponsor`, a second for the same token", gifts[1], 80_000),
        ("`closeSeason`", close, 100_000),
        ("`sealRound` of a finale with 1 finalist", finale(game_at(1)).0, 350_000),
        (
            &format!("`sealRound` of a finale with 46 finalists, of which {winners} win"),
            full,
            1_000_000,
        ),
        ("`sealRound` of a finale in which all 46 tie", tied.seal_oldest().gas_used, 4_000_000),
        ("`claim` of a finalist's prize", gas(&game, game.owner(winner), &claim(winner)), 150_000),
        ("`shutDown`", shutdown, 110_000),
        ("`claim` of a refund", gas(&stalled, ALICE, &claim(1)), 120_000),
    ];
    let mut table = Table::new(&["Call", "Gas"]);
    rows.iter().for_each(|&(name, gas, _)| table.row(name, [gas]));
    table.assert_snapshot("seasons");
    assert!(rows.iter().all(|(_, gas, ceiling)| gas <= ceiling), "{rows:#?}");
}
