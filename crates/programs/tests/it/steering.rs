//! Minters who try to steer their own Miner, measured against chance.
//!
//! Each makes all the mints that its Miner, a Warrior with no item, meets. `STEERING_RUNS` sets
//! the number of runs (24), and `--nocapture` shows the figures. The devnet's block hashes
//! depend on the programs' bytes, so another build draws another sample.

use std::fmt;
use std::sync::LazyLock;

use alloy_primitives::{Address, B256, U256};
use alloy_sol_types::SolCall;
use dungeon_miners_abi::IDungeonMiners::*;
use dungeon_miners_devnet::Tx;
use dungeon_miners_engine::{Choices, Curve, Entropy, Hash, Miner, Run, Status};
use dungeon_miners_test_support::compiled::*;
use fastrand::Rng;

use crate::counterparties::{Counterparties, Harmful, mintUnlessHarmfulCall};
use crate::scripted::*;

/// How a number of runs fared.
#[derive(Default)]
pub struct Sample {
    runs: f64,
    escapes: f64,
    chambers: f64,
    chambers_squared: f64,
}

impl Sample {
    pub fn add(&mut self, miner: &Miner) {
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

    /// The bar is high, because each new build draws a new sample.
    pub fn beats_chance(&self) -> bool {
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

pub fn runs() -> u64 {
    setting("STEERING_RUNS", 24)
}

/// Mints Miners one after another, and has `mint_next` make each later mint and say its hash.
fn measure(
    name: &str,
    start: &Game,
    mut mint_next: impl FnMut(&mut Game, &TrackedMiner) -> Hash,
) -> Sample {
    let mut sample = Sample::default();
    for run in 0..runs() {
        let mut game = start.clone();
        game.mint_with(ALICE, uint(run), Choices::default());
        returned::<sealCall>(&game.send(ALICE, &sealCall));
        let mut run = TrackedMiner::spawn(&game, game.hash(1), Choices::default());
        while run.is_exploring() {
            let hash = mint_next(&mut game, &run);
            run.enter(&hash);
        }
        assert_eq!(game.miner(1), run.miner());
        sample.add(&run.miner());
    }
    println!("{name}: {sample}");
    sample
}

/// A rough worth of a Miner, to choose between hashes by. A better one would steer better.
fn worth(miner: &Miner) -> u32 {
    let [hp, ap, atk, spd] = [miner.hp, miner.ap, miner.atk, miner.spd].map(u32::from);
    let cursed = hp * u32::from(miner.curse) / 12;
    let spare = 80 * u32::from(miner.revives) + u32::from(miner.gold) / 3;
    if hp == 0 { 0 } else { hp - cursed + ap + 5 * atk + spd + spare }
}

/// Mints through `ChoosyMinter` until a mint stands. Also returns how many it undid.
fn choosy(entropy: Entropy) -> (Sample, u64) {
    let mut game = Game::new(entropy);
    let minter = game.choosy_minter();
    let mut undone = 0;
    let sample = measure(&format!("mint, look, revert ({entropy})"), &game, |game, _| {
        for nonce in (0..1_000u64).map(uint) {
            let call = mintUnlessHarmfulCall { game: game.contracts.game, run: U256::ONE, nonce };
            let tx = Tx::call(ALICE, minter, call.abi_encode());
            let receipt = game.chain.send(tx.value(uint(game.settings.price.wei())));
            if receipt.is_success() {
                return game.view(&challengeCall).prev.0;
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
fn mint_look_revert_does_no_better_than_chance_in_a_sealed_game() {
    let (sample, undone) = choosy(Entropy::Sealed);
    assert_eq!(undone, 0, "it saw something");
    assert!(!sample.beats_chance(), "{sample}");
}

/// After each mint, waits out the history if the forgotten hash would suit its run better.
/// A keeper, if there is one, seals in the last block that still has the real one.
fn patient(keeper: Option<Address>) -> Sample {
    let name = if keeper.is_some() { "patient, with a keeper" } else { "patient, no keeper" };
    let mut waits = 0;
    let sample = measure(name, &Game::new(Entropy::Sealed), |game, run| {
        let prev = game.view(&challengeCall).prev.0;
        let id = game.mint(ALICE, Choices::default());
        let (real, forgotten) = (game.hash(id), hash_from(&prev, B256::ZERO, id));
        if worth(&run.after(&forgotten)) <= worth(&run.after(&real)) {
            return real;
        }
        waits += 1;
        game.chain.mine(HISTORY_AGE - 1);
        match keeper {
            Some(keeper) => _ = returned::<sealCall>(&game.send(keeper, &sealCall)),
            None => game.chain.mine(1),
        }
        game.hash(id)
    });
    println!("  {:.1} waits a run", f64::from(waits) / sample.runs);
    sample
}

#[test]
fn a_patient_minter_beats_chance_if_nobody_seals() {
    let sample = patient(None);
    assert!(sample.beats_chance(), "{sample}");
}

#[test]
fn a_keeper_leaves_a_patient_minter_no_better_than_chance() {
    let sample = patient(Some(BOB));
    assert!(!sample.beats_chance(), "{sample}");
}

/// In `percent` of its blocks, knows the block's hash beforehand and takes the best of four.
fn foreseeing(percent: u8) -> Sample {
    let mut rng = Rng::with_seed(percent.into());
    let name = format!("foresees {percent}% of its blocks");
    measure(&name, &Game::new(Entropy::Sealed), |game, run| {
        let mut nonce = U256::ZERO;
        if rng.u8(..100) < percent {
            let candidates = game.candidates(ALICE, Choices::default()).take(4);
            nonce = candidates.max_by_key(|(_, hash)| worth(&run.after(hash))).unwrap().0;
        }
        let id = game.mint_with(ALICE, nonce, Choices::default());
        game.hash(id)
    })
}

/// What `sealed` mode does not stop: a sequencer, or a minter with blocks to itself.
#[test]
fn a_minter_who_foresees_blocks_beats_chance_in_a_sealed_game() {
    let [seldom, always] = [10, 100].map(foreseeing);
    assert!(always.beats_chance() && always.mean() > seldom.mean(), "{always}");
}
