//! Closers who try to steer a finale, measured against chance (I16).
//!
//! `CLOSER_FINALES` sets how many each closes (100), and `--nocapture` shows the figures.

use dungeon_miners_drand::DEV;

use super::wins;
use crate::support::*;

/// The closer's Miner, which is the newest of its season.
const CHAMPION: u64 = 4;
/// How many times it looks before it gives up and closes.
const LOOKS: u64 = 4;

/// What a closer knows, and can do.
#[derive(Clone, Copy)]
struct Closer {
    /// By how many seconds the chain's clock is behind the beacon's.
    slow_by: u64,
    /// The seconds between two looks.
    pause: u64,
    /// Whether it closes in a block of the delayed inbox, dated ten minutes back.
    is_delayed: bool,
    /// The seconds for which it keeps the finale unsealed, in the hope of another round.
    stall: u64,
}

const PEEKER: Closer = Closer { slow_by: 0, pause: 3, is_delayed: false, stall: 0 };

impl Closer {
    /// Sets up the next block, and returns its time.
    fn enter(self, game: &mut Game) -> u64 {
        if !self.is_delayed {
            return game.chain.clock();
        }
        let time = game.chain.clock() - 600;
        game.chain.delay_next_block(time);
        time
    }

    /// Has a contract close, seal the best round that is public, read the winners and revert.
    fn sees_a_win(self, game: &mut Game, peeker: Address) -> bool {
        let by_time = DEV.schedule.first_from(self.enter(game) + 15);
        let newest_public = DEV.schedule.first_from(game.chain.clock() + self.slow_by + 1) - 1;
        let seal = seal_round(by_time.min(newest_public)).abi_encode();
        let read = getWinsCall { skip: U256::ZERO, count: uint(CHAMPION) }.abi_encode();
        let (target, begin) = (game.contracts.game, closeSeasonCall.abi_encode().into());
        let peek = lookAndRevertCall { target, begin, looks: vec![seal.into(), read.into()] };
        let receipt = game.chain.send(Tx::call(CAROL, peeker, peek.abi_encode()));
        let answers = Saw::abi_decode(&receipt.output).unwrap().answers;
        let seen = getWinsCall::abi_decode_returns(&answers[1]).unwrap();
        assert!(self.slow_by > 0 || seen.is_empty(), "it saw a finale");
        seen.iter().any(|win| win.tokenId == CHAMPION)
    }

    fn wins_finale(self, mut game: Game, peeker: Address) -> bool {
        for _ in 0..LOOKS {
            game.chain.advance_time(self.pause);
            if self.sees_a_win(&mut game, peeker) {
                break;
            }
        }
        self.enter(&mut game);
        let round = events::<SeasonClosed>(&game.act(CAROL, &closeSeasonCall))[0].round;
        assert_eq!(round == 0, self.is_delayed);
        game.chain.advance_time(self.stall);
        game.act(CAROL, &sealCall);
        assert!(self.is_delayed || game.view(&awaitedRoundCall) == round, "the round changed");
        game.seal_oldest();
        wins(&game).iter().any(|win| win.tokenId == uint(CHAMPION))
    }

    /// By how many standard errors it wins more often than chance would have it.
    fn advantage(self, name: &str) -> f64 {
        let (mut game, finales) = (game_at(CHAMPION), setting("CLOSER_FINALES", 100));
        let (peeker, chance) = (game.create("Peeker", &[], U256::ZERO), chance(&game));
        game.wait_for_lull();
        let is_won = |_: &u64| {
            game.chain.advance_time(1_001);
            self.wins_finale(game.clone(), peeker)
        };
        let won = (0..finales).filter(is_won).count() as f64;
        let expected = chance * finales as f64;
        println!("{name}: won {won} of {finales} finales, where chance gives {expected:.1}");
        (won - expected) / (expected * (1.0 - chance)).sqrt()
    }
}

/// The share of random finales that the champion wins or ties.
fn chance(game: &Game) -> f64 {
    const FINALES: u64 = 4_000;
    let hashes = Vec::from_iter((1..=CHAMPION).map(|id| game.hash(id)));
    let is_won = |seed: &u64| {
        let finalist = |id: u64| {
            let met =
                hashes[id as usize..].iter().copied().chain(finale_hashes(seed.to_be_bytes()));
            (id, replayed(hashes[id as usize - 1], BLESSED, met))
        };
        furthest((1..=CHAMPION).map(finalist)).contains(&CHAMPION)
    };
    (0..FINALES).filter(is_won).count() as f64 / FINALES as f64
}

/// The bar is high, because a change to the programs can draw a new sample.
const BAR: f64 = 4.0;

#[test]
fn close_look_revert_does_no_better_than_chance() {
    assert!(PEEKER.advantage("look and revert") < BAR);
}

#[test]
fn waiting_to_close_and_to_seal_does_no_better_than_chance() {
    assert!(Closer { pause: DAY, stall: 70 * DAY, ..PEEKER }.advantage("wait") < BAR);
}

#[test]
fn closing_through_the_delayed_inbox_does_no_better_than_chance() {
    assert!(Closer { is_delayed: true, ..PEEKER }.advantage("delayed inbox") < BAR);
}

/// The sequencer's clock is trusted. This shows that these closers can win, if they can see.
#[test]
fn a_sequencer_whose_clock_is_slow_lets_a_finale_be_foreseen() {
    assert!(Closer { slow_by: 20, ..PEEKER }.advantage("a clock 20 s slow") > BAR);
}
