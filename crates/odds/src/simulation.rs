//! A whole game, played with real Keccak.

use std::{num::NonZeroU32, ops::RangeInclusive};

use dungeon_miners_engine::{Choices, Class, Curve, Hash, Item, LAST_CHAMBER, Run, hashes};
#[cfg(feature = "parallel")]
use rayon::prelude::*;
use sha3::{Digest, Keccak256};

use crate::{Report, fate::Fate};

/// Runs that a thread plays at a time.
const BATCH: u32 = 2048;

/// One long game: tokens 1 to `runs`, and the 46 mints that the last of them needs to finish.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simulation {
    /// How many Miners are followed to their end.
    pub runs: NonZeroU32,
    /// Every Miner's class. With `None`, the classes take turns.
    pub class: Option<Class>,
    /// Every Miner's starting item.
    pub item: Item,
    /// The game's difficulty curve.
    pub curve: Curve,
    /// Picks the game: token `t` has the hash `keccak(seed ‖ t)`, of 8 and 32 big-endian bytes.
    pub seed: u64,
}

impl Simulation {
    /// Plays the game, on rayon's threads if the `parallel` feature is on.
    ///
    /// Whichever thread finishes a batch of runs tells `on_progress` how many were in it.
    pub fn play(&self, on_progress: impl Fn(u32) + Sync) -> Report {
        let runs = self.runs.get();
        let play_batch = |batch: u32| {
            let done = batch * BATCH;
            let count = BATCH.min(runs - done);
            let report = self.play_tokens(done + 1..=done + count);
            on_progress(count);
            report
        };
        let batches = 0..runs.div_ceil(BATCH);
        #[cfg(feature = "parallel")]
        let report = batches.into_par_iter().map(play_batch).reduce_with(Report::followed_by);
        #[cfg(not(feature = "parallel"))]
        let report = batches.map(play_batch).reduce(Report::followed_by);
        report.expect("there is at least one run")
    }

    fn play_tokens(&self, ids: RangeInclusive<u32>) -> Report {
        let chambers = usize::from(LAST_CHAMBER);
        let minted: Vec<_> = (u64::from(*ids.start())..=u64::from(*ids.end()) + chambers as u64)
            .map(|id| hashes::token_hash(&keccak, &self.seed.to_be_bytes(), id))
            .collect();

        let mut report = Report::new();
        for (id, hashes) in ids.zip(minted.windows(1 + chambers)) {
            let class = self.class.unwrap_or(Class::ALL[(id - 1) as usize % Class::ALL.len()]);
            let choices = Choices { class, item: self.item, ..Choices::default() };
            let run = Run::spawn(keccak, hashes[0], choices, self.curve);
            report.record(id, class, Fate::of(run, &hashes[1..]));
        }
        report
    }
}

fn keccak(bytes: &[u8]) -> Hash {
    Keccak256::digest(bytes).into()
}
