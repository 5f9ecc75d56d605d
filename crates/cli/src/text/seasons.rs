//! Seasons, finales and the shutdown.

use dungeon_miners_client::{Snapshot, Win};
use dungeon_miners_decisions::freshness::may_miss_season;
use dungeon_miners_engine::ledger::{OVERDUE_SECONDS, SHUTDOWN_SECONDS};

use super::format::{self, eth};

pub const SHUT_DOWN: &str =
    "The game has been shut down for good. `dungeon-miners claim` collects prizes and refunds.";

/// A time to wait that may be long, rounded up: "45 s", "3 h 48 min", "2 days 23 h".
pub fn countdown(seconds: u64) -> String {
    let hours = seconds.div_ceil(3_600);
    match (hours / 24, hours % 24) {
        (..2, _) => format::wait(seconds),
        (days, 0) => format::count(days, "day"),
        (days, hours) => format!("{days} days {hours} h"),
    }
}

/// Where a game's seasons stand at the time `now`, in a sentence or a few.
pub fn standing(at: &Snapshot, now: u64) -> Vec<String> {
    let Some(season) = at.season() else { return Vec::new() };
    if at.is_shut_down() {
        return vec![SHUT_DOWN.to_owned()];
    }
    let quiet = countdown(now.saturating_sub(at.books.counts.last_mint));
    let open = match at.closes_at().map(|time| time.saturating_sub(now)) {
        None => format!("Season {season} begins with the next mint."),
        Some(0) => format!(
            "Season {season}: the last mint was {quiet} ago, so anybody can call its finale with `dungeon-miners close`."
        ),
        Some(left) => format!(
            "Season {season}: the last mint was {quiet} ago. Its finale can be called in {}, unless somebody mints.",
            countdown(left)
        ),
    };
    let closed = at.awaited_finale().map(|season| {
        format!("Season {season} is closed. `dungeon-miners close` puts its finale on the chain.")
    });
    closed.into_iter().chain([open]).chain(overdue(at, now)).collect()
}

/// A warning, if the game has waited so long for a round that a shutdown is near.
pub fn overdue(at: &Snapshot, now: u64) -> Option<String> {
    let left = at.books.shut_down_at?.saturating_sub(now);
    let when = if left == 0 { "now".to_owned() } else { format!("in {}", countdown(left)) };
    (left <= SHUTDOWN_SECONDS - OVERDUE_SECONDS).then(|| {
        format!(
            "The game has waited for a round for over 60 days. Unless `dungeon-miners seal` gets that, \
             anybody can end it {when} with `dungeon-miners shut-down`."
        )
    })
}

/// A warning for a mint, if the season may be closed before it lands.
pub fn near_deadline(at: &Snapshot, now: u64) -> Option<String> {
    let (season, closes_at) = (at.season()?, at.closes_at()?);
    let left = closes_at.saturating_sub(now);
    let when = if left == 0 { "now".to_owned() } else { format!("in {}", countdown(left)) };
    may_miss_season(closes_at, at.lull, now).then(|| {
        format!("anybody can close season {season} {when}, so this mint may open the next season instead")
    })
}

pub fn closed(season: u32, last_id: u64) -> String {
    format!("Season {season} is closed, with #{last_id} as its last Miner.")
}

pub fn finale(season: u32) -> String {
    format!("The finale of season {season}")
}

/// The words that follow a winner's name.
pub fn won(Win { first, second_id, second, .. }: Win) -> String {
    match first {
        0 => "gets furthest, but nothing was left to win.".to_owned(),
        _ => format!("wins {}. #{second_id} draws {}.", eth(first), eth(second)),
    }
}
