//! When a keeper stores a block's hash.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::{HISTORY_BLOCKS, StoredHash, store_block_hash, unsealed_block, unsealed_view};
use crate::node::ChainHead;
use crate::{Contract, Result, Sender};

/// However patient the keeper is, it stores a hash that has only a quarter of its time left.
const MAX_BLOCKS: u64 = HISTORY_BLOCKS * 3 / 4;

/// For each program, the block whose hash it has yet to store.
#[derive(Debug, Default)]
pub(crate) struct WaitingHashes(HashMap<&'static str, Waiting>);

#[derive(Debug)]
struct Waiting {
    block: u64,
    /// The block's, so that a restart forgets nothing.
    time: u64,
    /// The chain's clock has whole seconds, which is too coarse for a short patience.
    seen: Instant,
}

impl WaitingHashes {
    /// Stores the contract's hash if that has waited for `patience`. `head` must have been asked
    /// its [`unsealed_view`].
    pub async fn store_if_due(
        &mut self,
        sender: &Sender,
        contract: &Contract,
        head: &ChainHead,
        patience: Duration,
    ) -> Result<Option<StoredHash>> {
        let Some(block @ 1..) = head.number(&unsealed_view(contract)) else { return Ok(None) };
        if self.0.get(contract.name()).is_none_or(|waiting| waiting.block != block) {
            let time = contract.node.header(block).await?.map_or(head.time, |it| it.timestamp.to());
            self.0.insert(contract.name(), Waiting { block, time, seen: Instant::now() });
        }
        let Waiting { time, seen, .. } = self.0[contract.name()];
        let age = Duration::from_secs(head.time.saturating_sub(time + 1)).max(seen.elapsed());
        let is_due = age >= patience || head.block.saturating_sub(block) > MAX_BLOCKS;
        // A claim just now may have stored it, so look again before paying.
        if !is_due || unsealed_block(contract).await? != Some(block) {
            return Ok(None);
        }
        store_block_hash(sender, contract).await.map(Some)
    }
}
