//! Expeditions: timed tasks that earn resources, the upgrades that those buy, and the lottery.

mod item;
mod lottery;
mod outfit;
mod task;

pub use item::Item;
pub use lottery::{Prize, Relic, UPGRADE_PERCENT};
pub use outfit::{Asset, Outfit, Rarity};
pub use task::{Forecast, Haul, MILLION, Task};

/// The tools cool down whenever this many more tasks have ended.
pub const TASKS_PER_COOLDOWN: u32 = 10;

/// For how long they do.
pub const COOLDOWN_SECONDS: u64 = 24 * 60 * 60;

/// When the tools are cool again, if the last of a Miner's `tasks` ends at `ends_at`. Else 0.
pub const fn cools_until(tasks: u32, ends_at: u64) -> u64 {
    if tasks > 0 && tasks.is_multiple_of(TASKS_PER_COOLDOWN) {
        ends_at.saturating_add(COOLDOWN_SECONDS)
    } else {
        0
    }
}
