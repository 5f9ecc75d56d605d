//! Minters who try to steer their own Miner in a beacon game, as those in `steering` do in the others.

use super::prelude::*;
use crate::scripted::TrackedMiner;
use crate::steering::{Sample, runs};

/// What a minter knows, and can do.
#[derive(Clone, Copy)]
struct Attack {
    /// By how many seconds the chain's clock is behind the beacon's.
    slow_by: u64,
    /// Sets up the nth way to make a mint.
    prepare: fn(&mut BeaconGame, u64),
    /// What it does between its mint and the seal.
    stall: fn(&mut BeaconGame),
}

const HONEST_CHAIN: Attack = Attack { slow_by: 0, prepare: |_, _| {}, stall: |_| {} };

/// Tries eight ways on a copy of the chain, which is all that reverting or foreseeing a block gives.
/// It judges each by every round that is public, and takes the best.
fn mint_best(game: &mut BeaconGame, miner: &TrackedMiner, attack: Attack) {
    let (prev, id) = (game.newest_hash(), game.supply() + 1);
    let attempts = (0..8).map(|way| {
        let mut copy = game.clone();
        (attack.prepare)(&mut copy, way);
        copy.mint(ALICE, Choices::default());
        // A token that has no round is judged by the one that its block's time would give.
        let by_time = DEV.schedule.first_from(copy.chain.timestamp() + 15);
        let round = Some(copy.round_of(id)).filter(|&round| round != 0).unwrap_or(by_time);
        let is_public = time_of(round) <= copy.chain.clock() + attack.slow_by;
        (is_public.then(|| miner.after(&hash_from(&prev, randomness(round), id)).hp), copy)
    });
    *game = attempts.max_by_key(|(hp, _)| *hp).unwrap().1;
    (attack.stall)(game);
    returned::<sealCall>(&game.send(BOB, &sealCall));
    game.seal_oldest();
}

fn measure(name: &str, attack: Attack) -> Sample {
    let (start, mut sample) = (BeaconGame::easy(), Sample::default());
    for run in 0..runs() {
        let mut game = start.clone();
        game.chain.advance_time(run * 30_000);
        game.mint(ALICE, Choices::default());
        game.seal_oldest();
        let mut miner = TrackedMiner::spawn(&game, game.hash(1), Choices::default());
        while miner.is_exploring() {
            mint_best(&mut game, &miner, attack);
            miner.enter(&game.newest_hash());
        }
        assert_eq!(game.miner(1), miner.miner());
        sample.add(&miner.miner());
    }
    println!("beacon, {name}: {sample}");
    sample
}

#[test]
fn looking_and_reverting_does_no_better_than_chance() {
    let prepare = |game: &mut BeaconGame, way| game.chain.mine(way);
    assert!(!measure("look and revert", Attack { prepare, ..HONEST_CHAIN }).beats_chance());
}

#[test]
fn foreseeing_every_block_does_no_better_than_chance() {
    let prepare = |game: &mut BeaconGame, way| game.chain.advance_time(3 * way);
    assert!(!measure("foresee every block", Attack { prepare, ..HONEST_CHAIN }).beats_chance());
}

#[test]
fn waiting_gives_no_second_draw() {
    let stall = |game: &mut BeaconGame| {
        let round = game.round_of(game.supply());
        game.chain.advance_time(2 * DAY);
        game.chain.mine(2 * HISTORY_AGE);
        returned::<sealCall>(&game.send(ALICE, &sealCall));
        assert_eq!(game.round_of(game.supply()), round);
    };
    assert!(!measure("wait", Attack { stall, ..HONEST_CHAIN }).beats_chance());
}

#[test]
fn the_delayed_inbox_does_no_better_than_chance() {
    let prepare = |game: &mut BeaconGame, way| {
        let submitted = game.chain.clock() + 3 * way;
        game.chain.advance_time(600);
        game.chain.delay_next_block(submitted);
    };
    assert!(!measure("delayed inbox", Attack { prepare, ..HONEST_CHAIN }).beats_chance());
}

/// The docs say that the sequencer's clock is trusted. This also shows that these minters can win.
#[test]
fn a_sequencer_whose_clock_is_slow_lets_rounds_be_foreseen() {
    let prepare = |game: &mut BeaconGame, way| game.chain.advance_time(3 * way);
    assert!(
        measure("a clock 20 s slow", Attack { slow_by: 20, prepare, ..HONEST_CHAIN })
            .beats_chance()
    );
}
