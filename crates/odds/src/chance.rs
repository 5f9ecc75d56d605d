//! One Miner's chance of escape.

use std::{cell::RefCell, num::NonZeroU32};

use dungeon_miners_engine::{Class, Curve, Hash, Item, Keccak, Miner, Status};
use fastrand::Rng;

use crate::{Odds, escapes};

/// Enough runs for [`escape_chance`] to come within half a percentage point, 95 times in 100.
pub const CHANCE_RUNS: NonZeroU32 = NonZeroU32::new(50_000).unwrap();

/// The chance of a Miner that is not yet minted, from a table of a million runs for each choice.
pub fn starting_odds(class: Class, item: Item, curve: Curve) -> Odds {
    let escaped = escapes::ESCAPES[curve as usize][class as usize][item as usize];
    Odds::new(escaped, escapes::RUNS).expect("the table counts escapes among its runs")
}

/// Plays the rest of `miner`'s run `runs` times over, on the calling thread.
///
/// An arriving Miner spawns afresh each time. A dead or escaped one has no run left: `None`.
pub fn escape_chance(miner: &Miner, curve: Curve, runs: NonZeroU32, seed: u64) -> Option<Odds> {
    if matches!(miner.status, Status::Dead | Status::Escaped) {
        return None;
    }
    let dice = Dice(RefCell::new(Rng::with_seed(seed)));
    Some(Odds::count(runs, || {
        let mut miner = match miner.status {
            Status::Arriving => Miner::spawn(&dice.roll(), miner.choices()),
            _ => *miner,
        };
        while miner.status == Status::Exploring {
            miner.enter(&dice.roll(), curve, &dice, &mut |_| {});
        }
        miner.status == Status::Escaped
    }))
}

/// Stands in for hashes that do not exist yet. No run hashes the same bytes twice, so fresh random
/// bytes give the same odds as Keccak in a fraction of the time.
struct Dice(RefCell<Rng>);

impl Dice {
    fn roll(&self) -> Hash {
        let mut rng = self.0.borrow_mut();
        let mut hash = Hash::default();
        for word in hash.as_chunks_mut().0 {
            *word = rng.u64(..).to_le_bytes();
        }
        hash
    }
}

impl Keccak for Dice {
    fn hash(&self, _: &[u8]) -> Hash {
        self.roll()
    }
}
