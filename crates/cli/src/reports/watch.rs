//! The lines of `watch`.

use alloy_primitives::Address;
use dungeon_miners_client::Step;
use dungeon_miners_engine::Status;
use serde::Serialize;

use super::game::{Claim, OutOfDateRecord};
use super::keeper::Kind;
use super::seasons::{Seasons, WinRecord};
use super::{StandingRecord, Wei, reports};
use crate::text::story;

reports!(Line);

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Line {
    Watching {
        block: u64,
        supply: u64,
        pot: Wei,
        seasons: Option<Seasons>,
    },
    Mint {
        id: u64,
        owner: Address,
        class: &'static str,
        item: &'static str,
    },
    Chamber(StepRecord),
    Death(StepRecord),
    Escape(StepRecord),
    Standing {
        id: u64,
        #[serde(flatten)]
        standing: StandingRecord,
    },
    SeasonClosed {
        season: u32,
        last_id: u64,
    },
    Finale {
        season: u32,
    },
    Won(WinRecord),
    ShutDown,
    Gift {
        sponsor: Address,
        amount: Wei,
    },
    Claim(Claim),
    ClaimSent {
        id: u64,
    },
    SealSent(Sealed),
    FinaleSent {
        season: u32,
    },
    LeftToOwner {
        id: u64,
        owner: Address,
    },
    Reorganised {
        from_id: u64,
    },
    RoundSaved {
        round: u64,
    },
    Trouble {
        kind: Kind,
        message: String,
    },
    Disconnected {
        kind: Kind,
        message: String,
    },
    Reconnected,
    OutOfDate(OutOfDateRecord),
    UpToDate,
}

#[derive(Serialize)]
pub struct StepRecord {
    id: u64,
    owner: Address,
    chamber: u8,
    encounter: &'static str,
    hp: u16,
    story: String,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Sealed {
    Token { id: u64 },
    Action { expansion: &'static str, sealed_block: u64 },
}

impl From<&Step> for Line {
    fn from(step @ Step { token, chamber, .. }: &Step) -> Self {
        let record = StepRecord {
            id: token.id,
            owner: token.owner,
            chamber: chamber.after.chamber,
            encounter: chamber.encounter.name(),
            hp: chamber.after.hp,
            story: story::summary(chamber),
        };
        match step.status() {
            Status::Dead => Self::Death(record),
            Status::Escaped => Self::Escape(record),
            Status::Exploring | Status::Arriving => Self::Chamber(record),
        }
    }
}
