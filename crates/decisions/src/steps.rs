//! Which Miners a seal moves, and in what order that is told.

use dungeon_miners_engine::ledger::Entry;
use dungeon_miners_engine::outlook::season_index;
use dungeon_miners_engine::season::Close;
use dungeon_miners_engine::{Chamber, LAST_CHAMBER, Log};

/// The chambers that a token's hash or a season's finale opens, each with its Miner's id.
///
/// They come in the order of the hashes that open them, and for each hash the deepest first.
/// `log_of` gives a Miner's run, or nothing to leave that Miner out.
pub fn caused_by(
    entry: Entry,
    closes: &[Close],
    log_of: impl Fn(u64) -> Option<Log>,
) -> Vec<(u64, Chamber)> {
    // The newest Miner that moves, its season's index, and how many hashes come.
    let (newest, season, hashes) = match entry {
        Entry::Token(id) => (id.saturating_sub(1), season_index(closes, id), 1),
        Entry::Finale(season) => {
            let index = (season as usize).wrapping_sub(1);
            (closes.get(index).map_or(0, |close| close.last_id), index, LAST_CHAMBER.into())
        }
    };
    let moved = (newest.saturating_sub(LAST_CHAMBER.into()) + 1..=newest)
        .filter(|&id| season_index(closes, id) == season);
    let chambers = |id: u64| {
        let all = log_of(id).into_iter().flat_map(|log| log.chambers);
        all.skip((newest - id) as usize).take(hashes).map(move |chamber| (id, chamber))
    };
    let mut steps = Vec::from_iter(moved.flat_map(chambers));
    steps.sort_by_key(|(id, chamber)| id + u64::from(chamber.after.chamber));
    steps
}
