//! Minters who try to steer their own Miner, measured against chance.
//!
//! Each makes all the mints that its Miner, a Warrior with no item, meets. `STEERING_RUNS` sets
//! the number of runs (24), and `--nocapture` shows the figures. In a beacon game none
//! does better than chance (I7, I8).

use std::fmt;
use std::sync::LazyLock;

use dungeon_miners_drand::DEV;
use dungeon_miners_engine::{Miner, Run};
use fastrand::Rng;

use crate::support::*;

/// How a number of runs fared.
#[derive(Default)]
struct Sample {
    runs: f64,
    escapes: f64,
    chambers: f64,
    chambers_squared: f64,
}

impl Sample {
    fn add(&mut self, miner: &Miner) {
        let cleared = f64::from(miner.chambers_cleared());
        self.runs += 1.0;
        self.escapes += f64::from(miner.status == Status::Escaped);
        self.chambers += cleared;
        self.chambers_squared += cleared * cleared;
    }

    fn mean(&self) -> f64 {
        self.chambers / self.runs
    }

    fn deviation(&self) -> f64 {
        (self.chambers_squared / self.runs - self.mean().powi(2)).sqrt()
    }

    /// By how many standard errors these runs got further than chance takes one. Escapes are
    /// too rare to judge a small sample by.
    fn advantage(&self) -> f64 {
        (self.mean() - CHANCE.mean()) / (CHANCE.deviation() / self.runs.sqrt())
    }

    /// The bar is high, because a change to the programs can draw a new sample.
    fn beats_chance(&self) -> bool {
        self.advantage() > 4.5
    }

    /// Wilson's 95% interval for the share that escapes, in percent.
    fn interval(&self) -> [f64; 2] {
        let (z, misses) = (1.96_f64, self.runs - self.escapes);
        let spread = z * (self.escapes * misses / self.runs + z * z / 4.0).sqrt();
        [-spread, spread]
            .map(|side| 100.0 * (self.escapes + z * z / 2.0 + side) / (self.runs + z * z))
    }
}

impl fmt::Display for Sample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { runs, escapes, .. } = self;
        let (percent, [low, high]) = (100.0 * escapes / runs, self.interval());
        let (mean, error) = (self.mean(), 1.96 * self.deviation() / runs.sqrt());
        write!(f, "{escapes} of {runs} escaped, {percent:.1}% ({low:.1}–{high:.1}%); ")?;
        write!(f, "{mean:.1} ± {error:.1} chambers cleared")
    }
}

/// The same Miner, run by the engine on random hashes.
static CHANCE: LazyLock<Sample> = LazyLock::new(|| {
    let (mut rng, mut sample) = (Rng::with_seed(0), Sample::default());
    let mut random = || keccak(&rng.u64(..).to_be_bytes());
    for _ in 0..200 * runs() {
        let mut run = Run::spawn(keccak, random(), Choices::default(), Curve::Standard);
        while run.enter(&random()).is_some() {}
        sample.add(run.miner());
    }
    println!("chance: {sample}");
    sample
});

fn runs() -> u64 {
    setting("STEERING_RUNS", 24)
}

/// Mints Miners one after another, and has `mint_next` make and seal each later mint.
fn measure(
    name: &str,
    start: &Game,
    mut mint_next: impl FnMut(&mut Game, &TrackedMiner),
) -> Sample {
    let mut sample = Sample::default();
    for run in 0..runs() {
        let mut game = start.clone();
        game.chain.advance_time(run * 30_000);
        game.mint_with(ALICE, uint(run), Choices::default());
        game.seal_all();
        let mut run = TrackedMiner::spawn(&game, game.hash(1), Choices::default());
        while run.is_exploring() {
            mint_next(&mut game, &run);
            run.enter(&game.newest_hash());
        }
        assert_eq!(game.miner(1), run.miner());
        sample.add(&run.miner());
    }
    println!("{name}: {sample}");
    sample
}

