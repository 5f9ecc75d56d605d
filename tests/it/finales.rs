//! Finales, against their formulas written out with nothing from the engine but its runs.

use std::ops::RangeInclusive;

use alloy_primitives::{B256, U256, keccak256};
use alloy_sol_types::SolValue;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_abi::Season;
use dungeon_miners_engine::{Curve, Log, Miner, Status};

use crate::support::*;

/// The finale of the season of these `ids`, if its round has this randomness.
struct Finale {
    ids: RangeInclusive<u64>,
    seed: [u8; 8],
}

impl Finale {
    fn new(game: &Game, ids: RangeInclusive<u64>, randomness: B256) -> Self {
        let last_hash = game.hash_of(uint(*ids.end())).unwrap();
        Self { ids, seed: keccak256([randomness, last_hash].concat())[..8].try_into().unwrap() }
    }

    fn hash(&self, step: u64) -> B256 {
        keccak256([&self.seed[..], &step.abi_encode()].concat())
    }

    fn miner(&self, game: &Game, id: u64) -> Miner {
        let token = |id| game.hash_of(uint(id)).unwrap().0;
        let later = (id + 1..=*self.ids.end()).map(token).chain((1..=46).map(|k| self.hash(k).0));
        *Log::replay(keccak, token(id), BLESSED, Curve::Standard, later).miner()
    }

    fn winners(&self, game: &Game) -> Vec<u64> {
        let cleared = |id| match self.miner(game, id) {
            Miner { status: Status::Escaped, .. } => (id, 46),
            dead => (id, dead.chamber - 1),
        };
        let finalists = Vec::from_iter(self.ids.clone().rev().take(46).map(cleared));
        let most = finalists.iter().map(|finalist| finalist.1).max().unwrap();
        finalists.iter().rev().filter(|finalist| finalist.1 == most).map(|best| best.0).collect()
    }

    fn prizes(&self, game: &Game, pot: u128) -> Vec<PrizeWon> {
        let winners = self.winners(game);
        let (each, odd) = (pot / winners.len() as u128, pot % winners.len() as u128);
        let prize = |&id: &u64| {
            let (first, second) = parts(uint(if id == winners[0] { each + odd } else { each }));
            let drawn = uint(drawn(id, self.hash(46), *self.ids.end()));
            PrizeWon { tokenId: uint(id), first, secondTokenId: drawn, second }
        };
        winners.iter().map(prize).collect()
    }

    /// Closes the season, and seals it with the first randomness that `suits`. The events that are
    /// left are that seal's.
    fn play(game: &mut Game, first_id: u64, suits: impl Fn(&Game, &Self) -> bool) -> Self {
        let round = game.close();
        let (randomness, finale) = (0..2_000_u32)
            .map(|number| keccak256(number.to_be_bytes()))
            .map(|randomness| (randomness, Self::new(game, first_id..=game.supply(), randomness)))
            .find(|(_, finale)| suits(game, finale))
            .expect("no randomness suits");
        game.world().randomness.insert(round, randomness);
        game.take_events();
        game.seal_round(round, SIGNATURE).unwrap();
        finale
    }
}

#[test]
fn seasons_of_about_46_finish_every_run_and_pay_out_to_the_wei() {
    let mut game = easy_game();
    game.refuse_all(ALICE);
    for (number, length) in (1..).zip([1, 45, 46, 47, 48]) {
        let (first_id, earlier) = (game.supply() + 1, game.wins().len());
        (0..length).for_each(|_| _ = game.mint());
        let last_id = game.supply();
        let cut_off = game.wins()[earlier..].last().map_or(first_id - 1, |win| win.tokenId + 46);
        let finale = Finale::play(&mut game, first_id, |_, _| true);

        let seed = u64::from_be_bytes(finale.seed);
        let oldest = uint(last_id.saturating_sub(45).max(1));
        let mut expected = vec![event(FinalePlayed { season: number, seed })];
        expected.extend(
            finale.prizes(&game, SHARE * u128::from(last_id - cut_off)).into_iter().map(event),
        );
        expected.push(event(BatchMetadataUpdate { fromTokenId: oldest, toTokenId: uint(last_id) }));
        assert_eq!(game.take_events(), expected, "a season of {length}");
        let [Season { isPlayed: true, seed: stored, .. }] =
            game.get_seasons(uint(number - 1), uint(9)).0.unwrap()[..]
        else {
            panic!("season {number} was not played")
        };
        assert_eq!(stored, seed);
        for id in first_id..=last_id {
            let miner = finale.miner(&game, id);
            assert_ne!(miner.status, Status::Exploring);
            assert_eq!(game.get_miner(uint(id)).0, Ok((&miner).into()));
        }

        // One claim may deliver what another token holds, so some of these find nothing.
        (1..=last_id).for_each(|id| _ = game.claim(uint(id)));
        let all = uint(SHARE * u128::from(last_id));
        assert_eq!((game.owed(ALICE), game.prize_pot()), (all, Ok(U256::ZERO)));
    }
}

