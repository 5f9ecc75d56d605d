//! The lines of `keeper`, and the kinds of trouble that it and `watch` name.

use alloy_primitives::{Address, B256};
use dungeon_miners_client::Error;
use serde::Serialize;

use super::seasons::Closed;
use super::watch::Sealed;
use super::{PayoutRecord, Receipt, reports};

reports!(Entry);

#[derive(Serialize)]
pub struct Entry {
    pub time: String,
    pub level: &'static str,
    #[serde(flatten)]
    pub event: Event,
    #[serde(flatten)]
    pub receipt: Option<Receipt>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Listening { url: String },
    Started { game: Address, account: Address },
    Sending { transaction: B256, nonce: u64 },
    Sealed(Sealed),
    Closed(Closed),
    Finale { season: u32 },
    LeftToOwner { id: u64, owner: Address },
    Paid { claim: PayoutRecord },
    Renewed { program: &'static str, seconds_left: Option<u64> },
    RoundSaved { round: u64 },
    Note { message: String },
    Trouble { kind: Kind, message: String },
    Recovered { kind: Kind },
    Stopped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Kind {
    LowFunds,
    SpendingCap,
    EndpointDown,
    EndpointStale,
    RelayDown,
    NearExpiry,
    ProgramStopped,
    SlowClock,
    RoundOverdue,
    Failure,
}

impl Kind {
    pub const ALL: [(Self, &str); 10] = [
        (Self::LowFunds, "low_funds"),
        (Self::SpendingCap, "spending_cap"),
        (Self::EndpointDown, "endpoint_down"),
        (Self::EndpointStale, "endpoint_stale"),
        (Self::RelayDown, "relay_down"),
        (Self::NearExpiry, "near_expiry"),
        (Self::ProgramStopped, "program_stopped"),
        (Self::SlowClock, "slow_clock"),
        (Self::RoundOverdue, "round_overdue"),
        (Self::Failure, "failure"),
    ];
}

impl From<Kind> for &str {
    fn from(kind: Kind) -> Self {
        Kind::ALL[kind as usize].1
    }
}

impl From<&Error> for Kind {
    fn from(error: &Error) -> Self {
        match error {
            Error::TooLittleEth { .. } => Self::LowFunds,
            Error::OverBudget { .. } => Self::SpendingCap,
            Error::NoAnswer { .. } | Error::Garbled { .. } | Error::NodeRefused(_) => {
                Self::EndpointDown
            }
            Error::NoRelay { .. } => Self::RelayDown,
            Error::Stopped { .. } => Self::ProgramStopped,
            Error::Unconfirmed { reason, .. } => Self::from(&**reason),
            _ => Self::Failure,
        }
    }
}
