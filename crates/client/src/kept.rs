//! What has been read of a game once, and need not be read again while the chain stays the same.

use alloy_primitives::B256;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::store::Store;
use crate::{Node, Result};

/// It holds for as long as that block has that hash, so neither a reorg nor a devnet that starts
/// again can pass it off as theirs. A token's own hash would not do: it says nothing of its choices.
#[derive(Serialize, Deserialize)]
struct Anchored<T> {
    block: u64,
    block_hash: B256,
    read: T,
}

/// One file of the data folder. The default keeps nothing.
#[derive(Default)]
pub(crate) struct Kept {
    folder: Store,
    name: &'static str,
    anchor: Option<(u64, B256)>,
}

impl Kept {
    /// The file, and what it holds that is still true. Call it before reading anything at `block`:
    /// a reorg in the middle of that then voids what is saved.
    pub async fn open<T: DeserializeOwned + Default>(
        node: &Node,
        folder: &Store,
        name: &'static str,
        block: u64,
    ) -> Result<(Self, T)> {
        if folder.path(name).is_none() {
            return Ok(Default::default());
        }
        let hash_of =
            async |block| Ok::<_, crate::Error>(node.header(block).await?.map(|it| it.hash));
        let anchor = hash_of(block).await?.map(|hash| (block, hash));
        let read = match folder.recall::<Anchored<T>>(name).filter(|old| old.block <= block) {
            Some(old) if hash_of(old.block).await? == Some(old.block_hash) => old.read,
            _ => T::default(),
        };
        Ok((Self { folder: folder.clone(), name, anchor }, read))
    }

    /// A failure costs only time, so it is not told.
    pub fn save(&self, read: &impl Serialize) {
        if let Some((block, block_hash)) = self.anchor {
            self.folder.write(self.name, &Anchored { block, block_hash, read }).ok();
        }
    }
}
