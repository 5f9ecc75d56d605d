//! The report of `doctor`.

use alloy_primitives::Address;
use dungeon_miners_client::health::{Checkup, Life, Origin, ProgramHealth, Progress};
use dungeon_miners_programs::THIS_RELEASE;
use serde::Serialize;

use super::{Receipt, Wei, reports};

reports!(Health);

#[derive(Serialize)]
pub struct Health {
    release: &'static str,
    healthy: bool,
    activations_paused: bool,
    programs: Vec<Program>,
    season: Option<Season>,
    funds: Option<Funds>,
}

#[derive(Serialize)]
struct Season {
    number: u32,
    lull: u32,
    closes_at: Option<u64>,
    can_close: bool,
    unsealed_seconds: Option<u64>,
    shut_down_at: Option<u64>,
    shut_down: bool,
}

#[derive(Serialize)]
struct Funds {
    balance: Wei,
    reserved: Wei,
    covered: bool,
}

#[derive(Serialize)]
struct Program {
    name: &'static str,
    address: Address,
    matches_release: bool,
    release: Option<&'static str>,
    origin: Option<&'static str>,
    state: &'static str,
    seconds_left: Option<u64>,
    cached: Option<bool>,
    renewal: Option<Receipt>,
}

impl From<&Checkup> for Health {
    fn from(checkup: &Checkup) -> Self {
        Self {
            release: THIS_RELEASE,
            healthy: checkup.fault.is_none() && checkup.unchecked().next().is_none(),
            activations_paused: checkup.activations_paused,
            programs: checkup.programs.iter().map(Program::from).collect(),
            season: checkup.progress.as_ref().and_then(Season::of),
            funds: checkup.progress.map(|progress| Funds {
                balance: progress.balance.into(),
                reserved: progress.reserved.into(),
                covered: progress.is_covered(),
            }),
        }
    }
}

impl Season {
    fn of(progress @ Progress { at, .. }: &Progress) -> Option<Self> {
        Some(Self {
            number: at.season()?,
            lull: at.lull,
            closes_at: at.closes_at(),
            can_close: progress.closable_for().is_some(),
            unsealed_seconds: progress.sealable_for(),
            shut_down_at: at.books.shut_down_at,
            shut_down: at.is_shut_down(),
        })
    }
}

impl From<&ProgramHealth> for Program {
    fn from(program: &ProgramHealth) -> Self {
        Self {
            name: program.name,
            address: program.address,
            matches_release: program.release.is_some(),
            release: program.release,
            origin: program.origin.as_ref().map(|origin| match origin {
                Origin::Standard => "standard",
                Origin::Unknown(_) => "unknown",
                _ => "other",
            }),
            state: match program.life {
                Life::Active { .. } => "active",
                Life::Expired => "expired",
                Life::Outdated => "outdated",
                Life::NeverActivated => "not_activated",
            },
            seconds_left: program.life.seconds_left(),
            cached: program.is_cached,
            renewal: program.renewal.as_ref().map(Receipt::from),
        }
    }
}
