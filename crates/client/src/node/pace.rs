//! Keeping within a rate limit that no endpoint states.

use std::sync::Mutex;
use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use crate::locked;

/// The gap between calls after a limit is met. The least suits ten calls a second.
const FIRST_GAP: Duration = Duration::from_millis(110);
const MAX_GAP: Duration = Duration::from_secs(2);

/// The gap between calls, which is none until a limit is met, and when the next may go.
#[derive(Default)]
pub(super) struct Pace(Mutex<(Duration, Option<Instant>)>);

impl Pace {
    /// Waits for the turn of a request with this many calls.
    pub async fn wait_for(&self, calls: usize) {
        let turn = {
            let (gap, next) = &mut *locked(&self.0);
            let turn = next.filter(|&next| next > Instant::now());
            *next = Some(turn.unwrap_or_else(Instant::now) + *gap * calls as u32);
            turn
        };
        if let Some(turn) = turn {
            sleep_until(turn).await;
        }
    }

    pub fn slow_down(&self, asked_wait: Option<Duration>) {
        let (gap, next) = &mut *locked(&self.0);
        *gap = (*gap * 3 / 2).clamp(FIRST_GAP, MAX_GAP);
        *next = (*next).max(Some(Instant::now() + asked_wait.unwrap_or_default().max(*gap)));
    }

    pub fn speed_up(&self) {
        let (gap, _) = &mut *locked(&self.0);
        *gap = (*gap * 19 / 20).saturating_sub(Duration::from_millis(1));
    }
}
