//! The chain's program cache. A program in it is about 20,000 gas cheaper to call, until it is outbid.

use alloy_primitives::{Address, U256, keccak256};
use dungeon_miners_chain::cache::ARB_WASM_CACHE;
use dungeon_miners_chain::cache::ArbWasmCache::{allCacheManagersCall, codehashIsCachedCall};
use dungeon_miners_chain::cache::CacheManager::{getMinBidCall, placeBidCall};

use crate::error::if_answered;
use crate::node::request_to;
use crate::{Block, Error, Node, Result, Sender, Sent};

/// The least that buys a program a place in the cache.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bid {
    /// Where the program is.
    pub program: Address,
    /// It is never returned. It is 0 while the cache has room.
    pub wei: U256,
    manager: Address,
}

impl Bid {
    /// `None` if the program is in the cache. A bid can raise the next, so ask just before each.
    ///
    /// # Errors
    ///
    /// `NoCacheManager`, or a failure to read.
    pub async fn least(node: &Node, program: Address) -> Result<Option<Self>> {
        if is_cached(node, program).await? == Some(true) {
            return Ok(None);
        }
        let managers = node.view(ARB_WASM_CACHE, allCacheManagersCall, Block::Latest).await;
        let newest = if_answered(managers)?.and_then(|mut managers| managers.pop());
        let manager = newest.ok_or(Error::NoCacheManager)?;
        let wei = node.view(manager, getMinBidCall { program }, Block::Latest).await?;
        Ok(Some(Self { program, wei: U256::from(wei), manager }))
    }

    /// Pays it.
    pub async fn place(self, sender: &Sender) -> Result<Sent> {
        let request = request_to(self.manager, &placeBidCall { program: self.program });
        sender.submit(None, request.value(self.wei), 0).await
    }
}

/// `None` on a chain that does not say.
pub(super) async fn is_cached(node: &Node, program: Address) -> Result<Option<bool>> {
    let call = codehashIsCachedCall { codehash: keccak256(node.code(program).await?) };
    if_answered(node.view(ARB_WASM_CACHE, call, Block::Latest).await)
}
