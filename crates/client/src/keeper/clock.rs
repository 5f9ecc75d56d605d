//! Noticing a sequencer whose clock is slow, under which a beacon game's rounds can be foreseen.

use dungeon_miners_chain::SEQUENCER;
use dungeon_miners_engine::beacon::LEAD_SECONDS;

use crate::{Node, Result, unix_time};

#[derive(Debug, Default)]
pub(super) struct ClockWatch {
    /// The newest block at the last look, and this computer's time then.
    last: Option<(u64, u64)>,
    is_slow: bool,
}

impl ClockWatch {
    /// The least that the sequencer's clock is slow by, when that has just become too much. It asks
    /// only for a block in which the game has news.
    pub async fn look(&mut self, node: &Node, news: Option<u64>) -> Result<Option<u64>> {
        let last = self.last.replace((node.highest_seen(), unix_time()));
        let Some(((_, looked_at), block)) =
            last.zip(news).filter(|((seen, _), block)| seen < block)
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
