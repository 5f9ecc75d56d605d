//! Closing a season, and the queue in which its finale waits.

use alloy_primitives::U256;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::{Awaited, Books, SEQUENCER, Season};

use crate::support::*;

#[test]
fn anyone_closes_a_season_from_the_second_that_its_lull_ends() {
    let mut game = game_of(2);
    game.pass(1, LULL - 1);
    assert_eq!(game.by(BOB).close_season(), reverted(TooEarly { allowedAt: FIRST_SECOND + LULL }));
    game.pass(1, 1);
    game.take_events();
    game.close_season().unwrap();

    let round = FIRST_ROUND + LULL / 3;
    let closed = SeasonClosed { season: 1, lastId: uint(2), round };
    let update = BatchMetadataUpdate { fromTokenId: U256::ONE, toTokenId: uint(2) };
    assert_eq!(game.take_events(), [event(closed), event(update)]);
    let season = Season { lastId: 2, round, isPlayed: false, seed: 0 };
    assert_eq!(game.get_seasons(U256::ZERO, uint(9)).0, Ok(vec![season]));
    assert_eq!((game.awaited_round(), game.wins()), (round, vec![]));
}

#[test]
fn a_mint_after_the_lull_carries_an_open_season_on() {
    let mut game = game_of(1);
    game.pass(1, LULL + 1);
    game.mint();
    assert_eq!(game.get_miner(U256::ONE).0.unwrap().chamber, 1);
    assert_eq!(game.close_season(), reverted(TooEarly { allowedAt: FIRST_SECOND + 2 * LULL + 1 }));
}

#[test]
fn neither_a_seal_nor_a_gift_puts_the_close_off() {
    let mut game = easy_game();
    game.arrive();
    game.pass(1, LULL);
    game.seal_all();
    game.give(1).unwrap();
    assert_eq!(game.close_season(), Ok(()));
}

#[test]
fn error_when_the_season_is_empty() {
    let mut game = easy_game();
    game.give(1).unwrap();
    game.pass(1, LULL);
    assert_eq!(game.close_season(), reverted(EmptySeason {}));
    game.mint();
    game.close();
    assert_eq!(game.close_season(), reverted(EmptySeason {}));
    game.seal_all();
    assert_eq!(game.close_season(), reverted(EmptySeason {}));
}

#[test]
fn a_close_from_the_delayed_inbox_gets_the_round_of_the_next_sequencer_s_block() {
    let mut game = game_of(1);
    game.world().coinbase = BOB;
    game.take_events();
    assert_eq!(game.close(), 0);
    let closed = SeasonClosed { season: 1, lastId: U256::ONE, round: 0 };
    assert_eq!(only::<SeasonClosed>(&game.take_events()), [closed]);
    game.seal().unwrap();
    game.seal_rounds(vec![0, FIRST_ROUND + LULL / 3], vec![SIGNATURE; 2]).unwrap();
    assert_eq!((game.awaited_round(), game.wins()), (0, vec![]));

    game.pass(1, 30);
    game.world().coinbase = SEQUENCER;
    game.seal().unwrap();
    assert_eq!(game.awaited_round(), FIRST_ROUND + LULL / 3 + 10);
    game.seal_all();
    assert_eq!(game.claimable(U256::ONE), Ok(uint(SHARE)));
}

#[test]
fn a_sequencer_s_close_gives_a_late_mint_its_round() {
    let mut game = easy_game();
    game.world().coinbase = BOB;
    let id = game.arrive();
    game.world().coinbase = SEQUENCER;
    let round = game.close();
    assert_eq!((round, game.round_of(id)), (FIRST_ROUND + LULL / 3, Ok(round)));
    game.seal_round(round, SIGNATURE).unwrap();
    assert_eq!(game.claimable(id), Ok(uint(SHARE)));
}

#[test]
fn two_closed_seasons_wait_in_one_queue_and_are_sealed_in_order() {
    let mut game = easy_game();
    game.arrive();
    game.give(5).unwrap();
    let first = game.close();
    game.give(70).unwrap();
    game.arrive();
    let second = game.close();
    game.arrive();

    let queue =
        [(FIRST_ROUND, 1, 0), (first, 0, 5), (first, 2, 70), (second, 0, 0), (second, 3, 0)]
            .map(|(round, id, gift)| Awaited { round, tokenId: id, gift: uint(gift) });
    assert_eq!(game.get_queue(uint(9)).0, Ok(queue.to_vec()));
    assert_eq!(game.get_queue(uint(2)).0, Ok(queue[..2].to_vec()));
    let books = Books {
        supply: 3,
        closedSeasons: 2,
        lastMintAt: FIRST_SECOND + 2 * LULL,
        shutDownAt: FIRST_SECOND + 15 + 90 * DAY + 1,
        arrivingExtras: 12,
        gifts: uint(75),
        ..Books::default()
    };
    assert_eq!(game.get_books().0, Ok(books.clone()));

    game.seal_rounds(vec![second, first], vec![SIGNATURE; 2]).unwrap();
    assert_eq!(game.get_books().0, Ok(books));
    game.seal_rounds(vec![FIRST_ROUND, first, second], vec![SIGNATURE; 3]).unwrap();
    let prizes =
        Vec::from_iter(game.wins().iter().map(|win| (win.tokenId, win.first + win.second)));
    assert_eq!(prizes, [(1, uint(SHARE + 5)), (2, uint(SHARE + 70))]);
    let books = Books {
        supply: 3,
        sealedSupply: 3,
        closedSeasons: 2,
        finales: 2,
        lastMintAt: FIRST_SECOND + 2 * LULL,
        cutOff: 2,
        wins: 2,
        held: uint(2 * SHARE + 75),
        ..Books::default()
    };
    assert_eq!((game.get_books().0, game.prize_pot()), (Ok(books), Ok(uint(3 * SHARE + 75))));
}

#[test]
fn a_page_of_seasons_or_wins_holds_its_count_or_stops_at_the_newest() {
    let mut game = easy_game();
    for _ in 0..3 {
        game.mint();
        game.finish();
    }
    let pages = [(uint(0), 2, vec![1, 2]), (uint(1), 1_000, vec![2, 3]), (uint(1), 0, vec![])];
    for (skip, count, ids) in pages.into_iter().chain([uint(3), U256::MAX].map(|n| (n, 1, vec![])))
    {
        let (seasons, wins) =
            (game.get_seasons(skip, uint(count)).0, game.get_wins(skip, uint(count)).0);
        assert_eq!(Vec::from_iter(seasons.unwrap().iter().map(|season| season.lastId)), ids);
        assert_eq!(Vec::from_iter(wins.unwrap().iter().map(|win| win.tokenId)), ids);
    }
    for count in [uint(1_001), U256::MAX] {
        let errors = [
            game.get_seasons(U256::ZERO, count).0.err(),
            game.get_wins(U256::ZERO, count).0.err(),
            game.get_queue(count).0.err(),
        ];
        assert_eq!(
            errors,
            [(); 3].map(|()| Some(PageTooLarge { count, limit: uint(1_000) }.into()))
        );
    }
}
