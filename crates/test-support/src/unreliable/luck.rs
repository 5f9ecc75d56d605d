//! Drawing faults, and counting those that strike.

use std::collections::BTreeMap;

#[derive(Default)]
pub struct Luck {
    pub dice: fastrand::Rng,
    pub strikes: BTreeMap<&'static str, u64>,
}

impl Luck {
    /// A fault that is off draws nothing, so it leaves the others' draws as they are.
    pub fn by_chance(&mut self, fault: &'static str, chance: f64) -> bool {
        let strikes = chance > 0.0 && self.dice.f64() < chance;
        self.when(fault, strikes)
    }

    pub fn when(&mut self, fault: &'static str, strikes: bool) -> bool {
        if strikes {
            *self.strikes.entry(fault).or_default() += 1;
        }
        strikes
    }
}
