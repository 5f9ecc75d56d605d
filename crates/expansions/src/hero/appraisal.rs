//! A training's chance of success, and its grade.

use dungeon_miners_engine::named_enum;

named_enum! {
    /// How promising a training is, best first.
    Grade {
        AA = "AA",
        A = "A",
        B = "B",
        C = "C",
        /// Clients warn.
        D = "D",
        /// Clients ask before they train.
        E = "E",
    }
}

/// The least chance for each grade, in percent, and its message.
const GRADES: [(u8, &str); 6] = [
    (80, "Treasure at every turn. Go now."),
    (60, "The odds are with you."),
    (40, "It could go either way."),
    (20, "Slim pickings, but worth a look."),
    (5, "A long shot. Try another dungeon."),
    (0, "Next to nothing here for this hero."),
];

impl Grade {
    /// The least chance that earns it.
    pub const fn least_percent(self) -> u8 {
        GRADES[self as usize].0
    }

    /// A few words for the player.
    pub const fn message(self) -> &'static str {
        GRADES[self as usize].1
    }
}

/// The chance that a training raises a hero's power, as an exact fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appraisal {
    /// The numerator.
    pub chance: u64,
    /// The denominator, which is at most 2^40.
    pub out_of: u64,
}

impl Appraisal {
    /// The best grade that it earns.
    pub fn grade(self) -> Grade {
        let earns = |grade: &Grade| {
            self.chance.saturating_mul(100)
                >= self.out_of.saturating_mul(grade.least_percent().into())
        };
        Grade::ALL.into_iter().find(earns).unwrap_or(Grade::E)
    }

    /// From 0 to 1.
    pub fn probability(self) -> f64 {
        self.chance as f64 / self.out_of as f64
    }
}
