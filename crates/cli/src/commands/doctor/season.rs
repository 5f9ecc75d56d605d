//! What `doctor` says of a game's season and its money.

use console::style;
use dungeon_miners_client::health::Progress;

use crate::output::Output;
use crate::text::format::{self, duration, eth};

/// A keeper or a player seals a round long before it has waited for this many seconds.
const LONG_WAIT: u64 = 3_600;

pub fn tell(progress @ Progress { at, now, balance, reserved, .. }: &Progress, out: Output) {
    let row = |name, text| out.say(format_args!("{} {text}", style(format!("{name:<11}")).bold()));
    if let Some(season) = at.season() {
        let state = match at.closes_at() {
            _ if at.is_shut_down() => "was ended by a shutdown".to_owned(),
            Some(time) if time <= *now => "can be closed".to_owned(),
            Some(time) => {
                format!("can be closed in {}, if nobody mints", duration((time - now) as f64))
            }
            None => "has no Miner yet".to_owned(),
        };
        row("season", format!("{season} {state}. The lull is {}", format::period(at.lull.into())));
    }
    let verb = if progress.is_covered() { "covers" } else { "is short of" };
    row(
        "balance",
        format!("{} {verb} the {} that the books reserve", eth(*balance), eth(*reserved)),
    );
}

/// What somebody should do for the game to move on.
pub fn chores(progress: &Progress) -> Vec<String> {
    let closable = progress.at.season().zip(progress.closable_for()).map(|(season, seconds)| {
        format!(
            "Season {season}'s lull ended {} ago, and nobody has closed it. Run `dungeon-miners \
             close`, or a keeper, so that its last Miners finish.",
            duration(seconds as f64)
        )
    });
    let waited = progress.sealable_for().filter(|&seconds| seconds > LONG_WAIT);
    let unsealed = waited.zip(progress.at.books.shut_down_at).map(|(seconds, time)| {
        format!("A round has waited {} for its seal. {}.", duration(seconds as f64), deadline(time))
    });
    closable.into_iter().chain(unsealed).collect()
}

/// What to do about a round that lets the game be shut down from `time` on.
pub fn deadline(time: u64) -> String {
    format!(
        "Run `dungeon-miners seal`. Until it is sealed, anyone can shut the game down from {}",
        format::date(time)
    )
}
