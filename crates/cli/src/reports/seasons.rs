//! The reports of `close`, `sponsor` and `shut-down`, and what other commands tell of seasons.

use dungeon_miners_client::{Snapshot, Win};
use serde::Serialize;

use super::{Wei, reports};

reports!(Close, Gift, ShutDown);

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Close {
    Closed(Closed),
    Finale { season: u32, winners: Vec<WinRecord> },
}

#[derive(Serialize)]
pub struct Closed {
    pub season: u32,
    pub last_id: u64,
    pub round: Option<u64>,
}

#[derive(Serialize)]
pub struct Gift {
    pub amount: Wei,
    /// Whether an earlier run paid it.
    pub earlier: bool,
}

#[derive(Serialize)]
pub struct ShutDown {
    pub shut_down: bool,
}

#[derive(Serialize)]
pub struct WinRecord {
    id: u64,
    first: Wei,
    second_id: u64,
    second: Wei,
    claimed: bool,
}

impl From<Win> for WinRecord {
    fn from(Win { id, first, second_id, second, is_claimed, .. }: Win) -> Self {
        Self { id, first: first.into(), second_id, second: second.into(), claimed: is_claimed }
    }
}

/// Where the seasons stand. Times are Unix times.
#[derive(Serialize)]
pub struct Seasons {
    open: u32,
    lull: u32,
    last_mint_at: Option<u64>,
    closes_at: Option<u64>,
    finales: u32,
    shut_down_at: Option<u64>,
    shut_down: bool,
}

impl Seasons {
    pub fn of(at: &Snapshot) -> Option<Self> {
        Some(Self {
            open: at.season()?,
            lull: at.lull,
            last_mint_at: Some(at.books.counts.last_mint).filter(|&time| time != 0),
            closes_at: at.closes_at(),
            finales: at.books.counts.finales,
            shut_down_at: at.books.shut_down_at,
            shut_down: at.is_shut_down(),
        })
    }
}
