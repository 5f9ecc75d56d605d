//! What happened in a simulated game.

use std::{cmp::Reverse, collections::BTreeMap};

use dungeon_miners_engine::{Class, LAST_CHAMBER, prize::Price};

use crate::{Cause, Odds, Prizes, fate::Fate};

const CLASSES: usize = Class::ALL.len();
/// The spawn, and each chamber.
const STAGES: usize = 1 + LAST_CHAMBER as usize;

/// The outcome of a [`Simulation`](crate::Simulation).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    runs_by_class: [u32; CLASSES],
    escapes_by_class: [u32; CLASSES],
    deaths_by_chamber: [u32; STAGES],
    deaths_by_cause: BTreeMap<Cause, u32>,
    /// Token ids, in order.
    escapees: Vec<u32>,
}

impl Report {
    /// The escapes among all runs.
    pub fn odds(&self) -> Odds {
        Odds::new(self.escapes_by_class.iter().sum(), self.runs_by_class.iter().sum())
            .expect("a simulation has at least one run")
    }

    /// The escapes of each class that played.
    pub fn odds_by_class(&self) -> impl Iterator<Item = (Class, Odds)> {
        Class::ALL.into_iter().filter_map(|class| {
            let index = class as usize;
            Some((class, Odds::new(self.escapes_by_class[index], self.runs_by_class[index])?))
        })
    }

    /// How many Miners were alive at the spawn, and after each chamber from 1 to 46.
    pub fn survivors(&self) -> [u32; STAGES] {
        let mut alive = self.odds().runs();
        self.deaths_by_chamber.map(|deaths| {
            alive -= deaths;
            alive
        })
    }

    /// How many Miners each cause killed, deadliest first.
    pub fn deaths(&self) -> Vec<(Cause, u32)> {
        let mut deaths = Vec::from_iter(self.deaths_by_cause.clone());
        deaths.sort_by_key(|&(_, count)| Reverse(count));
        deaths
    }

    /// What a beacon game pays at this `price`, as one season. `None` if none escaped.
    pub fn prizes(&self, price: Price) -> Option<Prizes> {
        Prizes::won_by(&self.escapees, self.odds().runs(), price)
    }

    pub(crate) fn new() -> Self {
        Self {
            runs_by_class: [0; _],
            escapes_by_class: [0; _],
            deaths_by_chamber: [0; _],
            deaths_by_cause: BTreeMap::new(),
            escapees: Vec::new(),
        }
    }

    pub(crate) fn record(&mut self, id: u32, class: Class, fate: Fate) {
        self.runs_by_class[class as usize] += 1;
        match fate {
            Fate::Escaped => {
                self.escapes_by_class[class as usize] += 1;
                self.escapees.push(id);
            }
            Fate::Died { chamber, cause } => {
                self.deaths_by_chamber[usize::from(chamber)] += 1;
                *self.deaths_by_cause.entry(cause).or_default() += 1;
            }
        }
    }

    /// Joins the report of the tokens that come next.
    pub(crate) fn followed_by(mut self, next: Self) -> Self {
        fn add<const N: usize>(sums: &mut [u32; N], counts: [u32; N]) {
            sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count);
        }
        add(&mut self.runs_by_class, next.runs_by_class);
        add(&mut self.escapes_by_class, next.escapes_by_class);
        add(&mut self.deaths_by_chamber, next.deaths_by_chamber);
        for (cause, count) in next.deaths_by_cause {
            *self.deaths_by_cause.entry(cause).or_default() += count;
        }
        self.escapees.extend(next.escapees);
        self
    }
}
