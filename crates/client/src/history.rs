//! What only the logs tell, on endpoints that will not search many blocks at once.

mod winners;

use alloy_primitives::B256;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use self::winners::Payout;
use crate::{Game, Result};

/// A node that lags may leave out the logs of this many of the newest blocks, and not say so.
pub(crate) const LAG_BLOCKS: u64 = 20;

/// What a search has found. It holds for as long as that block has that hash.
#[derive(Serialize, Deserialize)]
struct Kept<T> {
    block: u64,
    block_hash: B256,
    found: T,
}

impl Game {
    /// What earlier searches have found, unless the chain has been reorganised since.
    pub(crate) async fn recall<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T> {
        let Some(kept) = self.store.within("history").recall::<Kept<T>>(name) else {
            return Ok(T::default());
        };
        let header = self.node().header(kept.block).await?;
        let still_holds = header.is_some_and(|header| header.hash == kept.block_hash);
        Ok(if still_holds { kept.found } else { T::default() })
    }

    /// A failure to keep it costs only time, so it is not told.
    pub(crate) async fn keep(&self, name: &str, found: &impl Serialize, block: u64) {
        if let Ok(Some(header)) = self.node().header(block).await {
            let kept = Kept { block, block_hash: header.hash, found };
            self.store.within("history").write(name, &kept).ok();
        }
    }
}
