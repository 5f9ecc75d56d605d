//! The four tasks: how long each takes, and what it brings back.

use dungeon_miners_engine::{Hash, named_enum};

use super::Outfit;
use crate::{Goods, Resource, pick, point};

/// The scale of a ticket's chance, and of a task's expected worth.
pub const MILLION: u32 = 1_000_000;

named_enum! {
    /// What a Miner can be sent to do.
    Task {
        BasicExtraction = "Basic Extraction",
        AdvancedExtraction = "Advanced Extraction",
        MasterExtraction = "Master Extraction",
        TreasureHunt = "Treasure Hunt",
    }
}

/// A task before any boost. Its arrays are in the order of [`Resource`].
struct Terms {
    hours: u32,
    /// In hundredths, for each point of power.
    amounts: [u32; 4],
    /// In tenths.
    weights: [u32; 4],
    /// Luck favours this resource and the dearer ones, at the cost of the rest.
    lucky_from: Resource,
    /// In hundredths of a percent.
    ticket_chance: u32,
}

const TERMS: [Terms; 4] = [
    Terms {
        hours: 4,
        amounts: [100, 100, 0, 0],
        weights: [800, 200, 0, 0],
        lucky_from: Resource::Silver,
        ticket_chance: 0,
    },
    Terms {
        hours: 6,
        amounts: [110, 80, 20, 0],
        weights: [600, 350, 45, 0],
        lucky_from: Resource::Silver,
        ticket_chance: 50,
    },
    Terms {
        hours: 8,
        amounts: [120, 75, 30, 0],
        weights: [500, 400, 95, 0],
        lucky_from: Resource::Silver,
        ticket_chance: 50,
    },
    Terms {
        hours: 12,
        amounts: [130, 100, 30, 25],
        weights: [400, 380, 150, 50],
        lucky_from: Resource::Gold,
        ticket_chance: 100,
    },
];

/// No boost makes a task shorter than this percentage of its hours.
const LEAST_TIME_PERCENT: u32 = 30;

/// No luck makes a ticket likelier than this percentage of its chance.
const MOST_TICKET_PERCENT: u32 = 200;

impl Task {
    /// What this task holds for a Miner with `outfit`.
    pub fn forecast(self, outfit: Outfit) -> Forecast {
        let terms = &TERMS[self as usize];
        let (luck, power) = (outfit.resource_luck(), outfit.power());
        let time_percent = (100 - outfit.time_boost()).max(LEAST_TIME_PERCENT);
        let ticket_percent = (100 + outfit.ticket_luck()).min(MOST_TICKET_PERCENT);
        Forecast {
            seconds: terms.hours * 3_600 * time_percent / 100,
            weights: Resource::ALL.map(|resource| {
                let percent = if resource >= terms.lucky_from { 100 + luck } else { 100 - luck };
                terms.weights[resource as usize] * percent
            }),
            amounts: Goods(terms.amounts.map(|amount| amount * power)),
            ticket_chance: terms.ticket_chance * ticket_percent,
        }
    }
}

/// A task's time and odds for one outfit. The draw is made from these very numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forecast {
    /// How long it takes.
    pub seconds: u32,
    /// Each resource is drawn in proportion to its weight.
    pub weights: [u32; 4],
    /// How much of each resource the Miner gets, if that one is drawn.
    pub amounts: Goods,
    /// The chance of a ticket as well, out of a [`MILLION`].
    pub ticket_chance: u32,
}

/// What a task brings back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Haul {
    /// The one resource.
    pub resource: Resource,
    /// How much of it, in hundredths.
    pub amount: u32,
    /// Whether a lottery ticket came too.
    pub ticket: bool,
}

impl Forecast {
    /// The sum of the weights.
    pub fn total_weight(&self) -> u32 {
        self.weights.iter().sum()
    }

    /// The mean worth of a haul, without its ticket, in millionths, rounded down.
    pub fn worth(&self) -> u64 {
        let weighted = self.amounts.iter().map(|(resource, amount)| {
            u64::from(self.weights[resource as usize]) * u64::from(amount * resource.worth())
        });
        weighted.sum::<u64>() * u64::from(MILLION / 100) / u64::from(self.total_weight().max(1))
    }

    /// The haul that a roll gives.
    pub fn haul(&self, roll: &Hash) -> Haul {
        let drawn = pick(&self.weights, point(roll, 0, self.total_weight()));
        Haul {
            resource: Resource::ALL[drawn],
            amount: self.amounts.0[drawn],
            ticket: point(roll, 1, MILLION) < self.ticket_chance,
        }
    }
}
