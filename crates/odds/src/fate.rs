//! How one run ends.

use std::fmt;

use dungeon_miners_engine::{Encounter, Event, Hash, Keccak, Run, Status};

/// What killed a Miner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// The monster, trap or curse that it met.
    Encounter(Encounter),
    /// An earlier chamber's curse, before it could meet anything.
    LingeringCurse,
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Encounter(encounter) => encounter.name(),
            Self::LingeringCurse => "Lingering curse",
        })
    }
}

pub(crate) enum Fate {
    Escaped,
    Died { chamber: u8, cause: Cause },
}

impl Fate {
    /// Plays `run` to its end. `later` holds a token hash for every chamber.
    pub(crate) fn of(mut run: Run<impl Keccak>, later: &[Hash]) -> Self {
        for hash in later {
            let mut cause = Cause::LingeringCurse;
            run.enter_and_tell(hash, &mut |event| {
                if let Event::Met(encounter) = event {
                    cause = Cause::Encounter(encounter);
                }
            });
            if run.miner().status == Status::Dead {
                return Self::Died { chamber: run.miner().chamber, cause };
            }
        }
        Self::Escaped
    }
}
