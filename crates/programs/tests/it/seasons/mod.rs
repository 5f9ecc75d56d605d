//! Seasons: finales, deadlines, the shutdown, and how money reaches its owner.

mod closers;
mod deadlines;
mod delivery;
mod drought;
mod finales;
mod loads;
mod shutdown;

use crate::support::*;

/// An account of its own for each token, so that every payment can be told apart.
fn holder(id: u64) -> Address {
    Address::from_word(keccak256(id.abi_encode()))
}

/// What `wins` give token `id`.
fn won_by(wins: &[PrizeWon], id: u64) -> U256 {
    let firsts = wins.iter().filter(|win| win.tokenId == uint(id)).map(|win| win.first);
    let seconds = wins.iter().filter(|win| win.secondTokenId == uint(id)).map(|win| win.second);
    firsts.chain(seconds).sum()
}

/// Has a stranger pay every token, newest first, and then the treasury. Each token's owner must get
/// just what is `due` to it, and the game must end empty. Returns what the treasury got.
#[track_caller]
fn pay_everyone(game: &mut Game, due: impl Fn(u64) -> U256) -> u128 {
    let ids = 1..=game.supply();
    ids.clone().for_each(|id| game.give(id, holder(id)));
    for id in ids.clone().rev() {
        let has_money = claimable(game, id) != 0;
        assert_eq!(game.send(OPERATOR, &claim_for(id)).is_success(), has_money, "token {id}");
    }
    for id in ids {
        assert_eq!(
            (game.chain.balance(holder(id)), claimable(game, id)),
            (due(id), 0),
            "token {id}"
        );
    }
    game.act(OPERATOR, &withdrawTreasuryCall);
    assert_eq!(ether(game, game.contracts.game), 0, "I15: wei were left behind");
    ether(game, TREASURY)
}

/// Seals the whole queue, and returns the prizes that this decided.
fn seal_for_wins(game: &mut Game) -> Vec<PrizeWon> {
    let mut wins = Vec::new();
    while game.view(&awaitedRoundCall) != 0 {
        wins.extend(events::<PrizeWon>(&game.seal_oldest()));
    }
    wins
}

/// Every prize so far, from `getWins`.
fn wins(game: &Game) -> Vec<PrizeWon> {
    let as_event = |win: dungeon_miners_abi::Win| PrizeWon {
        tokenId: uint(win.tokenId),
        first: win.first,
        secondTokenId: uint(win.secondTokenId),
        second: win.second,
    };
    game.view(&getWinsCall { skip: U256::ZERO, count: uint(1_000) })
        .into_iter()
        .map(as_event)
        .collect()
}
