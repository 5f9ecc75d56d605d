//! Taking turns at one endpoint, and keeping its pace for the next run.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use alloy_primitives::{hex, keccak256};
use dungeon_miners_decisions::endpoint::pace::{LearnedPace, Pace};
use dungeon_miners_decisions::endpoint::retry::Limit;
use tokio::time::sleep;

use crate::store::Store;
use crate::{Endpoint, locked, unix_time, uptime_ms};

#[derive(Default)]
pub(super) struct Pacer {
    pace: Mutex<Pace>,
    queue: tokio::sync::Mutex<()>,
    file: OnceLock<(Store, String)>,
}

impl Pacer {
    /// The file is named by a hash, as the URL may hold a key.
    pub fn keep_in(&self, store: &Store, endpoint: &Endpoint) {
        let name = format!("{}.json", hex::encode(&keccak256(endpoint.url())[..8]));
        *locked(&self.pace) = Pace::resuming(store.recall(&name), unix_time());
        self.file.get_or_init(|| (store.clone(), name));
    }

    /// Waits for the turn of a request with this many calls, and returns that time.
    pub async fn turn(&self, calls: usize) -> u64 {
        let _place = self.queue.lock().await;
        loop {
            let now = uptime_ms();
            let wait = locked(&self.pace).take_turn(calls as u64, now);
            if wait == 0 {
                return now;
            }
            sleep(Duration::from_millis(wait)).await;
        }
    }

    pub fn slow_down(&self, limit: Limit, sent_at: u64, asked_wait_ms: u64) {
        locked(&self.pace).slow_down(limit, sent_at, asked_wait_ms, uptime_ms());
    }

    pub fn note_answer(&self, sent_at: u64) {
        let gap_ms = locked(&self.pace).note_answer(sent_at);
        if let Some((gap_ms, (store, name))) = gap_ms.zip(self.file.get()) {
            // If it can't be written, the next run learns it again.
            store.write(name, &LearnedPace { gap_ms, time: unix_time() }).ok();
        }
    }
}
