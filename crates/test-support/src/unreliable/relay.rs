//! A drand relay that stands before the devnet's own.

use std::collections::BTreeMap;
use std::sync::Mutex;

use dungeon_miners_drand::DEV;
use serde::Deserialize;
use serde_json::Value;

use crate::unreliable::Reply;
use crate::unreliable::luck::Luck;
use crate::unreliable::server::try_get;

const LATE_ROUNDS: u64 = 2;

/// One way in which a relay fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum RelayFault {
    /// HTTP 503.
    Unavailable,
    /// HTTP 404.
    NotFound,
    /// No answer, for as long as the asker waits.
    Hang,
    /// It has each round only when the devnet has two more.
    Late,
    /// The round's number, with the signature of the round before.
    FalseSignature,
    /// The whole of the round before.
    WrongRound,
    /// HTTP 200, with a web page.
    Garbage,
}

impl RelayFault {
    /// Each of them.
    pub const ALL: [Self; 7] = [
        Self::Unavailable,
        Self::NotFound,
        Self::Hang,
        Self::Late,
        Self::FalseSignature,
        Self::WrongRound,
        Self::Garbage,
    ];

    fn name(self) -> &'static str {
        match self {
            Self::Unavailable => "relay 503",
            Self::NotFound => "relay 404",
            Self::Hang => "relay hang",
            Self::Late => "relay late",
            Self::FalseSignature => "relay false signature",
            Self::WrongRound => "relay wrong round",
            Self::Garbage => "relay garbage",
        }
    }
}

/// The default has none.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RelayFaults {
    /// The same seed and the same requests, in order, get the same draws.
    pub seed: u64,
    /// A request that fails does so in one of these ways.
    pub kinds: Vec<RelayFault>,
    /// That a request fails, from 0 to 1.
    pub chance: f64,
}

impl RelayFaults {
    /// Every request fails in this way.
    pub fn always(kind: RelayFault) -> Self {
        Self { seed: 0, kinds: vec![kind], chance: 1.0 }
    }

    /// One request in five fails, in any way.
    pub fn all(seed: u64) -> Self {
        Self { seed, kinds: RelayFault::ALL.into(), chance: 0.2 }
    }
}

pub struct Relay {
    upstream: String,
    state: Mutex<(RelayFaults, Luck)>,
}

impl Relay {
    pub fn new(devnet: &str) -> Self {
        Self { upstream: format!("{devnet}/{}", DEV.chain_hash), state: Mutex::default() }
    }

    pub fn set(&self, new: RelayFaults) {
        let (faults, luck) = &mut *self.state.lock().unwrap();
        (luck.dice, *faults) = (fastrand::Rng::with_seed(new.seed), new);
    }

    pub fn strikes(&self) -> BTreeMap<&'static str, u64> {
        self.state.lock().unwrap().1.strikes.clone()
    }

    /// Serves `…/public/ROUND` and `…/public/latest`.
    pub fn answer(&self, path: &str) -> Reply {
        let not_found = Reply::Http(404, "Not Found");
        let Some((_, round)) = path.rsplit_once("/public/") else { return not_found };
        let before = |answer: &Value| self.round(answer["round"].as_u64()?.checked_sub(1)?);
        let answer = match self.draw() {
            None => self.round(round),
            Some(RelayFault::Unavailable) => return Reply::Http(503, "Service Unavailable"),
            Some(RelayFault::NotFound) => return not_found,
            Some(RelayFault::Hang) => return Reply::Hang,
            Some(RelayFault::Garbage) => {
                return Reply::Http(200, "<h1>Sign in to this network</h1>");
            }
            Some(RelayFault::Late) => self.late(round),
            Some(RelayFault::WrongRound) => self.round(round).as_ref().and_then(before),
            Some(RelayFault::FalseSignature) => self.round(round).and_then(|mut answer| {
                answer["signature"] = before(&answer)?["signature"].take();
                Some(answer)
            }),
        };
        answer.map_or(Reply::Http(425, "Too Early"), Reply::Json)
    }

    fn draw(&self) -> Option<RelayFault> {
        let (faults, luck) = &mut *self.state.lock().unwrap();
        let kind = *luck.dice.choice(&faults.kinds)?;
        luck.by_chance(kind.name(), faults.chance).then_some(kind)
    }

    fn late(&self, round: &str) -> Option<Value> {
        let newest = self.round("latest")?["round"].as_u64()?.saturating_sub(LATE_ROUNDS);
        self.round(Some(round.parse().unwrap_or(newest)).filter(|&round| round <= newest)?)
    }

    fn round(&self, round: impl std::fmt::Display) -> Option<Value> {
        try_get(&format!("{}/public/{round}", self.upstream))
    }
}
