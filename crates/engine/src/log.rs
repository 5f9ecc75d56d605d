//! A run's whole history, for clients that tell its story.

use alloc::vec::Vec;

use crate::{Choices, Curve, Encounter, Event, Hash, Keccak, Miner, Run, Strike};

/// A run from its spawn to where it stands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Log {
    /// The Miner before the first chamber.
    pub spawn: Miner,
    /// Each chamber that it entered.
    pub chambers: Vec<Chamber>,
}

/// What happened in one chamber.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chamber {
    /// What the chamber held, even if a lingering curse killed the Miner on its threshold.
    pub encounter: Encounter,
    /// All that happened, in order.
    pub events: Vec<Event>,
    /// The Miner afterwards. Its `chamber` is this chamber's number.
    pub after: Miner,
}

impl Log {
    /// Replays a token against the hashes minted after it. Those past the run's end are not read.
    pub fn replay(
        keccak: impl Keccak,
        hash: Hash,
        choices: Choices,
        curve: Curve,
        later: impl IntoIterator<Item = Hash>,
    ) -> Self {
        let mut run = Run::spawn(keccak, hash, choices, curve);
        let mut log = Self { spawn: *run.miner(), chambers: Vec::new() };
        let mut later = later.into_iter();
        while !run.is_over()
            && let Some(next) = later.next()
        {
            let mut events = Vec::new();
            if let Some(encounter) = run.enter_and_tell(&next, &mut |event| events.push(event)) {
                log.chambers.push(Chamber { encounter, events, after: *run.miner() });
            }
        }
        log
    }

    /// The Miner as it now stands.
    pub fn miner(&self) -> &Miner {
        self.chambers.last().map_or(&self.spawn, |chamber| &chamber.after)
    }

    /// The Miner at its spawn, and after each chamber.
    pub fn states(&self) -> impl Iterator<Item = &Miner> {
        core::iter::once(&self.spawn).chain(self.chambers.iter().map(|chamber| &chamber.after))
    }
}

impl Chamber {
    /// Whether the Miner lived to meet the encounter.
    pub fn was_met(&self) -> bool {
        self.events.contains(&Event::Met(self.encounter))
    }

    /// The blows of this chamber's battle, if it held one.
    pub fn strikes(&self) -> impl Iterator<Item = &Strike> {
        self.events.iter().filter_map(|event| match event {
            Event::Struck(strike) => Some(strike),
            _ => None,
        })
    }
}