/// Mints through `ChoosyMinter` until a mint stands. Also returns how many it undid.
fn choosy(entropy: Entropy) -> (Sample, u64) {
    let mut game = Game::new(entropy);
    let minter = game.create("ChoosyMinter", &[], U256::ZERO);
    let mut undone = 0;
    let sample = measure(&format!("mint, look, revert ({entropy})"), &game, |game, _| {
        for nonce in (0..1_000u64).map(uint) {
            let call = mintUnlessHarmfulCall { game: game.contracts.game, run: U256::ONE, nonce };
            let tx = Tx::call(ALICE, minter, call.abi_encode());
            let receipt = game.chain.send(tx.value(uint(game.settings.price.wei())));
            if receipt.is_success() {
                return game.seal_all();
            }
            assert_reverts(&receipt, Harmful {});
            undone += 1;
        }
        panic!("every mint was harmful");
    });
    println!("  {:.1} mints undone a run", undone as f64 / sample.runs);
    (sample, undone)
}

#[test]
fn mint_look_revert_always_wins_an_instant_game() {
    let (sample, undone) = choosy(Entropy::Instant);
    assert_eq!(sample.escapes, sample.runs);
    assert!(undone > 0);
}

#[test]
fn mint_look_revert_does_no_better_than_chance_in_a_beacon_game() {
    let (sample, undone) = choosy(Entropy::Beacon);
    assert_eq!(undone, 0, "it saw something");
    assert!(!sample.beats_chance(), "{sample}");
}

/// What a minter in a beacon game knows, and can do.
#[derive(Clone, Copy)]
struct Attack {
    /// By how many seconds the chain's clock is behind the beacon's.
    slow_by: u64,
    /// Sets up the nth way to make a mint.
    prepare: fn(&mut Game, u64),
    /// What it does between its mint and the seal.
    stall: fn(&mut Game),
}

const HONEST_CHAIN: Attack = Attack { slow_by: 0, prepare: |_, _| {}, stall: |_| {} };

/// Tries eight ways on a copy of the chain, which is all that reverting or foreseeing a block gives.
/// It judges each by every round that is public, and takes the best.
fn mint_best(game: &mut Game, miner: &TrackedMiner, attack: Attack) {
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
    game.act(BOB, &sealCall);
    game.seal_oldest();
}

fn attack(name: &str, attack: Attack) -> Sample {
    measure(name, &Game::new(Entropy::Beacon), |game, miner| mint_best(game, miner, attack))
}

#[test]
fn retrying_in_later_blocks_does_no_better_than_chance() {
    let prepare = |game: &mut Game, way| game.chain.mine(way);
    assert!(!attack("retry", Attack { prepare, ..HONEST_CHAIN }).beats_chance());
}

#[test]
fn foreseeing_every_block_does_no_better_than_chance() {
    let prepare = |game: &mut Game, way| game.chain.advance_time(3 * way);
    assert!(!attack("foresee every block", Attack { prepare, ..HONEST_CHAIN }).beats_chance());
}

#[test]
fn waiting_gives_no_second_draw() {
    let stall = |game: &mut Game| {
        let round = game.round_of(game.supply());
        game.chain.advance_time(2 * DAY);
        game.chain.mine(1_000_000);
        game.act(ALICE, &sealCall);
        assert_eq!(game.round_of(game.supply()), round);
    };
    assert!(!attack("wait", Attack { stall, ..HONEST_CHAIN }).beats_chance());
}

#[test]
fn the_delayed_inbox_does_no_better_than_chance() {
    let prepare = |game: &mut Game, way| {
        let submitted = game.chain.clock() + 3 * way;
        game.chain.advance_time(600);
        game.chain.delay_next_block(submitted);
    };
    assert!(!attack("delayed inbox", Attack { prepare, ..HONEST_CHAIN }).beats_chance());
}

/// The docs say that the sequencer's clock is trusted. This also shows that these minters can win.
#[test]
fn a_sequencer_whose_clock_is_slow_lets_rounds_be_foreseen() {
    let prepare = |game: &mut Game, way| game.chain.advance_time(3 * way);
    assert!(
        attack("a clock 20 s slow", Attack { slow_by: 20, prepare, ..HONEST_CHAIN }).beats_chance()
    );
}
