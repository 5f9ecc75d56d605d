//! A process-wide memory for slow, pure work on bytes.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use alloy_primitives::{B256, keccak256};

/// Past this many results all are forgotten, so that a stream of new programs can't fill memory.
const CAPACITY: usize = 64;

pub(crate) struct Memo<T>(Mutex<BTreeMap<B256, Arc<OnceLock<T>>>>);

impl<T: Clone> Memo<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// Threads that ask for the same input at once wait for one of them to do the work.
    pub fn get(&self, input: &[u8], work: impl FnOnce() -> T) -> T {
        let key = keccak256(input);
        let mut results = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if results.len() >= CAPACITY && !results.contains_key(&key) {
            results.clear();
        }
        let result = Arc::clone(results.entry(key).or_default());
        drop(results);
        result.get_or_init(work).clone()
    }
}
