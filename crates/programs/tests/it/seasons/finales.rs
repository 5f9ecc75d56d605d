//! Whole seasons, paid to the wei (I3, I15).

use std::ops::RangeInclusive;

use super::{pay_everyone, seal_for_wins, wins, won_by};
use crate::support::*;

/// What the treasury keeps of a blessed mint.
const FEE: u128 = SHARE / 2;

/// The prizes that the rules give a sealed season of blessed Miners, whose finale had this round and
/// this gift. It also requires that every run ended as they say.
fn prizes_due(game: &Game, ids: RangeInclusive<u64>, round: u64, gift: u128) -> Vec<PrizeWon> {
    let (first, last) = (*ids.start(), *ids.end());
    let finale = Vec::from_iter(finale_hashes(finale_seed(round, &game.hash(last))));
    let hashes = Vec::from_iter(ids.clone().map(|id| game.hash(id)).chain(finale.clone()));
    let miner = |id: u64| {
        let own = (id - first) as usize;
        let miner = replayed(hashes[own], BLESSED, hashes[own + 1..].iter().copied());
        assert!(matches!(miner.status, Status::Dead | Status::Escaped));
        assert_eq!(game.miner(id), miner, "Miner {id}");
        (id, miner)
    };
    let (finalists, earlier): (Vec<_>, Vec<_>) = ids.map(miner).partition(|(id, _)| id + 46 > last);

    let (mut due, mut cut_off) = (Vec::new(), first - 1);
    for (id, _) in earlier.into_iter().filter(|(_, miner)| miner.status == Status::Escaped) {
        let pot = uint(SHARE) * uint(id + 46 - cut_off);
        cut_off = id + 46;
        due.extend(shared(pot, &[id], &game.hash(cut_off), cut_off));
    }
    let left = uint(SHARE) * uint(last - cut_off) + uint(gift);
    [due, shared(left, &furthest(finalists.into_iter()), &finale[45], last)].concat()
}

#[track_caller]
fn assert_paid(mut game: Game, due: &[PrizeWon]) {
    assert_eq!(wins(&game), due);
    let treasury = pay_everyone(&mut game, |id| won_by(due, id));
    assert_eq!(treasury, FEE * u128::from(game.supply()));
}

#[test]
fn seasons_of_1_45_46_47_and_48_with_no_escape_leave_all_to_their_finalists() {
    for size in [1, 45, 46, 47, 48] {
        let (mut game, _) = Game::scripted(size, <[u64]>::is_empty);
        game.sponsor(CAROL, 7);
        let round = game.close();
        game.seal_all();
        let due = prizes_due(&game, 1..=size, round, 7);
        let total: U256 = due.iter().map(|win| win.first + win.second).sum();
        assert_eq!(total, uint(SHARE * u128::from(size) + 7));
        assert_paid(game, &due);
    }
}

#[test]
fn an_escape_on_the_last_mint_leaves_the_finale_a_winner_and_nothing_to_win() {
    for size in [47, 48] {
        let mut game = game_at(size);
        let round = game.close();
        let finale = seal_for_wins(&mut game);
        assert!(!finale.is_empty() && finale.iter().all(|win| (win.first + win.second).is_zero()));
        let due = prizes_due(&game, 1..=size, round, 0);
        assert_eq!((due[0].tokenId, due[0].first), (U256::ONE, uint(FIRST)));
        assert_paid(game, &due);
    }
}

#[test]
fn a_miner_one_chamber_from_the_door_is_only_a_finalist() {
    let mut game = game_at(46);
    let round = game.close();
    game.mint(BOB, BLESSED);
    let next_round = game.close();
    game.seal_all();
    let due = [prizes_due(&game, 1..=46, round, 0), prizes_due(&game, 47..=47, next_round, 0)];
    assert_eq!((due[1].len(), due[1][0].first), (1, uint(SHARE / 10 * 9)));
    assert_paid(game, &due.concat());
}

#[test]
fn forty_six_tied_finalists_share_equally_and_the_oldest_takes_the_odd_wei() {
    let mut game = tied_finale(45);
    let round = game.view(&awaitedRoundCall);
    game.seal_all();
    let due = prizes_due(&game, 1..=46, round, 45);
    let prizes = Vec::from_iter(due.iter().map(|win| (win.first + win.second).to::<u128>()));
    assert_eq!(prizes, [vec![SHARE + 45], vec![SHARE; 45]].concat());
    assert_paid(game, &due);
}

#[test]
fn closed_seasons_wait_in_one_queue_and_each_has_its_own_prizes() {
    let (mut game, mut seasons) = (Game::new(Entropy::Beacon), Vec::new());
    for (size, gift) in [(3, 11), (70, 13), (1, 17)] {
        let first = game.supply() + 1;
        (0..size).for_each(|_| _ = game.mint(ALICE, BLESSED));
        game.sponsor(BOB, gift);
        seasons.push((first..=game.supply(), game.close(), gift));
    }
    let queue = game.view(&getQueueCall { count: uint(100) });
    let mut rounds = Vec::from_iter(queue.iter().map(|entry| entry.round));
    rounds.dedup();
    assert_eq!((queue.len(), game.sealed()), (77, 0));

    let receipt = game.act(BOB, &seal_rounds(&rounds));
    assert_eq!(
        Vec::from_iter(events::<FinalePlayed>(&receipt).iter().map(|it| it.season)),
        [1, 2, 3]
    );
    let due =
        seasons.into_iter().flat_map(|(ids, round, gift)| prizes_due(&game, ids, round, gift));
    let due = Vec::from_iter(due);
    assert_eq!(events::<PrizeWon>(&receipt), due);
    assert_paid(game, &due);
}

#[test]
fn a_gift_goes_with_the_next_token_and_one_to_an_empty_season_waits_for_a_mint() {
    // Token 47 is already arriving, so Miner 1's escape on it takes no part of the gift.
    let (mut game, _) = Game::scripted(47, |ids| ids == [1]);
    game.sponsor(CAROL, 1_000);
    game.close();
    game.sponsor(CAROL, 50);
    let won = seal_for_wins(&mut game);
    let finale: U256 = won[1..].iter().map(|win| win.first + win.second).sum();
    assert_eq!((won[0].first, finale, game.books().gifts), (uint(FIRST), uint(1_000), uint(50)));

    game.mint(BOB, BLESSED);
    game.close();
    let last = seal_for_wins(&mut game);
    assert_eq!(last[0].first + last[0].second, uint(SHARE + 50));
    assert_paid(game, &[won, last].concat());
}
