//! Keeping what a long search of the logs has found, for endpoints that search few blocks at once.

use alloy_primitives::B256;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::Store;
use crate::{Node, Result};

/// One search's file in the data folder.
pub(crate) struct SavedSearch<'a> {
    node: &'a Node,
    folder: Store,
    name: String,
}

/// It holds for as long as that block has that hash.
#[derive(Serialize, Deserialize)]
struct Kept<T> {
    block: u64,
    block_hash: B256,
    found: T,
}

impl<'a> SavedSearch<'a> {
    pub fn new(node: &'a Node, chain: &Store, name: String) -> Self {
        Self { node, folder: chain.within("history"), name }
    }

    /// What it has found before, unless the chain has been reorganised since.
    pub async fn recall<T: DeserializeOwned + Default>(&self) -> Result<T> {
        let Some(kept) = self.folder.recall::<Kept<T>>(&self.name) else { return Ok(T::default()) };
        let still_holds = self.node.has_block(kept.block, kept.block_hash).await?;
        Ok(if still_holds { kept.found } else { T::default() })
    }

    /// A failure to keep it costs only time, so it is not told.
    pub async fn keep(&self, found: &impl Serialize, block: u64) {
        if let Ok(Some(header)) = self.node.header(block).await {
            self.folder.write(&self.name, &Kept { block, block_hash: header.hash, found }).ok();
        }
    }
}
