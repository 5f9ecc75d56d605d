//! The transactions that are signed and not yet told of, which outlive the process that signed them.
//!
//! Each is a file, and its process holds a lock on it. So one that can be locked is an earlier run's.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use alloy_primitives::Address;
use alloy_sol_types::SolCall;

use dungeon_miners_abi::IDungeonMiners::{mineAtCall, mineCall, sealAndMineAtCall, sponsorCall};
use serde::{Deserialize, Serialize};

use crate::receipts::Record;
use crate::store::{self, Store};
use crate::{Error, Result, locked, unix_time};

/// The longest wait for another command's transaction. After it, the two race for one nonce.
const TURN_WAIT: Duration = Duration::from_secs(3);

/// For how many seconds a spent nonce is believed over an endpoint's count.
const SPENT_SECONDS: u64 = 60;

/// A call that gives ETH away. One that an earlier run left open counts in place of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Payment {
    Mint,
    Gift,
}

impl Payment {
    pub(super) fn of(calldata: &[u8]) -> Option<Self> {
        match *calldata.first_chunk()? {
            mineCall::SELECTOR | mineAtCall::SELECTOR | sealAndMineAtCall::SELECTOR => {
                Some(Self::Mint)
            }
            sponsorCall::SELECTOR => Some(Self::Gift),
            _ => None,
        }
    }
}

fn file_name(record: &Record) -> String {
    format!("{:010}-{}.json", record.nonce, record.transaction)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    /// Some call is waiting for it.
    Followed,
    /// Its outcome is unknown, and nothing is waiting for it.
    Open,
    /// Its outcome has gone to the caller, who may not have told anybody yet.
    Settled,
}

struct Held {
    record: Record,
    stage: Stage,
    _lock: Option<File>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Spent {
    nonce: u64,
    time: u64,
}

/// One account's, on one chain.
pub(super) struct Journal {
    pub account: Store,
    records: Store,
    held: Mutex<Vec<Held>>,
    spent: Mutex<Option<Spent>>,
}

impl Journal {
    pub fn new(chain: &Store, account: Address) -> Self {
        let account = chain.within("accounts").within(account.to_string());
        let (held, spent) = Default::default();
        Self { records: account.within("sent"), account, held, spent }
    }

    /// Waits until no other command is sending with this key. The turn lasts as long as the file.
    pub async fn take_turn(&self) -> Option<File> {
        let (path, start) = (self.account.path("turn")?, Instant::now());
        fs::create_dir_all(path.parent()?).ok()?;
        let file = File::create(path).ok()?;
        while file.try_lock().is_err() && start.elapsed() < TURN_WAIT {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        Some(file)
    }

    /// It is remembered even if it cannot be written.
    pub fn add(&self, record: &Record) -> io::Result<()> {
        let mut held = locked(&self.held);
        held.retain(|held| held.record.transaction != record.transaction);
        held.push(Held { record: record.clone(), stage: Stage::Followed, _lock: None });
        held.last_mut().expect("it was just added")._lock =
            self.records.write(&file_name(record), record)?;
        Ok(())
    }

    /// For one that was added, and will not be sent after all.
    pub fn remove(&self, record: &Record) {
        locked(&self.held).retain(|held| held.record.transaction != record.transaction);
    }

    /// Writes a file where the records go, and removes it.
    pub fn try_writing(&self) -> io::Result<()> {
        let name = format!("trial-{}", std::process::id());
        self.records.write(&name, &Spent { nonce: 0, time: unix_time() })?;
        self.records.path(name).map(fs::remove_file);
        Ok(())
    }

    pub fn mark(&self, record: &Record, stage: Stage) {
        let mut held = locked(&self.held);
        let held = held.iter_mut().find(|held| held.record.transaction == record.transaction);
        held.into_iter().for_each(|held| held.stage = stage);
    }

    /// The open transactions that are `wanted`, after taking over those that earlier runs have left.
    pub fn open(&self, wanted: impl Fn(&Record) -> bool) -> Result<Vec<Record>> {
        let mut held = locked(&self.held);
        for path in self
            .records
            .paths()
            .into_iter()
            .filter(|path| path.extension() == Some("json".as_ref()))
        {
            let Ok(file) = File::open(&path) else { continue };
            let record: Record =
                store::read(&file).map_err(|cause| Error::Journal { path: path.clone(), cause })?;
            if wanted(&record) && file.try_lock().is_ok() && path.exists() {
                held.push(Held { record, stage: Stage::Open, _lock: Some(file) });
            }
        }
        let open = held.iter().filter(|held| held.stage == Stage::Open && wanted(&held.record));
        Ok(open.map(|held| held.record.clone()).collect())
    }

    pub fn forget_settled(&self) {
        locked(&self.held).retain(|held| {
            if let (Stage::Settled, Some(path)) =
                (held.stage, self.records.path(file_name(&held.record)))
            {
                // If it stays, the next run tells of it again.
                fs::remove_file(path).ok();
            }
            held.stage != Stage::Settled
        });
    }

    pub fn note_spent(&self, nonce: u64) {
        if nonce >= self.least_nonce() {
            let spent = Spent { nonce, time: unix_time() };
            *locked(&self.spent) = Some(spent);
            self.account.write("nonce.json", &spent).ok();
        }
    }

    /// The count that an endpoint should give, by what any command has lately seen.
    pub fn least_nonce(&self) -> u64 {
        let seen = [*locked(&self.spent), self.account.recall("nonce.json")].into_iter().flatten();
        let recent = seen.filter(|spent| unix_time().abs_diff(spent.time) < SPENT_SECONDS);
        recent.map(|spent| spent.nonce.saturating_add(1)).max().unwrap_or(0)
    }

    /// For when the chain has gone back.
    pub fn forget_spent(&self) {
        *locked(&self.spent) = None;
        self.account.path("nonce.json").map(fs::remove_file);
    }

    pub fn folder(&self) -> PathBuf {
        self.account.path("sent").unwrap_or_default()
    }
}

/// A process that ends in good order has told what it knew.
impl Drop for Journal {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.forget_settled();
        }
    }
}
