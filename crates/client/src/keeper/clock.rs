//! Noticing a sequencer whose clock is slow, under which a beacon game's rounds can be foreseen.

use std::time::{SystemTime, UNIX_EPOCH};

use dungeon_miners_arbitrum::SEQUENCER;
use dungeon_miners_engine::beacon::LEAD_SECONDS;

use crate::{Node, Result};

#[derive(Debug, Default)]
pub(super) struct ClockWatch {
    /// The newest block at the last look, and this computer's time then.
    last: Option<(u64, u64)>,
    is_slow: bool,
}

impl ClockWatch {
    /// The least that the sequencer's clock is slow by, when that has just become too much.
    pub async fn look(&mut self, node: &Node, block: u64) -> Result<Option<u64>> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs();
        let Some((_, looked_at)) = self.last.replace((block, now)).filter(|last| last.0 < block)
        else {
            return Ok(None);
        };
        // A delayed message's block is meant to be old.
        let Some(header) = node.header(block).await?.filter(|header| header.miner == SEQUENCER)
        else {
            return Ok(None);
        };
        let lag = looked_at.saturating_sub(header.timestamp.to());
        let was_slow = std::mem::replace(&mut self.is_slow, lag > LEAD_SECONDS);
        Ok((self.is_slow && !was_slow).then_some(lag))
    }
}
