//! The report of `doctor`.

use alloy_primitives::Address;
use dungeon_miners_client::health::{Checkup, Life, Origin, ProgramHealth, Progress, RelayHealth};
use dungeon_miners_programs::THIS_RELEASE;
use serde::Serialize;

use super::seasons::Seasons;
use super::{Receipt, Wei, reports};

reports!(Health);

#[derive(Serialize)]
pub struct Health {
    release: &'static str,
    healthy: bool,
    activations_paused: bool,
    programs: Vec<Program>,
    seasons: Option<SeasonsHealth>,
    funds: Option<Funds>,
    relays: Vec<Relay>,
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Relay {
    /// Only its origin, since the rest may be an API key.
    url: String,
    serves: bool,
}

#[derive(Serialize)]
struct SeasonsHealth {
    #[serde(flatten)]
    seasons: Seasons,
    can_close: bool,
    unsealed_seconds: Option<u64>,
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

impl Health {
    pub fn new(checkup: &Checkup, warnings: Vec<String>) -> Self {
        let relay =
            |(url, state): &RelayHealth| Relay { url: url.to_string(), serves: state.is_ok() };
        Self {
            release: THIS_RELEASE,
            healthy: checkup.fault.is_none(),
            activations_paused: checkup.activations_paused,
            programs: checkup.programs.iter().map(Program::from).collect(),
            seasons: checkup.progress.as_ref().and_then(SeasonsHealth::of),
            funds: checkup.progress.map(|progress| Funds {
                balance: progress.balance.into(),
                reserved: progress.reserved.into(),
                covered: progress.is_covered(),
            }),
            relays: checkup.relays.iter().map(relay).collect(),
            warnings,
        }
    }
}

impl SeasonsHealth {
    fn of(progress: &Progress) -> Option<Self> {
        Some(Self {
            seasons: Seasons::of(&progress.at)?,
            can_close: progress.closable_for().is_some(),
            unsealed_seconds: progress.sealable_for(),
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
