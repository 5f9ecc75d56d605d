//! Whether a Stylus program runs.

use std::fmt;

/// Whether a program runs. `Display` completes "the program …".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Life {
    /// It runs.
    Active {
        /// Until it expires.
        seconds_left: u64,
    },
    /// Nobody kept it alive.
    Expired,
    /// The chain has moved to a newer version of Stylus.
    Outdated,
    /// It is no program, or one that has never run.
    NeverActivated,
}

impl Life {
    /// How long it has until it expires, if it runs.
    pub fn seconds_left(self) -> Option<u64> {
        match self {
            Self::Active { seconds_left } => Some(seconds_left),
            _ => None,
        }
    }
}

impl fmt::Display for Life {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Active { .. } => "is active",
            Self::Expired => "has expired",
            Self::Outdated => "was stopped by an upgrade of Stylus",
            Self::NeverActivated => "was never activated",
        })
    }
}