#[test]
fn tied_finalists_share_equally_and_the_oldest_takes_the_odd_wei() {
    let mut game = game_of(20);
    game.give(2).unwrap();
    let finale = Finale::play(&mut game, 1, |game, finale| finale.winners(game).len() == 3);
    assert_eq!(only::<PrizeWon>(&game.take_events()), finale.prizes(&game, 20 * SHARE + 2));
    let prizes = Vec::from_iter(game.wins().iter().map(|win| win.first + win.second));
    assert_eq!(prizes, [2, 0, 0].map(|odd| uint(20 * SHARE / 3 + odd)));
}

#[test]
fn a_miner_that_was_dead_at_the_close_wins_if_nobody_gets_further() {
    let mut game = game_of(45);
    let fell_at_the_door = |&id: &u64| {
        game.mint();
        let miner = game.get_miner(uint(id)).0.unwrap();
        (miner.status, miner.chamber) == (Status::Dead.id(), 45)
    };
    let id = (1..1_000).find(fell_at_the_door).unwrap();
    let cut_off = game.wins().last().map_or(0, |win| win.tokenId + 46);
    let finale = Finale::play(&mut game, 1, |game, finale| finale.winners(game).contains(&id));
    let pot = SHARE * u128::from(game.supply() - cut_off);
    assert_eq!(only::<PrizeWon>(&game.take_events()), finale.prizes(&game, pot));
    assert_eq!(game.claim(uint(id)), Ok(()));
}

#[test]
fn an_escape_on_the_last_mint_leaves_the_finale_a_winner_and_no_prize() {
    let mut game = easy_game();
    let id = game.mint_until_escape();
    let finale = Finale::play(&mut game, 1, |_, _| true);
    assert_eq!(only::<PrizeWon>(&game.take_events()), finale.prizes(&game, 0));
    let wins = game.wins();
    assert_eq!(
        (wins[0].tokenId, wins[0].first + wins[0].second),
        (id, uint(SHARE) * uint(id + 46))
    );
    assert!(wins.len() > 1 && wins[1..].iter().all(|win| win.tokenId > id && win.isClaimed));
}

#[test]
fn the_next_season_s_mints_move_no_earlier_miner() {
    let mut game = game_of(3);
    let miners = |game: &Game| game.get_miners(U256::ONE, uint(3)).0.unwrap();
    let (at_the_close, round) = (miners(&game), game.close());
    game.pass(1, 3);
    (0..50).for_each(|_| _ = game.arrive());
    assert_eq!(miners(&game), at_the_close);

    game.seal_round(round, SIGNATURE).unwrap();
    let (finished, wins) = (miners(&game), game.wins());
    assert_eq!(game.sealed_supply(), uint(3));
    game.seal_all();
    assert_eq!(miners(&game), finished);
    assert!(game.wins()[wins.len()..].iter().all(|win| win.tokenId > 3));

    // The chain of token hashes runs on, with no link for the finale.
    let (prev, randomness) = (game.hash_of(uint(3)).unwrap(), game.world().randomness(round + 1));
    let seed = keccak256([prev, randomness].concat());
    assert_eq!(game.hash_of(uint(4)), Ok(keccak256([&seed[..8], &uint(4).abi_encode()].concat())));
}
