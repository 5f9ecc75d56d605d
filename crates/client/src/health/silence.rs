//! Telling an endpoint that is stuck from a chain that is quiet.
//!
//! An Arbitrum chain makes a block only for a transaction, so an old one proves nothing by itself.

use crate::{Node, Result};

const DAY: u64 = 86_400;

/// A chain that made this many blocks in its last day does not fall silent by chance.
const BUSY_BLOCKS: u64 = 50_000;

impl Node {
    /// Whether blocks came all the time in the day before the newest, however old that is.
    pub async fn was_busy(&self) -> Result<bool> {
        let newest = self.block_number().await?;
        let Some(earlier) = newest.checked_sub(BUSY_BLOCKS) else { return Ok(false) };
        let headers = self.header(earlier).await?.zip(self.header(newest).await?);
        Ok(headers.is_some_and(|(earlier, newest)| {
            newest.timestamp.saturating_sub(earlier.timestamp).to::<u64>() < DAY
        }))
    }
}
