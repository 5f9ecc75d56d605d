//! Each deadline, a second before and after.

use dungeon_miners_drand::DEV;

use crate::support::*;

/// The game with its next block at just this time.
fn at(game: &Game, time: u64) -> Game {
    let mut game = game.clone();
    game.wait_until(time);
    assert_eq!(game.chain.clock(), time);
    game
}

/// A game whose one token is arriving, and the time at which that token's round is published.
fn awaiting() -> (Game, u64) {
    let mut game = game_at(0);
    game.mint(ALICE, BLESSED);
    let published = time_of(game.round_of(1));
    (game, published)
}

/// I16.
#[test]
fn a_season_closes_once_the_lull_has_passed_since_its_newest_mint() {
    for lull in [60, 3 * DAY, 30 * DAY] {
        let mut game = Game::with(Settings { lull: lull as u32, ..game_at(0).settings });
        game.chain.advance_time(lull);
        assert_reverts(&game.send(BOB, &closeSeasonCall), EmptySeason {});
        game.mint(ALICE, BLESSED);
        let from = game.chain.timestamp() + lull;

        // Neither a seal nor a gift moves the deadline.
        game.seal_all();
        game.sponsor(BOB, 1);
        assert_reverts(
            &at(&game, from - 1).send(BOB, &closeSeasonCall),
            TooEarly { allowedAt: from },
        );
        for time in [from, from + 1] {
            let (mut closed, round) = (at(&game, time), DEV.schedule.first_from(time + 15));
            let close = events::<SeasonClosed>(&closed.act(BOB, &closeSeasonCall));
            assert_eq!(close, [SeasonClosed { season: 1, lastId: U256::ONE, round }]);
            assert_reverts(&closed.send(BOB, &closeSeasonCall), EmptySeason {});
        }

        // Until somebody closes it, a mint carries it on.
        let mut game = at(&game, from + 1);
        game.mint(BOB, BLESSED);
        assert_reverts(&game.send(BOB, &closeSeasonCall), TooEarly { allowedAt: from + 1 + lull });
        game.seal_all();
        assert_eq!((game.miner(1).chamber, game.books().closedSeasons), (1, 0));
    }
}

/// I7.
#[test]
fn mints_and_closes_get_no_round_while_the_oldest_is_over_60_days_old() {
    let (game, published) = awaiting();
    for (seconds, has_round) in [(60 * DAY, true), (60 * DAY + 1, false)] {
        let mut minted = at(&game, published + seconds);
        assert_eq!(minted.clone().close() != 0, has_round);
        minted.mint(BOB, BLESSED);
        minted.act(BOB, &sealCall);
        assert_eq!(minted.round_of(2) != 0, has_round);

        minted.seal_oldest();
        minted.act(BOB, &sealCall);
        assert_eq!(minted.round_of(2), DEV.schedule.first_from(published + seconds + 15));
    }
}

/// I17.
#[test]
fn a_game_shuts_down_once_its_oldest_round_is_over_90_days_old() {
    let (token, published) = awaiting();
    let mut finale = game_at(1);
    let finale_published = time_of(finale.close());
    let mut late = game_at(0);
    late.chain.delay_next_block(0);
    late.mint(ALICE, BLESSED);
    let joined = late.chain.timestamp();

    for (game, since) in [(token, published), (finale, finale_published), (late, joined)] {
        let from = since + 90 * DAY + 1;
        assert_reverts(&at(&game, from - 1).send(BOB, &shutDownCall), TooEarly { allowedAt: from });
        for time in [from, from + 1] {
            assert_eq!(events::<ShutDown>(&at(&game, time).act(BOB, &shutDownCall)).len(), 1);
        }

        // Until somebody shuts it down, a seal carries on as usual.
        let mut game = at(&game, from + 1);
        game.act(BOB, &sealCall);
        game.seal_all();
        assert_reverts(&game.send(BOB, &shutDownCall), NothingAwaited {});
    }
}

/// I7, I17. It could otherwise work out its Miner's fate, and then choose the seal or a refund.
#[test]
fn a_minter_just_before_the_shutdown_gets_no_round_to_look_at() {
    let (game, published) = awaiting();
    let mut game = at(&game, published + 90 * DAY - 60);
    let mint = game.chain.send(game.mint_tx(BOB, BLESSED));
    assert_eq!(events::<Committed>(&mint), [Committed { tokenId: uint(2), round: 0 }]);
    game.chain.advance_time(61);
    assert_eq!(game.act(BOB, &sealCall).logs, []);

    // To get a round it must seal the old one, which puts a shutdown 90 days off.
    let mut resumed = game.clone();
    resumed.seal_oldest();
    resumed.act(BOB, &sealCall);
    let its_time = time_of(resumed.round_of(2));
    assert!(its_time >= resumed.chain.timestamp() + 15);
    assert_reverts(
        &resumed.send(BOB, &shutDownCall),
        TooEarly { allowedAt: its_time + 90 * DAY + 1 },
    );

    game.act(BOB, &shutDownCall);
    game.act(BOB, &sealCall);
    assert_eq!(
        (game.round_of(2), claimable(&game, 2)),
        (0, game.settings.price.with_item(BLESSED.item))
    );
}
